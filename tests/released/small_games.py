"""Plays each option of a small story. Recording and checking both use this."""

import re

import wutherwyld
from tests.released import observing

QUESTIONS = 5  # at most, after each option


def each_option(path):
    start = wutherwyld.load(path).start(seed=7)
    return {option.label: _played(start.fork(), n) for n, option in enumerate(start.options)}


def _played(game, choice):
    """The screens after this choice and then each first option, and the fault that ends them."""
    screens = []
    try:
        while not game.over and len(screens) < QUESTIONS:
            game.choose(0 if screens else choice)
            screens.append(observing.screen(game))
    except wutherwyld.PlayError as error:
        [fault] = error.diagnostics
        callers = re.findall(r"\.wyld:(\d+)", fault.hint)
        place = f"{fault.line}:{fault.column}"
        return {"screens": screens, "fault": fault.code, "at": place, "called from": callers}
    return {"screens": screens}
