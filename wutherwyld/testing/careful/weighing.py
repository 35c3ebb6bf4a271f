"""Weighs options by the `prospects` of where they lead.

The options race: each is sampled until it is clearly behind or the work runs out. With work to
spare the race is run again, looking one more choice ahead. All sums are whole numbers, so that
every Python agrees.
"""

from collections.abc import Hashable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from wutherwyld.check.symbols import Routine
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option
from wutherwyld.testing.careful.horizon import Horizon, Nesting
from wutherwyld.testing.careful.imagining import Imagined, Luck, Samples, blind_luck
from wutherwyld.testing.chance import Chance
from wutherwyld.testing.positions import position_of, work_of, work_of_fault

# An ending outweighs any prospects. A game in progress counts as three parts won, so only a
# gamble with better odds than that is worth ending it for.
_WON, _LOST = 2**80, -3 * 2**80
_GOING_ROUND = _LOST // 12  # for each time that it has stood in a position before
_FREE_RETRIES = 6  # where dice were rolled, trying again may well be right

_WIDTH = 48  # the most ways that the menus inside one option are tried
_LONGEST = 30  # the most questions that one option is followed through
_ROUND, _MOST_SAMPLES = 3, 72
_BEFORE_DROPPING, _BEFORE_RISKING = 6, 12  # samples
_FURTHER = 6  # about how many times the work it is to look one choice further
_A_JUDGEMENT = 40
TIES = 1
_FURTHEST = 3
_AT_STAKE = 8  # times the work, when an ending is in sight


@dataclass
class _Trials:
    """What has been learnt about a menu that is met while looking ahead."""

    totals: list[int]
    certain: dict[int, int]


class _Spent(Exception):
    pass


