from textwrap import indent

import pytest


@pytest.fixture
def reopen():
    """Saves a game, and opens the save in a story that may have been edited."""
    return lambda game, story: story.loads(game.dumps())


@pytest.fixture
def reopened(load, reopen):
    """A story is played and saved, and the save is opened in another.

    Each is given as its body, with | between lines, and then || and its other declarations.
    """

    def story(written):
        body, _, declarations = (part.replace("|", "\n") for part in written.partition("||"))
        return load(f"var gold = 0\nstory s:\n{indent(body, ' ')}\n{declarations}")

    def reopened(old, choices, new):
        game = story(old).start(0)
        for choice in choices:
            game.answer(choice) if game.wants_text else game.choose(choice)
        return reopen(game, story(new))

    return reopened
