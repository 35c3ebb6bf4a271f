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
    r"(?i)impalla(?! Falls)": "_knows_her_name",
    r"What She Did|told you to use the tongs|I know about the coin": "_knows_the_thieves",
    r"a girl of six|washtub": "visits(pale_farmers) > 0",
    r"Bettany": "visits(signal_post) > 0",
    r"Dunnock": "visits(deserter) > 0",
    r"Gorse": "visits(heron_surgeon) > 0",
    r"[Hh]illock": "visits(calving_hill) > 0",
}

# What she must have been told before each lost ending.
WARNINGS = {
    "perished": r"kill you|could end the journey|costs 2 Health|or 2 on a|go very wrong",
    "broken": r"could break you|could end the journey|go very wrong|a miss costs Spirit",
    "too_late": r"She dies",
    "given_in_exchange": r"you do not come home",
}


@pytest.fixture(scope="module")
def hardy(tmp_path_factory):
    """The story with a heroine who outlives random choices, and so gets to hear things."""
    # A copy, because an add-on could not ask about the story's private names.
    copy = tmp_path_factory.mktemp("story") / "hardy"
    shutil.copytree(FOLDER, copy, ignore=shutil.ignore_patterns("tests"))
    kinds = copy / "kinds.wyld"
    kinds.write_text(kinds.read_text("utf-8").replace(" = original:", " = 40:"), "utf-8")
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


def test_each_item_and_boon_matters_in_three_scenes(value):
    scenes = [block for block in declarations() if not block.startswith(("item ", "def "))]
    asked = {name: rf"\b{name} in inventory" for name in value("every(item)")}
    asked |= {name: rf"== {name}\b" for name in value("every(boon)")}
    # These are also asked about through a formula, or through what they give.
    asked["torch"] += "|has_light"
    asked["boon_sword"] = "sword in inventory"
    asked["boon_crow"] = "odd_crow in companions|_crow_with_her"
    for name in ("boon_fury", "boon_insight", "boon_occult"):
        asked[name] += "|_dreamed_of_her"
    counts = {
        name: sum(bool(re.search(pattern, scene)) for scene in scenes)
        for name, pattern in asked.items()
    }
    assert {name: count for name, count in counts.items() if count < 3} == {}


def test_each_ability_opens_an_option_in_three_encounters_and_each_encounter_has_one(value):
    encounters = [block for block in declarations() if block.startswith("encounter ")]
    opened = [" ".join(re.findall(r"powers\(\[(.*?)\]\)", block)) for block in encounters]
    assert all(opened)
    for name in value("every(ability)"):
        assert sum(name in powers for powers in opened) >= 3, name


def test_each_modifier_is_named_before_the_choice():
    """The obstacles name theirs in the question, which the story's own tests check."""
    rolls = 0
    for path in FOLDER.rglob("*.wyld"):
        text = path.read_text("utf-8")
        for roll in re.finditer(r'(?m)^ +(?:act|speak) \w+, .*"(.*)":$', text):
            asked = re.findall(r"(?m)^ +[*?] .*", text[: roll.start()])
            assert any(re.search(rf"[+-]\d,? for {roll[1]}", line) for line in asked), roll[0]
            rolls += 1
    assert rolls > 15


@pytest.mark.parametrize(
    "file",
    [
        "underbrush/hare",
        "meadows/chimera",
        "vale/yourself",
        "hills/farmers",
        "scytherun/otters",
        "caverns/spring",
    ],
)
def test_an_add_on_can_say_all_that_a_built_in_encounter_does(file, write, cli):
    text = (FOLDER / f"{file}.wyld").read_text("utf-8")
    encounter = re.search(r"(?m)^encounter (\w+)", text)[1]
    for name in re.findall(r"(?m)^\w+ (_\w+)", text):
        text = re.sub(rf"\b{name}\b", f"my{name}", text)
    text = re.sub(
        rf"(?<=encounter ){encounter}|(?<=place: ){encounter}|\b{encounter}(?=\._)", "copy", text
    )
    path = write(f"use lyretta\n{text}")
    assert "No faults found" in cli("lint", path).output
    played = cli("play", path, "--at", "copy", "--seed", 1, input="1\n" * 12)
    assert played.exit_code == 0, played.output
    assert re.search(r'(?m)^encounter copy "(.*?)"', text)[1] in played.output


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
