"""Decides between options by the `prospects` of where they lead.

The options race: each is sampled until it is clearly behind or the work runs out. With work to
spare the race is run again, looking one more choice ahead.
"""

from collections.abc import Sequence
from contextlib import suppress

from wutherwyld.simulation.careful.lookahead import LOST, Lookahead, Outcome, Spent
from wutherwyld.testing.stepping import key_of

# Counts of samples. A few easily miss a rare ending, and then seem to agree.
_BETWEEN_CHECKS, _BEFORE_DROPPING, _BEFORE_RISKING, _MOST_SAMPLES = 3, 6, 12, 72
_AT_STAKE = 4  # times the work, when an ending is in sight
_AT_MOST = 100  # times the work, for a first look at options that are costly to follow
_FURTHEST = 4  # choices beyond the horizon
_FURTHER = 4  # looking one further costs about this much more, for each option

# The worth of each option, by its place, sample by sample.
Scores = dict[int, list[int]]


def weigh(sight: Lookahead, order: list[int], allowance: int) -> int:
    """The place of the best option. Of equals, it is the first in this order.

    An option that only makes ready, and leaves the real choice still to make, cannot be compared
    with one that makes it. So it is taken whenever it helps, and leaves that choice open.
    """
    options = sight.game.options
    readied = {place: game for place in order if (game := sight.readied(place))}
    gains = {place: sight.judge(game) - sight.now for place, game in readied.items()}
    moves = [place for place in order if place not in readied]
    helpful = sorted((place for place in gains if gains[place] > 0), key=lambda p: -gains[p])
    if not helpful or not moves:
        return _deepen(sight, moves or order, order, allowance)

    def leaves_open(place: int, wanted: list[int]) -> bool:
        left = set(map(key_of, readied[place].options))
        return all(key_of(options[move]) in left for move in wanted)

    if leaves_open(helpful[0], moves):
        return helpful[0]
    best = _deepen(sight, moves, order, allowance)
    return next((place for place in helpful if best in moves and leaves_open(place, [best])), best)


def _deepen(sight: Lookahead, running: list[int], order: list[int], allowance: int) -> int:
    best = running[0]
    sight.limit = _AT_MOST * allowance
    with suppress(Spent):
        for reach in range(_FURTHEST + 1):
            before, sight.more_to_see = sight.work, False
            scores = _race(sight, running, reach, allowance)
            leader = max(scores, key=lambda place: sum(scores[place]))
            # Looking further is less sure, so it must be clear before it overrules.
            if reach == 0 or best not in scores or _beats(scores[leader], scores[best]):
                best = leader
            if not sight.more_to_see and running == order:
                break
            tied = [place for place in scores if sum(scores[place]) == sum(scores[best])]
            a_sample = (sight.work - before) // len(scores[best])
            doomed = _is_loss(max(scores[best]))
            if sight.work + a_sample * len(order) * _FURTHER < allowance:
                running = order
            elif reach == 0 and (doomed or len(tied) > 1):
                running = order if doomed else tied
            else:
                break
            sight.limit = sight.work + allowance
    return best


def _race(sight: Lookahead, running: list[int], reach: int, allowance: int) -> Scores:
    """The scores of the options that were never clearly behind. Raises Spent."""
    scores: Scores = {place: [] for place in running}
    certain: dict[int, Outcome] = {}
    for samples in range(1, _MOST_SAMPLES + 1):
        try:
            lap = {p: certain.get(p) or sight.sample(p, samples - 1, reach) for p in scores}
        except Spent:
            if reach or samples == 1:
                raise
            break
        if samples == 1:
            certain = {place: outcome for place, outcome in lap.items() if outcome.certain}
        # Any chance at all is better than a sure loss, even one that no sample has shown.
        hopeful = [p for p in lap if p not in certain or not _is_loss(lap[p].worth)]
        scores = {place: [*scores[place], lap[place].worth] for place in hopeful or lap}
        if samples % _BETWEEN_CHECKS == 0:
            scores = _still_running(scores, sight.ending_in_sight)
            if sight.work > allowance * (_AT_STAKE if sight.ending_in_sight else 1):
                break
        if len(scores) == 1 or certain.keys() >= scores.keys():
            break
    return scores


def _still_running(scores: Scores, ending_in_sight: bool) -> Scores:
    leader = max(scores.values(), key=sum)
    if _is_loss(max(leader)):
        return scores  # nothing has escaped yet, and prospects are no guide to what might
    enough = len(leader) >= (_BEFORE_RISKING if ending_in_sight else _BEFORE_DROPPING)
    safe = not _is_loss(min(leader))
    return {
        place: score
        for place, score in scores.items()
        if not ((enough or (safe and _is_loss(min(score)))) and _beats(leader, score))
    }


def _is_loss(worth: int) -> bool:
    return worth < LOST * 99 // 100


def _beats(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether one option is ahead by over two standard errors, on the same samples."""
    leads = [a - b for a, b in zip(one, other, strict=True)]
    count, total = len(leads), sum(leads)
    spread = count * sum(lead * lead for lead in leads) - total * total
    return total > 0 and (count == 1 or total * total * (count - 1) > 4 * spread)
