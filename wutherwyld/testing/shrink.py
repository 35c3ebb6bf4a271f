"""Cuts a failing game down to the fewest choices that still meet the same fault.

Each choice keeps the dice that it was played with, so removing one does not change how the rest
fall. Once the game is short, those dice are replaced by as few and as small seeds as will do.
"""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option, written_as
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.search import stepping
from wutherwyld.search.states import cost_of, cost_of_fault, state_key
from wutherwyld.search.stepping import fault_key, key_of
from wutherwyld.testing.random_play import FoundFault

_STAGE_BUDGET = 3_000_000
_SMALL_SEEDS = 200
_SEEDS_FOR_THE_REST = 30  # how many of those are tried as the only seed from some choice on
_QUICK_ENDLESS_CHECK = 300  # choices
_NEAR = 8  # a run of choices is swapped for one only if it is this short, or this near the end


class Choice(NamedTuple):
    option: Option
    dice: int | None  # the state to roll from; None goes on from the choice before


class Route(NamedTuple):
    """A game that meets a fault."""

    seed: int
    choices: list[Choice]
    machines: list[Machine]  # the game before each choice
    diagnostic: Diagnostic


class _OutOfBudget(Exception):
    pass


def routes(story: LinkedStory, fault: FoundFault) -> Iterator[Route]:
    """Routes to a fault. Each is longer or slower to find than the last, but surer to fail."""
    whole = _replayed(story, fault)
    if fault.diagnostic.code == stepping.ENDLESS:
        yield from _Shrinker(story, whole, None, _QUICK_ENDLESS_CHECK).shrunk()
        yield from _Shrinker(story, whole, None, stepping.MOST_CHOICES).shrunk()
    else:
        yield from _Shrinker(story, whole, fault.panel, 0).shrunk()
        yield whole


def _replayed(story: LinkedStory, fault: FoundFault) -> Route:
    route = Route(fault.seed, [], [], fault.diagnostic)
    try:
        machine = stepping.begin(story, fault.seed)
        for place, dice in fault.picks:
            route.machines.append(machine)
            route.choices.append(Choice(machine.options[place], dice))
            machine = stepping.advance(machine, machine.options[place], dice)
    except PlayError as error:
        # A game that built no text may have met another limit than this one does.
        return route._replace(diagnostic=error.diagnostics[0])
    return route


def _as_offered(machine: Machine, wanted: Option) -> Option | None:
    """An option from another game as this one offers it, with another `[for]` item if need be."""
    alike = [option for option in machine.options if written_as(option) is written_as(wanted)]
    same = (option for option in alike if key_of(option) == key_of(wanted))
    return next(same, alike[0] if alike else None)


