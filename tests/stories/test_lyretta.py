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

# What an option or its question must say, if it can bring a lost ending.
WARNINGS = {
    "perished": r"end the journey|without fire will kill you",
    "broken": r"end the journey",
    "too_late": r"She dies",
    "given_in_exchange": r"you do not come home",
}

# The rules' own questions in the middle of an outcome, for which the option that began it answers.
IN_A_ROLL = r"You roll|Take the setback|Take an?(other)? (move|gift|cost)|changing in you|Your pack"

# What a label may promise, and the code that gives it.
PROMISES = {
    "gold": r"gold \+=",
    "food": r"supply \+=",
    "a clue": r"hear _|learn_trail",
    "truth_or_spirit": r"hear _",
    "power_or_spirit": r"advance ",
    "fewer men": r"hasks_men -=",
    "a lead": r"hear_rumour",
    "something useful": r"pocket ",
    "Spirit": r"spirit \+=",
    "friend": r"queue _(hillock_follows|magpie_gift)|_let_them_out",
}


@pytest.fixture(scope="module")
def hardy(tmp_path_factory):
    """The story with a heroine who outlives random choices, and so gets to hear things."""
    # A copy, because an add-on could not ask about the story's private names.
    copy = tmp_path_factory.mktemp("story") / "hardy"
    shutil.copytree(FOLDER, copy, ignore=shutil.ignore_patterns("tests"))
    costs = copy / "costs.wyld"
    text = re.sub("(health|spirit) = original:", r"\1 = 40:", costs.read_text("utf-8"))
    costs.write_text(text, "utf-8")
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


def test_no_option_ends_the_journey_without_saying_so():
    """Hunger is left out: the rules warn of that, and their tests hold them to it."""
    story, endings = wutherwyld.load(FOLDER), set()
    for seed in range(200):
        game, chooser, told, ending = story.start(seed=seed), random.Random(seed), "", None
        while not ending:
            choice = chooser.randrange(len(game.options))
            question = "".join(e.text for e in game.events[-1:] if e.kind == "question")
            if not re.search(IN_A_ROLL, question + game.options[0].label):
                told = ""
            told += question + game.options[choice].label + game.options[choice].price
            game.choose(choice)
            told += game.text * ("You go hungry" in game.text)
            # This ending goes on to ask what she says to her mother.
            ending = "given_in_exchange" if "Goods to the Value" in game.text else game.ending
        endings.add(ending)
        if ending in WARNINGS and "You go hungry" not in told:
            assert re.search(WARNINGS[ending], told), f"seed {seed}: {told}"
    assert endings >= set(WARNINGS)


def beneath(head, text):
    """Each line that matches `head`, and what is indented under it."""
    return [found[1:] for found in re.findall(rf"(?m)^(?=( *)({head})\n((?:\1 +.*\n)*))", text)]


def test_an_option_that_can_take_points_warns_of_as_many():
    warned = 0
    for label, block in beneath(r"\* .*", "\n".join(declarations()) + "\n"):
        for nested in beneath(r"\* .*", block):
            block = block.replace(nested[1], "")
        losses = [
            max(map(int, re.findall(rf"{points} -= (\d)", block)), default=0)
            for points in ("health", "spirit")
        ]
        if any(losses):
            assert label.endswith("{{danger({}, {})}}".format(*losses)), label
            warned += 1
    assert warned > 50


def test_a_tradeoff_gives_something_that_its_option_promised():
    source = "\n".join(declarations()) + "\n"
    procedures = {re.match(r"procedure (\w+)", h)[1]: b for h, b in beneath("procedure .*", source)}
    kept = 0
    for label, block in beneath(r"\* .*\((?:Fury|Insight|Occult).*: for .*", source):
        promised = re.search(r": for ([^;]*)", label)[1]
        for _, code in beneath("tradeoff:", block)[:1]:
            code += "".join(body for name, body in procedures.items() if f" {name}" in code)
            gifts = [gift for words, gift in PROMISES.items() if words in promised]
            assert any(re.search(gift, code) for gift in gifts), label
            kept += 1
    assert kept > 50
