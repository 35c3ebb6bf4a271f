"""The faults that a walk met, each with a short test that meets it too."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Literal, NamedTuple

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime.game import Story
from wutherwyld.search import stepping
from wutherwyld.solving.legs import Point
from wutherwyld.solving.replay import Replay
from wutherwyld.solving.routes import Route, path_to, route_along, route_to
from wutherwyld.solving.solution import Solution
from wutherwyld.testing.writer import Writer

Kind = Literal["error", "no-ending", "endless"]

_MOST_OF_A_KIND = 20
_MOST_STOPS_TRIED = 300
_KINDS: dict[str, Kind] = {Code.NO_ENDING: "no-ending", stepping.ENDLESS: "endless"}


class Found(NamedTuple):
    diagnostic: Diagnostic
    test: str  # empty if no test could be made to fail in the same way

    @property
    def kind(self) -> Kind:
        return _KINDS.get(self.diagnostic.code, "error")


def faults_of(
    solution: Solution, story: Story, assignments: Sequence[str] | None, encoding: str
) -> list[Found]:
    """`assignments` made its start. If none can, there are no tests."""
    found: dict[stepping.FaultKey, Found] = {}
    for suspects in (_errors(solution), _stops(solution), _loops(solution)):
        count = len(found)
        for route, expected in suspects:
            replay = Replay(solution, Writer(story, encoding), assignments or ())
            diagnostic = replay.fault_of(route, expected)
            if (key := stepping.fault_key(diagnostic)) not in found:
                found[key] = Found(
                    diagnostic, "" if assignments is None else replay.test(diagnostic)
                )
            if len(found) - count == _MOST_OF_A_KIND:
                break
    return list(found.values())


def _errors(solution: Solution) -> Iterator[tuple[Route, Diagnostic]]:
    graph = solution.graph
    for position, outcome in solution.outcomes.items():
        if outcome.fault:
            yield route_to(graph, position), graph.legs.faults[outcome.fault]
    for key, route in solution.sampler.routes.items():
        if key:
            yield route, graph.legs.faults[key]


def _stops(solution: Solution) -> Iterator[tuple[Route, Diagnostic]]:
    """A route for each point that leads straight to a stop with no ending."""
    graph, question = solution.graph, solution.question
    if question.is_scene or not stepping.declares_endings(question.story):
        return
    message = "The game can stop with none of this story's endings."
    expected = Diagnostic(Code.NO_ENDING, question.played.span, message, stepping.NO_ENDING_HINT)
    for stop, outcome in solution.outcomes.items():
        if outcome.ending or outcome.fault:
            continue
        last_steps: dict[Point, tuple[int, Point | None]] = {}
        for position, targets in enumerate(graph.targets):
            point = graph.points[position]
            for place in (place for place, target in enumerate(targets) if target == stop):
                option = point.options[place] if point.menu else None
                last_steps.setdefault(option or point, (position, option))
        if not last_steps:
            yield route_to(graph, stop), expected
        for position, option in islice(last_steps.values(), _MOST_STOPS_TRIED):
            yield route_along(graph, [*path_to(graph, position), stop], option), expected
    if None in solution.sampler.routes:
        yield solution.sampler.routes[None], expected


def _loops(solution: Solution) -> Iterator[tuple[Route, Diagnostic]]:
    """A route into each set of menus that can go round for ever, whatever is chosen."""
    graph, seen = solution.graph, set[object]()
    open_asks = set(solution.open_asks)
    for cycle in sorted(solution.plays.closed_cycles(), key=min):
        menus = {n: menu.keys[0][0] for n in sorted(cycle) if (menu := graph.points[n].menu)}
        written = frozenset[object](menus.values() or (graph.points[n].like for n in cycle))
        # An answer that was not tried may lead out.
        if written not in seen and open_asks.isdisjoint(written):
            seen.add(written)
            entry = next(iter(menus), min(cycle))
            span = menus[entry].span if menus else solution.question.played.span
            message = "From here the game can never end, whatever is chosen or rolled."
            hint = "Offer a way out, or keep the player from coming here."
            yield (
                route_to(graph, entry),
                Diagnostic(stepping.ENDLESS, span, message, hint),
            )
