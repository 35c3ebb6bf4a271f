"""Inside an `amend`, `original` runs what it replaces."""

import pytest

BASE = """
    var gold "Gold" = 2:
        on change(wanted):
            gold = max(wanted, 0)
    def _tax = 1
    def price(n: int) = n + _tax
    procedure haggle(times: int = 1) -> int:
        * Offer {times}.
        return times
    kind shop is scene:
        on greet:
            * Nod.
    shop inn "The Inn":
        * Sit.
    shop forge
"""
HOUSE_RULES = """
    use "base"
    amend var gold = original + 1:
        on change(wanted):
            original wanted * 2
    amend def price(n: int) = original(n) * 10
    amend procedure haggle(times: int = 1) -> int:
        return 100 + original(times + 1)
    amend inn "{original}, rebuilt":
        original
        > After the old body.
        on greet:
            original
            > After the old greeting.
    story s:
        gold += 1
        > {price(1)}
        let got = haggle()
        > {got}
        play inn
        inn.greet
        forge.greet
"""


@pytest.mark.parametrize("through_saves", [False, True])
def test_every_sort_of_original(write, load, through_saves):
    write(BASE, "base.wyld")
    story = load(HOUSE_RULES)
    game, shown = story.start(0), []
    while not game.over:
        game = story.loads(game.dumps()) if through_saves else game
        shown += [*game.text.splitlines(), game.options[0].label]
        game.choose(0)
    assert shown == [
        *("Gold +5, now 8", "20", "Offer 2.", "102", "The Inn, rebuilt", "Sit."),
        *("After the old body.", "Nod.", "After the old greeting.", "Nod."),
    ]
