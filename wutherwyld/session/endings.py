"""What is shown when a game is over."""

from wutherwyld import Game, SaveError, Span
from wutherwyld.session import questions
from wutherwyld.session.store import Store
from wutherwyld.session.view import Passage
from wutherwyld.text.sentences import tr


def ending_screen(game: Game, store: Store | None) -> list[Passage]:
    """The summary and the seed. With a store, the ending joins those found, which are listed."""
    shown = [Passage.of("title", tr("The End")), *questions.summary(game)]
    if store and game.ending:
        shown += _found(game, store)
    return [*shown, Passage.of("aside", tr("The seed was {seed}.", seed=game.seed))]


def _found(game: Game, store: Store) -> list[Passage]:
    every = {ending.key: ending for ending in game.endings}
    reached = next(ending for ending in every.values() if ending.reached)
    found, new, trouble = [reached.key], False, []
    try:
        renamed = {old: ending.key for ending in every.values() for old in ending.former_keys}
        found = [renamed.get(key, key) for key in store.endings()]
        if new := reached.key not in found:
            found.append(reached.key)
            store.write_endings(found)
    except SaveError as error:
        why = tr("This ending could not be added to your list. {why}", why=error)
        trouble = [Passage.of("hint", why)]
    known = [every[key] for key in dict.fromkeys(found) if key in every]
    count = tr("Endings found: {found} of {total}", found=len(known), total=len(every))
    titles = [tr("{title} (new)", title=e.title) if new and e.reached else e.title for e in known]
    listed = [Passage.of("change", title) for title in titles]
    return [Passage("note", (Span(count, emphasis=True),)), *listed, *trouble]
