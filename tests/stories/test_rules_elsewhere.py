"""The rules in another setting: other names, other days, and no forest."""

import random
import re

import pytest

import wutherwyld
from wutherwyld.authoring.new import create
from wutherwyld.project.files import locate

OUT_OF_PLACE = re.compile(
    r"\b(health|spirit|supply|gold|momentum|fury|insight|occult|forest|wood|mother|dragoness)\b",
    re.IGNORECASE,
)
MOOR = """
    use wutherwyld
    table lands: d6 of region
    region moor in lands 1..6
    story s:
        live_day lands
"""
# All eighteen abilities, the boons, and fights and parleys by the book.
RENAMED = """
    use wutherwyld
    amend var health "Hull"
    amend var spirit "Nerve"
    amend var supply "Air"
    amend var gold "Scrip"
    amend var momentum "Spin"
    amend fury "Thrust"
    amend insight "Optics"
    amend occult "Guile"
    table lands: d6 of region
    table places: d6 of encounter
    region orbit in lands 1..6:
        encounters: places
    encounter wreck in places 1..6:
        self.revisit
        on revisit:
            advance pick(every(attribute))
            fight drone
            parley drone
    foe drone
    story s:
        short_exchanges = pick([true, false])
        short_menus = short_exchanges
        begin
        health += 4
        for lesson in 1..6:
            advance pick(every(attribute))
        while day <= 3:
            live_day lands
"""


def words_shown(story, games):
    """All that a player can read in so many random games, with every panel and help topic."""
    shown = set()
    for seed in range(games):
        game, choices = story.start(seed), random.Random(seed)
        while True:
            shown |= {event.text for event in [*game.events, *game.panel("status")]}
            shown |= {f"{option.label} {option.price}" for option in game.options}
            shown |= {f"{option.label} {option.reason}" for option in game.locked}
            shown |= {rolled.purpose for rolled in game.rolls}
            if game.over or choices.random() < 0.1:
                shown |= {event.text for name in game.panels for event in game.panel(name)}
                shown |= {f"{topic.title} {topic.text}" for topic in game.topics}
            if game.over:
                break
            game.choose(choices.randrange(len(game.options)))
    return shown


def test_the_journey_template_shows_no_word_of_lyrettas(tmp_path):
    create(str(tmp_path / "tug"), "journey")
    shown = words_shown(wutherwyld.load(tmp_path / "tug"), 200)
    assert any("Restore Hull" in text for text in shown)
    assert [text for text in shown if OUT_OF_PLACE.search(text)] == []
    assert [text for text in shown if re.search(r"(?i)torch|\bfire\b|\bcamp\b", text)] == []


def test_one_amend_renames_each_number_in_every_rule(load):
    shown = words_shown(load(RENAMED), 30)
    assert any("pay 1 Scrip to go on, with Hull and Nerve" in text for text in shown)
    assert [text for text in shown if OUT_OF_PLACE.search(text)] == []


def test_no_name_is_spelt_out_in_the_rules_but_in_its_own_title():
    """This reaches the lines that random games do not."""
    spelt = [
        line.split()[1]
        for path in sorted(locate("wutherwyld").path.rglob("*.wyld"))
        if path.parent.name != "tests"
        for line in path.read_text(encoding="utf-8").splitlines()
        if re.search(r"^[^#]*\b(Health|Spirit|Supply|Gold|Momentum|Fury|Insight|Occult)\b", line)
    ]
    assert " ".join(spelt) == "_momentum_title fury insight occult health spirit supply gold"


def test_a_renamed_number_keeps_the_warning_on_its_price(start):
    game = start("""
        use wutherwyld
        amend var health "Hull"
        story s:
            abilities += grave_toll
            gold = 1
            * [pay 3 health] Ram it.
            * Wait.
    """)
    assert game.options[0].price == "3 Hull; at 0, only Grave Toll can save you"


@pytest.mark.parametrize(
    ("rounds", "times", "taught"),
    [(1, "morning", "one round"), (4, "morning morning afternoon afternoon", "four rounds")],
)
def test_a_story_sets_the_rounds_in_a_day(start, rounds, times, taught):
    game = start(f"{MOOR}    amend def rounds_by_day = {rounds}")
    assert f"You have {taught} before dark." in game.text
    for time in times.split():
        assert f"It is {time}." in game.text
        assert f"Day 1, {time}" in game.panel("status")[1].text
        game.choose("Let the round pass")
    assert "You may take one more round in the dark" in game.text
    assert (game.value("night"), game.options[0].label) == (True, "Make camp")


@pytest.mark.parametrize("torches", [True, False])
def test_a_story_can_do_without_torches(start, torches):
    game = start(f"""{MOOR}
    amend def torches = {str(torches).lower()}
    amend var abilities = [oil_tears]
    """)
    labels = [option.label for option in game.options if "torch" in option.label]
    assert len(labels) == (2 if torches else 0)
    assert any("torch" in topic.text for topic in game.topics) == torches


def test_the_help_counts_an_added_attribute(start):
    game = start(f'{MOOR}    attribute charm "Charm"')
    [text] = [topic.text for topic in game.topics if topic.title == "Attributes"]
    assert text.startswith("Every roll adds one of four: Fury, Insight, Occult or Charm.")
