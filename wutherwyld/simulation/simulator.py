"""Plays a simulation's games, in one process or several.

A game's dice and choices follow from the seed and its own number alone, so it does not matter
which process plays it, or when.
"""

from collections import deque
from collections.abc import Callable
from contextlib import closing
from typing import Any

from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.limits import STEPS
from wutherwyld.loading.stories import load_home
from wutherwyld.project.files import Home
from wutherwyld.reducing.quiet import is_worth_quieting, quiet
from wutherwyld.runtime.answers import wants_text
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.game import Story
from wutherwyld.runtime.inside import homes_of, linked_of
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.search import stepping
from wutherwyld.search.formula_cache import with_formula_cache
from wutherwyld.search.parallel import run_tasks
from wutherwyld.search.rng import Rng
from wutherwyld.simulation.players import PLAYERS, Player
from wutherwyld.simulation.story_index import StoryIndex
from wutherwyld.simulation.tally import NO_THING, Fault, Loss, Record, Tally, is_checkpoint

# A process is given games in batches, small enough to keep the progress bar moving.
_FEWEST_BATCHES, _LARGEST_RANDOM_BATCH = 100, 100
_MOST_ENDLESS_GAMES = 10  # each takes seconds, and more would tell the author nothing new
_FEW_STEPS_LEFT = STEPS - STEPS // 20  # a quiet story counts only some of them


def simulate(
    story: Story, player: str, seed: int, runs: int, jobs: int, progress: Callable[[int], None]
) -> Tally:
    """It may stop short of `runs`. `progress` is told each time that more games are done."""
    largest = _LARGEST_RANDOM_BATCH if player == "random" else 1
    size = min(max(runs // _FEWEST_BATCHES, 1), largest)
    batches = (range(start, min(start + size, runs)) for start in range(0, runs, size))
    total = Tally()
    with closing(run_tasks(_Batch(story, player, seed, runs), batches, min(jobs, runs))) as tallies:
        for tally in tallies:
            total.add(tally)
            progress(tally.runs)
            if total.stopped_by(stepping.ENDLESS) >= _MOST_ENDLESS_GAMES:
                break
    return total


class _Batch:
    """Plays the games with some numbers."""

    def __init__(self, story: Story, player: str, seed: int, runs: int) -> None:
        self._story, self._player, self._seed, self._runs = story, player, seed, runs
        self._index = StoryIndex(with_formula_cache(linked_of(story)))
        self._new_player = PLAYERS[player](self._index.story)
        self._quickest = self._index.story
        if player == "random" and is_worth_quieting(self._quickest, runs):
            self._quickest = with_formula_cache(quiet(linked_of(story)))

    def __call__(self, numbers: range) -> Tally:
        tally = Tally()
        for number in numbers:
            record = self._game(self._quickest, number)
            # With its text, and all of its steps, it may meet another fault.
            if self._quickest.silent and (record.fault or record.has_long_move):
                if record.has_long_move:  # other games are likely to have one too
                    self._quickest = self._index.story
                record = self._game(self._index.story, number)
            tally.count(record)
        return tally

    def _game(self, story: LinkedStory, number: int) -> Record:
        record, player = Record(number), self._new_player(Rng(self._seed, number, 1))
        try:
            _play(story, self._index, player, Rng(self._seed, number, 0).seed(), record)
        except PlayError as error:
            (found,) = error.diagnostics
            record.fault = Fault(self._index.place(span_of(found)), found.code), found.message
        return record

    def __reduce__(self) -> tuple[Any, ...]:
        return _rebuild, (homes_of(self._story)[-1], self._player, self._seed, self._runs)


def _rebuild(home: Home, player: str, seed: int, runs: int) -> _Batch:
    return _Batch(load_home(home), player, seed, runs)


def _play(story: LinkedStory, index: StoryIndex, player: Player, seed: int, record: Record) -> None:
    """Raises PlayError, with what happened until then in the record."""
    machine, last_option = stepping.begin(story, seed), None
    last_menus, marks = deque([machine.menu], maxlen=1_000), machine.marks
    record.has_long_move = machine.steps < _FEW_STEPS_LEFT
    try:
        while not machine.over:
            if record.length == stepping.MOST_CHOICES:
                raise PlayError([stepping.endless_game(last_menus)])
            if is_checkpoint(record.length):
                record.checkpoints[record.length] = index.measure(machine)
            place = player(machine)
            if not wants_text(machine):  # every player takes the default, so it tells nothing
                offered = list(map(index.option_id, machine.options))
                last_option = last_option if machine.ended_at else offered[place]
                if len(offered) > 1:
                    record.first_choice = record.first_choice or offered[place]
                record.offered += set(offered)
                record.taken.append(offered[place])
            record.length += 1
            marks = stepping.advance_in_place(machine, machine.options[place]).marks
            record.has_long_move |= machine.steps < _FEW_STEPS_LEFT
            last_menus.append(machine.menu)
    finally:
        record.visits = {thing.number: n for thing, n in stepping.visits(marks).items()}
    record.won, record.final = machine.won, index.measure(machine)
    record.ending = machine.ending.number if machine.ending else NO_THING
    if not machine.won:
        scenes = [thing.number for thing in machine.playing()]
        record.loss = Loss(record.ending, scenes[0] if scenes else NO_THING, last_option)
