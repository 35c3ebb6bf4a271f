"""Random journeys in which any abilities meet any others, held to what the rules promise."""

import random

import pytest

import wutherwyld

MELEE = """
use wutherwyld

story melee "Melee":
    begin
    HOUSE_RULES
    for i in 1..3d6:
        advance pick(every(attribute))
    health += d6
    supply += d6
    gold += d3
    inventory += sword
    while day <= 3:
        live_day lands

table lands: d6 of region
table places: d6 of encounter

region land in lands 1..6:
    encounters: places

foe wolf "the wolf":
    health: 4
    limit: 2

foe ogre "the ogre":
    damage: 2
    cornered: true

encounter cold in places 1..3:
    trouble
    on revisit:
        trouble

encounter warm in places 4..6:
    fire: true
    plants: true
    trouble
    on revisit:
        trouble

procedure trouble:
    let other = pick([wolf, ogre])
    if not meet(other):
        * Fight
            fight other
        * Talk
            parley other
        * [if crackling_voice.active] Threaten
            threaten other
        * [if false_treasure in inventory] Cheat
            pass_off other
        * Wade
            douse
            harm 1, 1
"""


@pytest.mark.parametrize("switches", [[], ["two_paths", "short_menus", "short_exchanges"]])
def test_every_question_has_several_distinct_answers_and_every_journey_ends(load, switches):
    turned_on = "\n    ".join(f"{switch} = true" for switch in switches)
    story = load(MELEE.replace("HOUSE_RULES", turned_on))
    endings = set()
    for seed in range(24):
        game, player = story.start(seed=seed), random.Random(seed)
        for _ in range(2000):
            if game.over:
                break
            labels = [option.label for option in game.options]
            assert len(set(labels)) == len(labels) > 1, (seed, labels)
            game.choose(player.randrange(len(labels)))
        assert game.over, seed
        endings.add(game.ending)
    assert endings == {"perished", "broken", None}


def test_under_moon_vessel_any_price_in_spirit_warns_at_health_1(start):
    game = start("""
        use wutherwyld
        story wake:
            abilities += moon_vessel
            for left in [2, 1]:
                health = left
                * Shrug
                * [pay 2 spirit] Grieve
    """)
    assert game.options[1].price == "2 Spirit"
    game.choose("Shrug")
    assert game.options[1].price == "2 Spirit, which could end the journey"


def test_a_price_says_when_it_takes_the_coin_for_grave_toll_or_would_need_it(start):
    game = start("""
        use wutherwyld
        story stall:
            abilities += grave_toll
            gold = 1
            health = 1
            spirit = 4
            * [pay 1 gold] Buy
            * [pay 1 health] Bleed
            * [pay 4 spirit] Despair
            * Leave
    """)
    assert [option.price for option in game.options] == [
        "1 Gold; with none, Grave Toll cannot save you",
        "1 Health; at 0, only Grave Toll can save you",
        "",
    ]
    game.choose("Bleed")
    assert "Health -1, now 0" in game.text
    assert game.options[0].price == "1 Gold"


@pytest.mark.parametrize("part", ["enter", "exit"])
def test_a_setting_cannot_lose_the_rules_own_enter_or_exit(load, part):
    with pytest.raises(wutherwyld.StoryError, match=f"would replace `setting.{part}`"):
        load(f"use lyretta\nencounter stile in vale 1:\n    on {part}:\n        > Hm.")
