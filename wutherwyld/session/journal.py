"""A journey as Markdown."""

import re
from itertools import groupby

from wutherwyld.diagnostics.printable import printable
from wutherwyld.session import questions
from wutherwyld.session.history import Step
from wutherwyld.session.moves import Position
from wutherwyld.session.text import Text, plain
from wutherwyld.session.view import Passage, captioned
from wutherwyld.translation import tr

# What Markdown would act on anywhere in a line, and what it would at the start of one.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")
_OPENING = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def journal(position: Position) -> str:
    path, game, title = position.step.path(), position.game, position.story.title
    shown = [passage for step in path for passage in _new_text(step)]
    if game.over and (summary := questions.summary(game)):
        shown += [Passage.of("heading", tr("The End")), *summary]
    if shown and (shown[0].kind, shown[0].text) == ("heading", title):
        del shown[0]
    if path[0].move.verb == "resume" or path[0].shown is None:
        seed = tr(
            "Seed {seed}. Taken up from a save; what came before is not known.", seed=game.seed
        )
    else:
        seed = tr("Seed {seed}.", seed=game.seed)
    if author := position.story.title_page.author:
        seed = tr("A story by {author}. {seed}", author=_inline(plain(author)), seed=seed)
    return printable("\n\n".join([f"# {_inline(plain(title))}", seed, *_blocks(shown)])) + "\n"


def _new_text(step: Step) -> list[Passage]:
    # A restored game shows its last text again.
    again = step.before.latest_text() if step.before and step.move.verb == "resume" else []
    shown = [p for p in step.shown or () if p not in again]
    if step.move.verb == "answer" and len(shown) > 1:
        # What the player writes is the body of the journal, and its question only a prompt.
        shown[:2] = [shown[0]._replace(kind="prompt"), shown[1]] if shown[1].spans else []
    return [passage for passage in shown if passage.spans or passage.kind == "line"]


def _blocks(shown: list[Passage]) -> list[str]:
    blocks = []
    for kind, run in groupby(shown, lambda p: "note" if p.kind == "change" else p.kind):
        if kind == "note":
            blocks.append("\n>\n".join(f"> {_inline(passage.spans)}" for passage in run))
        elif kind == "line":
            lines = "\n".join(passage.text for passage in run)
            fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", lines))])
            blocks.append(f"{fence}\n{lines}\n{fence}")
        else:
            blocks += map(_paragraph, run)
    return blocks


def _paragraph(passage: Passage) -> str:
    match passage.kind:
        case "heading":
            return f"## {_inline(passage.spans)}"
        case "answer":
            return f"**› {_inline(plain(passage.text))}**"
        case "prompt":
            return f"*{_inline(plain(passage.text))}*"
    return _inline(captioned(passage))


def _inline(spans: Text) -> str:
    pieces = []
    for span in spans:
        stars = "*" * (span.emphasis + 2 * span.strong)
        escaped = _MARKUP.sub(r"\\\g<0>", span.text)
        # Stars count as emphasis only where they touch a word.
        pieces.append(re.sub(r"(?s)\S(.*\S)?", rf"{stars}\g<0>{stars}", escaped, count=1))
    return _OPENING.sub(r"\1\\\2", "".join(pieces).strip())
