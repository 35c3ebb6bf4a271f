"""A whole run of random games, spread over several processes.

A random player learns from its earlier games, so games cannot simply be dealt out. One player
begins, and in a small story it plays them all. In a large one, copies of it then play a share
each. The shares do not depend on the number of processes, so neither does the result.
"""

from collections.abc import Callable
from contextlib import closing
from itertools import pairwise
from typing import Any

from wutherwyld.loading.with_tests import load_with_tests
from wutherwyld.project.files import Home
from wutherwyld.runtime.game import Story
from wutherwyld.runtime.inside import homes_of, linked_of
from wutherwyld.search.formula_cache import with_formula_cache
from wutherwyld.search.parallel import run_tasks
from wutherwyld.testing import coverage
from wutherwyld.testing.random_play import Findings, RandomPlayer

_COST_BEFORE_SHARING = 2_000_000  # under a second
_SHARES = 8  # more would use more cores, but each share would learn less and get less deep


def play_random_games(
    story: Story,
    seed: int,
    runs: int,
    jobs: int,
    progress: Callable[[int], None],
    language: str | None = None,
) -> tuple[Findings, coverage.Reached]:
    """What the games found and, if the story is traced, what they reached.

    It may stop short of `runs`. `progress` is told each time that more games are done.
    `language` is the one that the story was loaded in.
    """
    player = _new_player(story, seed)
    findings, reached = player.findings, coverage.Reached()
    while findings.games < runs and findings.cost < _COST_BEFORE_SHARING and not findings.too_slow:
        player.play(findings.games)
        progress(1)
    reached.update(player.story.reached or ())
    if findings.games == runs or findings.too_slow:
        return findings, reached
    first, left = findings.games, runs - findings.games
    bounds = sorted({first + left * share // _SHARES for share in range(_SHARES + 1)})
    shares = [range(*ends) for ends in pairwise(bounds)]
    work = _Share(homes_of(story)[-1], language, player)
    with closing(run_tasks(work, shares, min(jobs, len(shares)))) as results:
        for found, targets in results:
            findings.add(found)
            reached.update(work.targets[number].traced for number in targets)
            progress(found.games)
            if findings.too_slow:
                break
    return findings, reached


def _new_player(story: Story, seed: int) -> RandomPlayer:
    return RandomPlayer(with_formula_cache(linked_of(story)), seed)


class _Share:
    """Plays a share of the games, and gives their findings and the coverage targets reached."""

    def __init__(self, home: Home, language: str | None, player: RandomPlayer) -> None:
        self._language = language
        self._home, self._player, self._games_played = home, player, player.findings.games
        self.targets = [] if player.story.reached is None else coverage.targets(player.story)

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
        traced = self._player.story.reached is not None
        games = self._player.seed, self._games_played
        return _rebuild, (self._home, self._language, traced, *games)


def _rebuild(home: Home, language: str | None, traced: bool, seed: int, games: int) -> _Share:
    story = load_with_tests(home, traced=traced, language=language)
    player = _new_player(story, seed)
    for number in range(games):
        player.play(number)
    return _Share(home, language, player)
