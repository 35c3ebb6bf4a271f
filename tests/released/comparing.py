"""Plays a game beside its recording, and fails at the first difference."""

import re
from itertools import zip_longest

import pytest

from tests.released import observing

STATE_EVERY = 10  # questions: reading the whole state costs far more than playing
ABSENT = "(nothing)"


def states(steps):
    """The whole recorded state at each step."""
    state = {}
    for step in steps:
        state = state | step["changes"]
        yield state


def follow(game, steps, where, *, start=0, stop=None, with_odds=True):
    """`game` stands at step `start`. Makes the recorded choices, and compares as it goes."""
    __tracebackhide__ = True
    last = len(steps) - 1 if stop is None else min(stop, len(steps) - 1)
    for number, (step, state) in enumerate(zip(steps[: last + 1], states(steps), strict=False)):
        if number < start:
            continue
        here = f"{where}, after {number} choices"
        same(step["screen"], observing.screen(game), here)
        if number in (start, last) or number % STATE_EVERY == 0:
            same(state, observing.state(game, state), f"{here}, state")
        for choice, odds in step["odds"].items() if with_odds else ():
            same(odds, observing.odds(game, int(choice)), f"{here}, odds of option {choice}")
        if number < last:
            game.choose(step["choice"])


def same(was, now, where):
    __tracebackhide__ = True
    if repr(was) != repr(now):  # unlike ==, this tells True from 1
        path, was, now = first_difference(was, now)
        pytest.fail(f"{where}{path}\n  released: {was!r}\n       now: {now!r}", pytrace=False)


def first_difference(was, now, path=""):
    if isinstance(was, dict) and isinstance(now, dict):
        pairs = [(f", {k}", was.get(k, ABSENT), now.get(k, ABSENT)) for k in was | now]
    elif isinstance(was, list) and isinstance(now, list) and {list, dict} & {*map(type, was)}:
        items = enumerate(zip_longest(was, now, fillvalue=ABSENT))
        pairs = [(f"[{n}]", *pair) for n, pair in items]
    else:
        pairs = []
    for step, old, new in pairs:
        if repr(old) != repr(new):
            return first_difference(old, new, path + step)
    return path, was, now


def same_journal(was, now):
    """`now` is from a rewritten story. It adds its notices, and any text that going back showed."""
    __tracebackhide__ = True
    edit = "has been rewritten since this game|has changed where this game"
    [why] = re.findall(edit, now)
    rest = re.sub(rf">?\n> .* ({edit}|and was dropped|and was reset).*\n", "", now)
    same(was, rest if "rewritten" in why else rest[: len(was)], "the journal")
