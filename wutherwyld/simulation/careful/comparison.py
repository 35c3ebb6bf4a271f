"""Decides between options by the `prospects` of where they lead.

Each option is sampled until it is clearly behind or the budget runs out. If budget is left, or
the best are tied, they are compared again, looking one choice further.
"""

from collections.abc import Sequence
from contextlib import suppress

from wutherwyld.search.stepping import key_of
from wutherwyld.simulation.careful.lookahead import LOST, Lookahead, Outcome, OutOfBudget

# Numbers of samples. It takes more to drop an option near an ending, since a few can miss one.
_BETWEEN_CHECKS, _BEFORE_DROPPING, _BEFORE_DROPPING_NEAR_ENDING, _MOST_SAMPLES = 3, 6, 12, 72
# Multiples of the budget.
_NEAR_ENDING = 4
_HARD_LIMIT = 100  # for the first samples, which even costly options must have

_MOST_EXTRA_CHOICES = 4
_COST_OF_EXTRA_CHOICE = 4  # looking one further multiplies the cost by about this, for each option

# The worth of each option in each sample, by the option's index.
Scores = dict[int, list[int]]


def best_option(look: Lookahead, order: list[int], budget: int) -> int:
    """The index of the best option. Of equals, it is the first in this order.

    A preparation, such as equipping an item, comes straight back to the menu. It cannot be
    compared with an option that moves on, because the real choice is still to be made. So it is
    taken first, if it raises `prospects` and leaves that choice on offer.
    """
    prepared = {place: game for place in order if (game := look.back_at_once(place))}
    gains = {place: look.prospects(game) - look.prospects_now for place, game in prepared.items()}
    helpful = sorted((place for place in gains if gains[place] > 0), key=lambda p: -gains[p])
    moves = [place for place in order if place not in prepared]
    if not helpful or not moves:
        return _best_of(look, moves or order, order, budget)

    def still_offers(preparation: int, places: list[int]) -> bool:
        offered = set(map(key_of, prepared[preparation].options))
        return all(key_of(look.game.options[place]) in offered for place in places)

    if still_offers(helpful[0], moves):
        return helpful[0]
    best = _best_of(look, moves, order, budget)
    return next((place for place in helpful if best in moves and still_offers(place, [best])), best)


def _best_of(look: Lookahead, candidates: list[int], every: list[int], budget: int) -> int:
    """Compare the candidates, and then `every` option further ahead, while the budget lasts."""
    best = candidates[0]
    look.budget = _HARD_LIMIT * budget
    with suppress(OutOfBudget):
        for extra_choices in range(_MOST_EXTRA_CHOICES + 1):
            cost_before, look.stopped_short = look.cost, False
            scores = _sample(look, candidates, extra_choices, budget)
            leader = max(scores, key=lambda place: sum(scores[place]))
            # A longer look has fewer samples, so it overrules only if it is clear.
            if extra_choices == 0 or best not in scores or _beats(scores[leader], scores[best]):
                best = leader
            if not look.stopped_short and candidates == every:
                break
            tied = [place for place in scores if sum(scores[place]) == sum(scores[best])]
            all_lose = _is_loss(max(scores[best]))
            cost_of_sample = (look.cost - cost_before) // len(scores[best])
            cost_further = cost_of_sample * _COST_OF_EXTRA_CHOICE  # for each option
            if look.cost + cost_further * len(every) < budget or (all_lose and not extra_choices):
                candidates = every
            elif len(tied) > 1 and cost_further < budget and not extra_choices:
                candidates = tied
            else:
                break
            look.budget = look.cost + budget
    return best


def _sample(look: Lookahead, candidates: list[int], extra_choices: int, budget: int) -> Scores:
    """The scores of the candidates that never fell clearly behind. Raises OutOfBudget."""
    scores: Scores = {place: [] for place in candidates}
    certain: dict[int, Outcome] = {}
    for number in range(_MOST_SAMPLES):
        try:
            outcomes = {p: certain.get(p) or look.sample(p, number, extra_choices) for p in scores}
        except OutOfBudget:
            if extra_choices or number == 0:
                raise
            break
        if number == 0:
            certain = {place: outcome for place, outcome in outcomes.items() if outcome.certain}
        # Any gamble is better than a sure loss, even one that no sample has yet won.
        hopeful = [p for p in outcomes if p not in certain or not _is_loss(outcomes[p].worth)]
        scores = {place: [*scores[place], outcomes[place].worth] for place in hopeful or outcomes}
        if (number + 1) % _BETWEEN_CHECKS == 0:
            scores = _not_clearly_behind(scores, look.saw_ending)
            if look.cost > budget * (_NEAR_ENDING if look.saw_ending else 1):
                break
        if len(scores) == 1 or certain.keys() >= scores.keys():
            break
    return scores


def _not_clearly_behind(scores: Scores, near_ending: bool) -> Scores:
    leader = max(scores.values(), key=sum)
    if _is_loss(max(leader)):
        return scores  # every sample has lost, so nothing shows which option might not
    enough = len(leader) >= (_BEFORE_DROPPING_NEAR_ENDING if near_ending else _BEFORE_DROPPING)
    leader_is_safe = not _is_loss(min(leader))

    def is_behind(score: list[int]) -> bool:
        return (enough or (leader_is_safe and _is_loss(min(score)))) and _beats(leader, score)

    return {place: score for place, score in scores.items() if not is_behind(score)}


def _is_loss(worth: int) -> bool:
    return worth < LOST * 99 // 100


def _beats(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether one option is ahead by over two standard errors, on the same samples."""
    leads = [a - b for a, b in zip(one, other, strict=True)]
    count, total = len(leads), sum(leads)
    spread = count * sum(lead * lead for lead in leads) - total * total
    return total > 0 and (count == 1 or total * total * (count - 1) > 4 * spread)
