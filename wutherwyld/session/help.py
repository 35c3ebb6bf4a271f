"""What `help` shows: the commands, the panels, and the story's own topics."""

from collections import defaultdict

from wutherwyld import ChoiceError, Game, PlayError, Span, Topic
from wutherwyld.session.matching import named, words_of
from wutherwyld.session.text import Text, plain
from wutherwyld.session.view import Passage
from wutherwyld.text.sentences import tr

_MOST_SHOWN = 3  # when more topics match, only their titles are listed


def overview(commands: list[Passage], panels: list[str], game: Game) -> list[Passage]:
    answering = tr(
        "Answer with a number or a few words of an option. Several answers can go on one line: "
        "1 3 4, or words with commas between. A slash makes anything a command: /look."
    )
    shown = [Passage.of("prose", answering), *commands]
    if panels:
        names = tr("Type a name to see it: {names}.", names=", ".join(panels))
        shown.append(_headed(tr("Panels"), plain(names)))
    by_kind = defaultdict(list)
    for topic in game.topics:
        by_kind[topic.kind].append(topic.title)
    for kind, listed in by_kind.items():
        heading = tr("Help on any {kind}", kind=kind) if kind else tr("Help on any topic")
        shown.append(_headed(heading, plain(f"{', '.join(listed)}.")))
    return shown


def titles(game: Game) -> list[str]:
    """For completion, where a fault in some topic must not interrupt the typing."""
    try:
        return [topic.title for topic in game.topics]
    except PlayError:
        return []


def titled(game: Game, subject: str, exactly: bool) -> list[Passage]:
    topics = game.topics
    found = [topics[n] for n in named([topic.title for topic in topics], subject)]
    return _shown([t for t in found if not exactly or words_of(t.title) == words_of(subject)])


def mentioning(game: Game, subject: str) -> list[Passage]:
    """The topics that speak of something. Raises ChoiceError if there are none."""
    from difflib import get_close_matches

    typed = " ".join(words_of(subject))
    found = [t for t in game.topics if typed and f" {typed}" in f" {' '.join(words_of(t.text))}"]
    if found:
        return _shown(found)
    if near := get_close_matches(subject[:100].capitalize(), titles(game), 1):
        raise ChoiceError(tr("There is no help on that. Did you mean {title}?", title=near[0]))
    raise ChoiceError(tr("There is no help on that. Type help for the list."))


def _shown(found: list[Topic]) -> list[Passage]:
    if len(found) > _MOST_SHOWN:
        listed = ", ".join(topic.title for topic in found)
        return [Passage.of("aside", tr("That comes up under: {titles}.", titles=listed))]
    return [_headed(topic.title, topic.spans) for topic in found]


def _headed(heading: str, text: Text) -> Passage:
    return Passage("prose", (Span(f"{heading}.", emphasis=True), Span(" "), *text))
