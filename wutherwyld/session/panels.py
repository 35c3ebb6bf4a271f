"""A story's panels, by the names and the letters that open them."""

from collections.abc import Collection

from wutherwyld import Game
from wutherwyld.session.matching import folded, words_of
from wutherwyld.session.view import Passage, passages
from wutherwyld.text.sentences import tr, tr_panel

_SHOWN_ANYWAY = ("status", "summary")


def by_name(game: Game) -> dict[str, str]:
    """Each panel, by its name as it is typed: as the story has it, or as it is translated."""
    translated = {tr_panel(name): name for name in game.panels if tr_panel(name) != name}
    unaccented = {"-".join(words_of(shown)): name for shown, name in translated.items()}
    return unaccented | {folded(name): name for name in game.panels} | by_shown_name(game)


def by_shown_name(game: Game) -> dict[str, str]:
    return {folded(tr_panel(name)): name for name in game.panels}


def by_letter(game: Game, taken: Collection[str]) -> dict[str, str]:
    """The short forms. A letter that no command has goes to the first panel that begins with it."""
    found = dict[str, str]()
    for name, panel in by_shown_name(game).items():
        if name[0] not in taken and folded(panel) not in _SHOWN_ANYWAY:
            found.setdefault(name[0], panel)
    return found


def listed(game: Game, taken: Collection[str]) -> list[str]:
    """Each panel's name, with its letter if it has one."""
    letters = by_letter(game, taken)
    return [
        f"{name} ({name[0]})" if letters.get(name[0]) == panel else name
        for name, panel in by_shown_name(game).items()
    ]


def shown(game: Game, panel: str) -> list[Passage]:
    return passages(game.panel(panel)) or [Passage.of("aside", tr("There is nothing there yet."))]
