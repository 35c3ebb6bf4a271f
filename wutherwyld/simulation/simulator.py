"""Plays a simulation's games, in one process or several.

A game's dice and choices follow from the seed and its own number alone, so it does not matter
which process plays it, or when.
"""

import signal
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from functools import cache, partial

from wutherwyld.check.checker import check
from wutherwyld.diagnostics.diagnostic import Error, span_of
from wutherwyld.project.files import Home
from wutherwyld.runtime.code import Code
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.initial import prepare
from wutherwyld.runtime.machine import Machine
from wutherwyld.simulation.careful.player import Careful
from wutherwyld.simulation.story_index import StoryIndex
from wutherwyld.simulation.tally import Fault, Loss, Record, Tally, is_checkpoint
from wutherwyld.testing import stepping
from wutherwyld.testing.rng import Rng

# Gives the place of the option to take. One is made for each game.
Player = Callable[[Machine], int]
Players = Callable[[Rng], Player]


def _random(_: Code) -> Players:
    return lambda rng: lambda machine: rng.below(len(machine.options))


PLAYERS: dict[str, Callable[[Code], Players]] = {"random": _random, "careful": Careful}
# A batch is a second or so of play at most, for the sake of the progress bar and of Ctrl-C.
_BATCHES, _LARGEST_BATCH = 100, {"random": 100, "careful": 1}
# These are slow to play, and a few say all that more would.
_ENDLESS_GAMES = 10


def load(home: Home) -> StoryIndex:
    """Raises StoryError. A bundled story's tests are left out, as they are in play."""
    return StoryIndex(prepare(check(home, tests=not home.bundled)))


def simulate(
    index: StoryIndex, player: str, seed: int, runs: int, jobs: int, done: Callable[[int], None]
) -> Tally:
    """`done` is told each time that some more games are finished. It may stop short of `runs`."""
    size = min(max(runs // _BATCHES, 1), _LARGEST_BATCH[player])
    batches = (range(start, min(start + size, runs)) for start in range(0, runs, size))
    tallies: Iterator[Tally]
    if min(jobs, runs) == 1:
        tallies = map(partial(_play_batch, index, PLAYERS[player](index.code), seed), batches)
    else:
        home = index.code.program.root.home
        assert home is not None
        tallies = _in_processes(partial(_work, home, player, seed), batches, min(jobs, runs))
    total = Tally()
    try:
        for tally in tallies:
            total.add(tally)
            done(tally.runs)
            if total.stopped_by(stepping.ENDLESS) >= _ENDLESS_GAMES:
                break
    except BrokenExecutor:
        raise Error("One of the processes was stopped from outside. Try fewer --jobs.") from None
    return total


def _in_processes(
    work: Callable[[range], Tally], batches: Iterator[range], jobs: int
) -> Iterator[Tally]:
    # Ctrl-C is for this process to answer. Few batches wait at a time, so it answers soon.
    deaf = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    with ProcessPoolExecutor(jobs, initializer=deaf) as pool:
        waiting: deque[Future[Tally]] = deque()
        for batch in batches:
            waiting.append(pool.submit(work, batch))
            if len(waiting) > 2 * jobs:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()


def _work(home: Home, player: str, seed: int, batch: range) -> Tally:
    return _play_batch(*_loaded(home, player), seed, batch)


@cache
def _loaded(home: Home, player: str) -> tuple[StoryIndex, Players]:
    index = load(home)
    return index, PLAYERS[player](index.code)


def _play_batch(index: StoryIndex, players: Players, seed: int, batch: range) -> Tally:
    tally = Tally()
    for number in batch:
        record = Record(number)
        player = players(Rng(seed, number, 1))
        try:
            _play(index, player, Rng(seed, number, 0).seed(), record)
        except PlayError as error:
            (found,) = error.diagnostics
            record.fault = Fault(index.place(span_of(found)), found.code), found.message
        tally.count(record)
    return tally


def _play(index: StoryIndex, player: Player, seed: int, record: Record) -> None:
    machine, last = stepping.begin(index.code, seed), None
    lately = deque([machine.menu], maxlen=1_000)
    try:
        while not machine.over:
            if record.length == stepping.LONGEST:
                raise PlayError([stepping.never_ends(lately)])
            if is_checkpoint(record.length):
                record.course[record.length] = index.measure(machine)
            offered, place = list(map(index.option_id, machine.options)), player(machine)
            last = offered[place]
            if len(offered) > 1:
                record.first = record.first or last
            record.offered.update(set(offered))
            record.taken[last] += 1
            record.length += 1
            machine = stepping.advance(machine, machine.options[place])
            lately.append(machine.menu)
    finally:
        record.scenes = {index.thing_number[t]: n for t, n in stepping.visited(machine).items()}
    record.won, record.final = machine.won, index.measure(machine)
    record.ending = index.thing_number[machine.ending] if machine.ending else -1
    if not machine.won:
        scenes = [index.thing_number[thing] for thing in machine.playing()]
        record.loss = Loss(record.ending, scenes[0] if scenes else -1, last)
