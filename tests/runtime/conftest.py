from textwrap import dedent, indent

import pytest

from wutherwyld import PlayError


@pytest.fixture
def story_with(load):
    """A story from its body, and any declarations beside it."""

    def story_with(body, declarations=""):
        return load(f"story s:\n{indent(dedent(body).strip(), '    ')}\n{dedent(declarations)}")

    return story_with


@pytest.fixture
def lines(story_with):
    """All the lines that a story shows, given these choices."""

    def lines(body, declarations="", choices=(), **more):
        game = story_with(body, declarations).start(0, **more)
        shown = game.text.splitlines()
        for choice in choices:
            game.choose(choice)
            shown += game.text.splitlines()
        return shown

    return lines


@pytest.fixture
def fault(lines):
    """The diagnostic of a story that must go wrong in play."""

    def fault(*arguments, **more):
        with pytest.raises(PlayError) as raised:
            lines(*arguments, **more)
        (found,) = raised.value.diagnostics
        return found

    return fault
