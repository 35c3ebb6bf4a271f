"""Scenes that `play` one another as their last act, where `goto` is meant."""

from collections.abc import Iterator

from wutherwyld.check import flow
from wutherwyld.check.graphs import cycles
from wutherwyld.check.lints.call_graph import CallGraph
from wutherwyld.check.lints.context import Context
from wutherwyld.check.report import listed, place_of
from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


def warn_of_play_circles(context: Context, calls: CallGraph, reported: set[Routine]) -> None:
    """`reported` are the routines in circles that have a warning already."""
    links = {
        routine: [
            (line, target)
            for line in _last_acts(routine.body, at_end=True)
            for target in calls.targets(line)
            if not calls.played_by(line) or target.role == "body"
        ]
        for routine in calls.circle_of
    }
    for group in cycles({routine: [to for _, to in its] for routine, its in links.items()}):
        within = set(group)
        plays = [
            line
            for routine in group
            for line, target in links[routine]
            if isinstance(line, nodes.Play) and target in within and context.is_own(line.span)
        ]
        if plays and within.isdisjoint(reported):
            _warn(context, sorted(plays, key=lambda p: (p.span.source.path, p.span.start)))


def _last_acts(body: nodes.Body, at_end: bool) -> Iterator[nodes.Statement]:
    """The statements after which a routine does nothing more."""
    for place, line in enumerate(body, 1):
        is_last = at_end if place == len(body) else isinstance(body[place], nodes.Return)
        blocks = flow.blocks_in(line)
        if isinstance(line, nodes.Menu):
            # A circle through a `[once]` option is taken once, so nothing piles up.
            once = [o.body for o in line.options if any(isinstance(t, nodes.Once) for t in o.tags)]
            blocks = [block for block in blocks if not any(block is other for other in once)]
        elif not blocks and (is_last or isinstance(line, nodes.Goto)):
            yield line
        for block in blocks:
            is_loop = isinstance(line, nodes.While | nodes.For)
            yield from _last_acts(block, is_last and not is_loop)


def _warn(context: Context, plays: list[nodes.Play]) -> None:
    first, *others = plays
    message = (
        "This `play` is part of a circle. Each one waits for the next to finish, "
        f"so after about {limits.CALLS} moves the game stops with an error."
    )
    hint = f"To go there without waiting, write `goto {first.thing.span.text}`."
    if others:
        places = listed(place_of(other.span, first.span) for other in others)
        hint += f" Do the same on {places.replace('`', '')}."
    context.warn(Code.PLAY_CIRCLE, first.span, message, hint)