class _Shrinker:
    def __init__(
        self, story: LinkedStory, route: Route, panel: str | None, endless_after: int
    ) -> None:
        """A game counts as endless if it loops for `endless_after` choices. 0 means never."""
        self._story, self._best, self._fault = story, route, fault_key(route.diagnostic)
        self._panel, self._endless_after = panel, endless_after
        self._budget = 0
        second_half = route.choices[len(route.choices) // 2 :]
        self._loop = {written_as(choice.option) for choice in second_half}

    def shrunk(self) -> Iterator[Route]:
        """The shortest route found, or nothing if not even the whole game fails again."""
        self._budget, whole = 10 * _STAGE_BUDGET, self._best
        with suppress(_OutOfBudget):
            if self._attempt(whole.seed, 0, whole.choices, len(whole.choices)):
                for stage in (self._cut, self._search, self._cut, self._simplify_dice):
                    self._budget = _STAGE_BUDGET
                    with suppress(_OutOfBudget):
                        stage()
                yield self._best

    # What counts as failing

    def _fails_here(self, machine: Machine) -> bool:
        """Whether a game is endless from here. Raises PlayError for a bad panel, or no ending."""
        if self._best.diagnostic.code == Code.NO_ENDING:
            stepping.require_ending(machine)
        if self._panel:
            self._budget -= cost_of(machine.drawing(self._panel))
        return self._endless_after > 0 and self._stays_in_loop(machine.fork())

    def _stays_in_loop(self, machine: Machine) -> bool:
        """Whether play, going on as the test's will, is offered only the endless game's options."""
        for _ in range(self._endless_after):
            options = machine.options
            if not options or not self._loop.issuperset(map(written_as, options)):
                return False
            place = machine.draw(len(options)) - 1 if len(options) > 1 else 0
            machine = self._advance(machine, options[place], None)
        return True

    def _advance(self, machine: Machine, option: Option, dice: int | None) -> Machine:
        if self._budget < 0:
            raise _OutOfBudget
        try:
            following = stepping.advance(machine, option, dice)
        except PlayError as error:
            # Capped, so that a stage can run into a limit ten times.
            self._budget -= min(cost_of_fault(error), _STAGE_BUDGET // 10)
            raise
        self._budget -= cost_of(following)
        return following

    def _attempt(self, seed: int, kept: int, rest: Sequence[Choice], most: int) -> bool:
        """Follow the best route for `kept` choices, then those of `rest` that are on offer.

        If that meets the fault within `most` choices, it becomes the best route.
        """
        best = self._best
        choices, machines, diagnostic = best.choices[:kept], best.machines[:kept], best.diagnostic
        try:
            machine = best.machines[kept] if kept else stepping.begin(self._story, seed)
            waiting = iter(rest)
            while not self._fails_here(machine):
                offered = ((_as_offered(machine, option), dice) for option, dice in waiting)
                choice = next((Choice(option, dice) for option, dice in offered if option), None)
                if choice is None or len(choices) == most:
                    return False
                choices.append(choice)
                machines.append(machine)
                machine = self._advance(machine, *choice)
        except PlayError as error:
            diagnostic = error.diagnostics[0]
            if fault_key(diagnostic) != self._fault:
                return False
        self._best = Route(seed, choices, machines, diagnostic)
        return True

    # Fewer choices

    def _cut(self) -> None:
        while self._drop_runs() or self._swap_a_run():
            pass

    def _attempt_shorter(self, kept: int, rest: Sequence[Choice]) -> bool:
        return self._attempt(self._best.seed, kept, rest, len(self._best.choices) - 1)

    def _drop_runs(self) -> bool:
        before = len(self._best.choices)
        for size in _run_sizes(before):
            start = len(self._best.choices) - size - 1
            while start >= 0:
                self._attempt_shorter(start, self._best.choices[start + size :])
                start = min(start - max(size // 8, 1), len(self._best.choices) - size - 1)
        return len(self._best.choices) < before

    def _swap_a_run(self) -> bool:
        """Put one other option in place of a run of choices."""
        choices = self._best.choices
        return any(
            self._attempt_shorter(start, [Choice(option, choices[start].dice), *choices[stop:]])
            for start, machine in enumerate(self._best.machines)
            for stop in range(len(choices), start, -1)
            if stop - start <= _NEAR or len(choices) - stop <= _NEAR
            for option in machine.options
        )

    def _search(self) -> None:
        """Try every shorter game, breadth first, for as long as the budget lasts."""
        if not self._best.machines:
            return
        waiting: deque[tuple[Machine, list[Choice]]] = deque([(self._best.machines[0], [])])
        seen = set()
        while waiting:
            machine, before = waiting.popleft()
            if len(before) + 1 >= len(self._best.choices):
                return
            for option in machine.options:
                choices = [*before, Choice(option, machine.dice)]
                try:
                    following = self._advance(machine, option, None)
                    failed = self._fails_here(following)
                except PlayError:
                    failed = True
                if failed:
                    if self._attempt_shorter(0, choices):
                        return
                elif (state := (state_key(following), following.dice)) not in seen:
                    seen.add(state)
                    waiting.append((following, choices))

    # Fewer seeds

    def _simplify_dice(self) -> None:
        """Replace each choice's own dice with a small seed, or better, with none."""
        seeds = range(_SMALL_SEEDS)
        if any(self._attempt_dice(seed, 0, None, for_the_rest=True) for seed in seeds):
            return
        any(self._attempt_dice(seed, 0, None, for_the_rest=False) for seed in seeds)
        at, states = 0, [None, *seeds]
        while at < len(self._best.choices):
            seed, few = self._best.seed, states[:_SEEDS_FOR_THE_REST]
            if any(self._attempt_dice(seed, at, state, for_the_rest=True) for state in few):
                return
            any(self._attempt_dice(seed, at, state, for_the_rest=False) for state in states)
            at += 1

    def _attempt_dice(self, seed: int, at: int, dice: int | None, for_the_rest: bool) -> bool:
        """Give one choice other dice. With `for_the_rest`, later choices roll on from those."""
        choices = self._best.choices
        rest = [Choice(option, None if for_the_rest else own) for option, own in choices[at:]]
        rest[:1] = [Choice(option, dice) for option, _ in rest[:1]]
        return self._attempt(seed, at, rest, len(choices))


def _run_sizes(length: int) -> Iterator[int]:
    """A few long runs, then every short one, since a game's turn may be any number of choices."""
    size = length - 1
    while size > 0:
        yield size
        size = size * 2 // 3 if size > 12 else size - 1