class Weighing:
    """One decision."""

    def __init__(
        self,
        game: Imagined,
        prospects: Routine,
        nesting: Nesting,
        been: Mapping[Hashable, int],
        chance: Chance,
    ) -> None:
        self._game, self._prospects, self._nesting, self._been = game, prospects, nesting, been
        self._samples, self._blind = Samples(chance), blind_luck(chance)
        self._menus: dict[Hashable, _Trials] = {}
        self._uncertain = 0  # goes up whenever dice bear on what is being weighed
        self._ending_in_sight = False
        self._limit = 0
        self.work = 0

    def best(self, order: list[int], allowance: int) -> int:
        """The place of the best option. Of equals, it is the first in this order."""
        best, running = order[0], order
        self._limit = 50 * allowance
        with suppress(_Spent):
            for reach in range(_FURTHEST + 1):
                before = self.work
                scores = self._race(running, reach, allowance)
                leader = max(scores, key=lambda place: sum(scores[place]))
                # Looking further is less sure, so it must be clear before it overrules.
                if reach == 0 or best not in scores or _beats(scores[leader], scores[best]):
                    best = leader
                tied = [place for place in scores if sum(scores[place]) == sum(scores[best])]
                once = (self.work - before) // len(scores[best])
                if self.work + once * len(order) * _FURTHER < allowance:
                    running = order
                elif len(tied) > 1 and reach == 0 and TIES:
                    running = tied
                else:
                    break
                self._limit = self.work + allowance
        return best

    def _race(self, running: list[int], reach: int, allowance: int) -> dict[int, list[int]]:
        """The scores, sample by sample, of the options that were never clearly behind."""
        game = self._game
        scores: dict[int, list[int]] = {place: [] for place in running}
        horizons = {p: Horizon.of(self._nesting, game, game.options[p]) for p in running}
        certain: set[int] = set()
        for sample in range(1, _MOST_SAMPLES + 1):
            luck = self._samples.luck(sample - 1)
            for place, score in scores.items():
                if place in certain:
                    score.append(score[0])
                    continue
                uncertain = self._uncertain
                option = game.options[place]
                score.append(self._taking(game, option, luck, horizons[place], reach, _WIDTH, 0))
                if self._uncertain == uncertain:
                    certain.add(place)
            # Any chance at all is better than a sure loss, even one that no sample has shown.
            hopeful = {
                p: s for p, s in scores.items() if p not in certain or s[0] > _LOST * 23 // 24
            }
            scores = hopeful or scores
            if len(scores) == 1 or certain.issuperset(scores):
                break
            if sample % _ROUND == 0:
                leader = max(scores.values(), key=sum)
                # A few samples easily miss an ending, and then seem to agree.
                if sample >= (_BEFORE_RISKING if self._ending_in_sight else _BEFORE_DROPPING):
                    if sum(leader) > sample * _LOST * 9 // 10:
                        scores = {p: s for p, s in scores.items() if not _beats(leader, s)}
                enough = allowance * (_AT_STAKE if self._ending_in_sight else 1)
                if len(scores) == 1 or self.work > enough:
                    break
        return scores

    def _taking(
        self,
        game: Imagined,
        option: Option,
        luck: Luck,
        horizon: Horizon,
        reach: int,
        width: int,
        length: int,
    ) -> int:
        """What an option turns out to be worth, with this luck."""
        while True:
            if self.work > self._limit:
                raise _Spent
            try:
                following = game.then(option, luck)
            except PlayError as error:
                # A fault is for the real game to meet, so it is neither sought nor shunned.
                self.work += work_of_fault(error)
                return self._judge(game)
            self.work += work_of(following)
            self._uncertain += following.position > game.position
            game, length = following, length + 1
            if game.over:
                self._ending_in_sight = True
                return (_WON if game.won else _LOST) + self._judge(game) - length
            position, passed = position_of(game), horizon.is_passed(game)
            if (times := self._been.get(position, 0) - (_FREE_RETRIES if game.dice else 0)) > 0:
                return _GOING_ROUND * times + self._judge(game)
            if length >= _LONGEST or (passed and not reach):
                return self._judge(game)
            menu = game.menu
            assert menu is not None
            if passed:
                return self._choosing(game, position, luck, None, reach - 1, width, length)
            if not menu.routine and len(game.options) > 1:
                if len(game.options) > width:
                    return self._judge(game)
                width //= len(game.options)
                return self._choosing(game, position, luck, horizon, reach, width, length)
            option = game.options[0]

    def _choosing(
        self,
        game: Imagined,
        position: Hashable,
        luck: Luck,
        horizon: Horizon | None,
        reach: int,
        width: int,
        length: int,
    ) -> int:
        """What a later question is worth.

        It is answered with other dice than those it is then played with. Answering with the
        same ones would be to imagine a player who knows what they will show.
        """

        def taking(place: int, luck: Luck) -> int:
            option = game.options[place]
            until = horizon or Horizon.of(self._nesting, game, option)
            return self._taking(game, option, luck, until, reach, width, length)

        places = range(len(game.options))
        key = position, reach, horizon and horizon.option
        trials = self._menus.setdefault(key, _Trials([0] * len(places), {}))
        for place in places:
            uncertain = self._uncertain
            worth = trials.certain[place] if place in trials.certain else taking(place, self._blind)
            trials.totals[place] += worth
            if self._uncertain == uncertain:
                trials.certain[place] = worth
        best = max(places, key=lambda place: (trials.totals[place], -place))
        return trials.certain[best] if best in trials.certain else taking(best, luck)

    def _judge(self, game: Imagined) -> int:
        self.work += _A_JUDGEMENT
        return int(game.look(self._prospects))


def _beats(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether one option is ahead by over two standard errors, on the same samples."""
    leads = [a - b for a, b in zip(one, other, strict=False)]
    count, total = len(leads), sum(leads)
    spread = count * sum(lead * lead for lead in leads) - total * total
    return total > 0 and (count == 1 or total * total * (count - 1) > 4 * spread)
