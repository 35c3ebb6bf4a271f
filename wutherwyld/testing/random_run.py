"""A whole run of random games, spread over several processes.

A random player learns from its earlier games, so games cannot simply be dealt out. One player
begins, and in a small story it plays them all. In a large one, copies of it then play a share
each. The shares do not depend on the number of processes, so neither does the result.
"""

from collections.abc import Callable
from contextlib import closing
from itertools import pairwise
from typing import Any

from wutherwyld.project.files import Home
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.testing import coverage
from wutherwyld.testing.parallel import run_tasks
from wutherwyld.testing.random_play import Findings, RandomPlayer
from wutherwyld.testing.stories import load_with_tests

_COST_BEFORE_SHARING = 3_000_000  # about a second
_SHARES = 8  # more would use more cores, but each share would learn less and get less deep


def play_random_games(
    home: Home, story: LinkedStory, seed: int, runs: int, jobs: int, progress: Callable[[int], None]
) -> Findings:
    """It may stop short of `runs`. `progress` is told each time that more games are done.

    If the story is traced, what the games reached is added to `story.reached`.
    """
    player = RandomPlayer(story, seed)
    findings = player.findings
    while findings.games < runs and findings.cost < _COST_BEFORE_SHARING and not findings.too_slow:
        player.play(findings.games)
        progress(1)
    if findings.games == runs or findings.too_slow:
        return findings
    first, left = findings.games, runs - findings.games
    bounds = sorted({first + left * share // _SHARES for share in range(_SHARES + 1)})
    shares = [range(*ends) for ends in pairwise(bounds)]
    work = _Share(home, player)
    with closing(run_tasks(work, shares, min(jobs, len(shares)))) as results:
        for found, reached in results:
            findings.add(found)
            if story.reached is not None:
                story.reached.update(work.targets[number].traced for number in reached)
            progress(found.games)
            if findings.too_slow:
                break
    return findings


class _Share:
    """Plays a share of the games, and gives their findings and the coverage targets reached."""

    def __init__(self, home: Home, player: RandomPlayer) -> None:
        self._home, self._player, self._games_played = home, player, player.findings.games
        story = player.story
        self.targets = [] if story.reached is None else coverage.targets(story)

    def __call__(self, numbers: range) -> tuple[Findings, list[int]]:
        player = self._player.branch()
        for number in numbers:
            player.play(number)
            if player.findings.too_slow:
                break
        reached = player.story.reached or ()
        return player.findings, [n for n, t in enumerate(self.targets) if t.traced in reached]

    def __reduce__(self) -> tuple[Any, ...]:
        """A running game cannot be pickled, so a worker plays the first games again."""
        story, seed = self._player.story, self._player.seed
        return _rebuild, (
            self._home,
            story.reached is not None,
            seed,
            self._games_played,
        )


def _rebuild(home: Home, traced: bool, seed: int, games: int) -> _Share:
    player = RandomPlayer(load_with_tests(home, traced=traced)._linked, seed)
    for number in range(games):
        player.play(number)
    return _Share(home, player)
