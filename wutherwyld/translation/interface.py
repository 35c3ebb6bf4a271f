"""The sentences of the terminal and of the page, read from their source."""

from pathlib import Path

from babel.messages.extract import extract

from wutherwyld.translation.messages import INTERFACE, Message

_PACKAGE = Path(__file__).parent.parent
# In the order of how much a player sees of them.
_FOLDERS = ("session", "journeys", "terminal", "web", "runtime", "debugging", "cli", "testing")
_METHODS = {".py": "python", ".js": "javascript"}
_KEYWORDS = {"tr": None, "tr_plural": (1, 2), "trPlural": (1, 2)}


def interface_messages() -> list[Message]:
    found: dict[str, Message] = {}
    for path in (path for folder in _FOLDERS for path in sorted((_PACKAGE / folder).rglob("*"))):
        if path.suffix not in _METHODS or not any(
            f"{k}(".encode() in path.read_bytes() for k in _KEYWORDS
        ):
            continue
        with path.open("rb") as file:
            calls = extract(
                _METHODS[path.suffix], file, _KEYWORDS, ["Translators:"], strip_comment_tags=True
            )
            for _, texts, comments, _ in calls:
                one, many = (texts, "") if isinstance(texts, str) else texts
                message = found.setdefault(one, Message(INTERFACE, one))
                message.plural = message.plural or many
                message.notes = message.notes or [" ".join(comments)] * bool(comments)
                # With no line, so that a new release does not change every entry.
                place = path.relative_to(_PACKAGE.parent).as_posix(), ""
                message.places += [place] * (place not in message.places)
    return [*found.values()]
