"""What Lyretta's story promises as a whole. Its scenes are tested in its own test blocks."""

import random
import re
import shutil
from pathlib import Path

import pytest

import wutherwyld

FOLDER = Path(__file__).parents[2] / "stories" / "lyretta"
REGIONS = ["underbrush", "meadows", "vale", "hills", "scytherun", "caverns"]

# Words that give a secret away, and what must hold before they are shown.
SECRETS = {
    r"weigh-house": "trail >= 2 or _due(_for_trail) != none",
    r"grain chute": "trail == 3",
    r"(?i)impalla(?! Falls)": "truth == 3 or 3 in _witnessed(_for_truth)",
    r"What She Did|told you to use the tongs|I know about the coin": "truth >= 2",
    r"a girl of six|washtub": "visits(pale_farmers) > 0",
    r"Bettany": "visits(signal_post) > 0",
    r"Dunnock": "visits(deserter) > 0",
    r"Gorse": "visits(heron_surgeon) > 0",
    r"[Hh]illock": "visits(calving_hill) > 0",
}

# What she must have been told before each lost ending.
WARNINGS = {
    "perished": r"kill you|could end the journey|costs 2 Health|or 2 on a|go very wrong",
    "broken": r"could break you|could end the journey|go very wrong|the worse a miss",
    "too_late": r"[Ss]he dies|your mother dies",
    "given_in_exchange": r"you do not come home",
}


@pytest.fixture(scope="module")
def hardy(tmp_path_factory):
    """The story with a heroine who outlives random choices, and so gets to hear things."""
    # A copy, because an add-on could not ask about the story's private names.
    copy = tmp_path_factory.mktemp("story") / "hardy"
    shutil.copytree(FOLDER, copy, ignore=shutil.ignore_patterns("tests"))
    (copy / "hardy.wyld").write_text("amend var health = 40\namend var spirit = 40\n", "utf-8")
    return wutherwyld.load(copy)


@pytest.fixture(scope="module")
def value(hardy):
    return hardy.start(seed=0).value


def declarations():
    files = [path for path in FOLDER.rglob("*.wyld") if FOLDER / "tests" not in path.parents]
    return [block for path in files for block in re.split(r"\n(?=\S)", path.read_text("utf-8"))]


def test_each_row_of_each_region_has_one_encounter(value):
    rows = [value(f"len({region}[{row}])") for region in REGIONS for row in range(1, 7)]
    assert rows == [1] * 36


def test_each_encounter_has_three_approaches_and_a_revisit():
    encounters = [block for block in declarations() if block.startswith("encounter ")]
    assert len(encounters) == 36
    for block in encounters:
        assert len(re.findall(r"^ +\* ", block, re.MULTILINE)) >= 3, block
        assert "\n    on revisit:" in block, block


def test_each_foe_is_met_so_that_abilities_can_answer():
    source = "\n".join(declarations())
    foes = set(re.findall(r"^foe (\w+)", source, re.MULTILINE))
    # The corporal comes up in the middle of a scene, and only if she has chosen to fight him.
    assert foes - set(re.findall(r"meet\((\w+)\)", source)) == {"_corporal"}


def test_each_of_the_endings_has_a_test(value):
    tested = re.findall(r"ended\((\w+)\)", (FOLDER / "tests" / "endings.wyld").read_text("utf-8"))
    assert set(tested) == set(value("every(ending)"))


def test_each_ability_item_and_boon_matters_in_three_scenes(value):
    scenes = [block for block in declarations() if not block.startswith(("item ", "def "))]
    asked = {name: rf"\b{name}\.active" for name in value("every(ability)")}
    asked |= {name: rf"\b{name} in inventory" for name in value("every(item)")}
    asked |= {name: rf"== {name}\b" for name in value("every(boon)")}
    # These are also asked about through a formula, or through what they give.
    asked["torch"] += "|_has_light"
    asked["buyer_beware"] = asked["false_treasure"]
    asked["boon_sword"] = "sword in inventory"
    asked["boon_crow"] = "odd_crow in companions|_crow_with_her"
    for name in ("boon_fury", "boon_insight", "boon_occult"):
        asked[name] += "|_dreamed_of_her"
    counts = {
        name: sum(bool(re.search(pattern, scene)) for scene in scenes)
        for name, pattern in asked.items()
    }
    assert {name: count for name, count in counts.items() if count < 3} == {}


def test_no_secret_is_told_before_she_learns_it(hardy):
    told = set()
    for seed in range(30):
        game, chooser = hardy.start(seed=seed), random.Random(seed)
        while not game.over:
            game.choose(chooser.randrange(len(game.options)))
            shown = "\n".join([game.text, *(option.label for option in game.options)])
            for words, learned in SECRETS.items():
                if re.search(words, shown):
                    assert game.value(learned), f"seed {seed}: {shown}"
                    told.add(words)
    assert told == set(SECRETS)


def test_no_journey_ends_badly_without_a_warning():
    """Hunger is left out: the rules warn of that, and their tests hold them to it."""
    story, endings = wutherwyld.load(FOLDER), set()
    for seed in range(120):
        game, chooser, since_the_round = story.start(seed=seed), random.Random(seed), ""
        while not game.over:
            choice = chooser.randrange(len(game.options))
            if re.search("It is (morning|afternoon)|Night is falling", game.text):
                since_the_round = ""
            since_the_round += game.text + game.options[choice].label + game.options[choice].price
            game.choose(choice)
        endings.add(game.ending)
        if game.ending in WARNINGS and "You go hungry" not in game.text:
            assert re.search(WARNINGS[game.ending], since_the_round), f"seed {seed}"
    assert endings >= set(WARNINGS)
