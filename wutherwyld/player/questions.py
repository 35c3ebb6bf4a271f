"""Turns a waiting game into the question that a screen shows."""

import time
from contextlib import suppress

from wutherwyld.player.screen import Offer, Passage, passages
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import marked
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds import odds_of

# Each option's odds have a budget of their own. This one is for a menu of very many.
_ODDS_SECONDS = 0.5


def told(machine: Machine) -> list[Passage]:
    """What has happened since the last choice, up to the open question."""
    return passages(machine.events[:-1] if asked(machine) else machine.events)


def asked(machine: Machine) -> str:
    """The words of the open question, if it has any."""
    last = machine.events[-1] if machine.events and machine.options else None
    return marked(last) if last and last.kind == "question" else ""


def offers(machine: Machine, with_odds: bool) -> list[Offer]:
    found, deadline = [], time.process_time() + _ODDS_SECONDS
    for option in machine.options:
        odds = odds_of(machine, option) if with_odds and time.process_time() < deadline else None
        # A label may end by naming what is rolled, which the odds beside it would say again.
        label = marked(option).removesuffix(f" ({odds.label})") if odds else marked(option)
        found.append(Offer(label, option.price, str(odds or "")))
    return found


def is_routine(machine: Machine) -> bool:
    return bool(machine.menu and machine.menu.routine)


def status(machine: Machine) -> list[Passage]:
    panels = machine.code.program.root.panels
    return passages(machine.panel("status")) if "status" in panels else []


def status_if_sound(machine: Machine) -> list[Passage]:
    """For a game that is not at its question, where a fault in the panel must not stop play."""
    try:
        return status(machine)
    except PlayError:
        return []


def whereabouts(machine: Machine) -> str:
    """The title of the innermost thing in play that has one."""
    things = [machine.ending] if machine.ending else machine.playing()
    with suppress(PlayError):
        for thing in things:
            if thing.title and (title := machine.words(thing)):
                return title
    return "the end" if machine.over else "where you left off"
