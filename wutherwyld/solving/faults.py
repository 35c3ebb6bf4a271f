"""The faults that a walk met, each with a short test that meets it too."""

from collections.abc import Iterator, Sequence
from itertools import islice, pairwise
from typing import Literal, NamedTuple

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime import dice
from wutherwyld.runtime.answers import answer_option
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.errors import ChoiceError, PlayError
from wutherwyld.runtime.events import written_as
from wutherwyld.runtime.frames import Step
from wutherwyld.runtime.game import Story
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing
from wutherwyld.search import stepping
from wutherwyld.solving.explorer import Picked
from wutherwyld.solving.graph import START, Graph
from wutherwyld.solving.legs import Point, Way
from wutherwyld.solving.sampling import Chose, Route, chose
from wutherwyld.solving.solution import Solution
from wutherwyld.testing.reproduce import concluded
from wutherwyld.testing.writer import Writer

Kind = Literal["error", "no-ending", "endless"]

_MOST_OF_A_KIND = 20
_MOST_STOPS_TRIED = 300
_MOST_SEEDS = 100_000
_MOST_DICE = 500  # in one line of a test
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
            replay = _Replay(solution, Writer(story, encoding), assignments or ())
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
            yield _route(graph, _path_to(graph, position)), graph.legs.faults[outcome.fault]
    for key, route in solution.sampler.routes.items():
        if key:
            yield route, graph.legs.faults[key]


def _stops(solution: Solution) -> Iterator[tuple[Route, Diagnostic]]:
    """A route for each point that leads straight to a stop with no ending."""
    graph, question = solution.graph, solution.question
    if question.is_scene or not stepping.declares_endings(question.story):
        return
    hint = "Write `end` and an ending's name where it stops, or lead on with `goto`."
    message = "The game can stop with none of this story's endings."
    expected = Diagnostic(Code.NO_ENDING, question.played.span, message, hint)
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
            yield _route(graph, _path_to(graph, stop)), expected
        for position, option in islice(last_steps.values(), _MOST_STOPS_TRIED):
            yield _route(graph, [*_path_to(graph, position), stop], option), expected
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
                _route(graph, _path_to(graph, entry)),
                Diagnostic(stepping.ENDLESS, span, message, hint),
            )


def _path_to(graph: Graph, position: int) -> list[int]:
    path = [position]
    while path[-1] != START:
        path.append(graph.parents[path[-1]])
    return path[::-1]


def _route(graph: Graph, path: Sequence[int], last_option: Point | None = None) -> Route:
    """The choices and the dice that lead along a path of positions."""
    legs, taken = graph.legs, list[Way]()
    point, state = legs.settle(legs.start, 0, taken)
    route: Route = [draw for way in taken for draw in way.draws]
    for _, target in pairwise(path):
        ways = [Way(1.0, option, -1, 0, ()) for option in point.options] or legs.find(point, state)
        for place, way in enumerate(ways):
            taken = [way]
            reached = legs.settle(way.point, state & way.kept | way.written, taken)
            may_take = target != path[-1] or last_option in (None, way.point)
            if may_take and graph.find(*reached) == target:
                route += [chose(point.menu, place)] if point.menu else []
                break
        route += [draw for way in taken for draw in way.draws]
        point, state = reached
    return route


class _Replay:
    """Plays a route in the real story, and writes it down."""

    def __init__(self, solution: Solution, writer: Writer, assignments: Sequence[str]) -> None:
        self._solution, self._writer, self._choices = solution, writer, 0
        played = solution.question.played
        self._played = writer.story if played is solution.question.story.to_play else played.name
        self._whole = True  # whether the test holds all of the route
        writer.add(*assignments)

    def fault_of(self, route: Route, expected: Diagnostic) -> Diagnostic:
        """The fault as a player would meet it."""
        machine = self._solution.start.fork(_Noting)
        moves: list[Route] = [[]]
        for each in route:
            moves += [[]] if isinstance(each, Chose) else []
            moves[-1].append(each)
        span = self._solution.question.played.span
        try:
            for move in moves:
                option = self._make(machine, move, is_last=move is moves[-1])
                span = machine.entered.span if machine.entered else option.span if option else span
        except PlayError as error:
            return error.diagnostics[0]
        except ChoiceError:
            self._whole = False
        if self._whole and expected.code == Code.NO_ENDING:
            message = "The game can stop after this, with none of the story's endings."
            return Diagnostic(expected.code, span, message, expected.hint)
        return expected

    def _make(self, machine: "_Noting", move: Route, is_last: bool) -> WrittenOption | None:
        """Raises PlayError, or ChoiceError if the move cannot be made or written."""
        writer, choice = self._writer, move[0] if move and isinstance(move[0], Chose) else None
        picks = [each for each in move if isinstance(each, Picked)]
        rolls = (each for each in move if not isinstance(each, Picked | Chose))
        faces = [face for roll in rolls for face in roll][:_MOST_DICE]
        if not _picks_so(machine.dice, picks):
            seeds = (seed for seed in range(_MOST_SEEDS) if _picks_so(seed, picks))
            if (seed := next(seeds, None)) is None:
                raise ChoiceError("No seed picks so.")
            machine.dice = seed
            writer.seed(seed)
        writer.dice(faces)
        machine.script, machine.entered = tuple(faces), None
        if choice is None:
            writer.play(self._played)
            machine.begin(self._solution.question.played)
            stepping.checked(machine)
            return None
        if choice.place >= len(machine.options):
            raise ChoiceError("It is not on offer.")
        option, self._choices = machine.options[choice.place], self._choices + 1
        if choice.answer is not None:
            option = answer_option(machine, choice.answer)
            writer.answer(choice.answer)
        elif is_last and not faces:  # the commonest mend is to stop offering the last option
            writer.choose_if_offered(machine, choice.place)
        else:
            writer.choose(machine, choice.place, brief=True)
        stepping.advance_in_place(machine, option)
        return written_as(option)

    def test(self, fault: Diagnostic) -> str:
        written = self._whole and concluded(self._writer, fault, self._choices, self._played)
        return written.test if written else ""


class _Noting(Machine):
    """Notes the last thing that a move played."""

    entered: Thing | None = None

    def enter_play(self, back: Step, thing: Thing) -> Step:
        self.entered = thing
        return super().enter_play(back, thing)


def _picks_so(state: int, picks: Sequence[Picked]) -> bool:
    for among, wanted in picks:
        state, number = dice.draw(state, among)
        if wanted not in (None, number):
            return False
    return True
