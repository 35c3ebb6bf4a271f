from textwrap import dedent

import pytest

from wutherwyld.solving import solve_scene, solve_story

ENDINGS = "ending home:\n    won: true\nending lost\n"


@pytest.fixture
def story(load):
    return lambda text: load(f"{dedent(text)}\n{ENDINGS}")


@pytest.fixture
def solve(story):
    return lambda text, *more, **named: solve_story(story(text), *more, **named)


@pytest.fixture
def card(story):
    return lambda text, *more, **named: solve_scene(story(text), *more, **named)
