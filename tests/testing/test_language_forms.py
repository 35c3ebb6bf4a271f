"""`goto`, `ask`, locked options, tables, dice and pictures, in every tool that plays a story."""

import json
import re

import pytest

from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.testing.writer import Writer

HOUSE = """
    var name = ""
    var key = false
    var gold "Gold" = 0
    def prospects = gold + (5 if key else 0)
    table loot: d6 * 10 + d6 of int
        11..36: 1
        41..66: 5
    ending out:
        won: true
    ending trapped
    story house:
        picture "door.svg", "A door"
        name = ask("Who goes there?", "Ash")
        play hall
    scene hall:
        * Go to the yard.
            goto yard
        * [needs key, "a key"] Unlock the door.
            gold += 4d6kh3 + 4dF
            end out
        * Go down the cellar steps.
            end trapped
    scene yard:
        * [once] Lift the mat.
            key = true
            gold += roll(loot)
            goto hall
        * Go in.
            goto hall
"""


@pytest.fixture
def house(write):
    write("<svg xmlns='http://www.w3.org/2000/svg'/>", "house/door.svg")
    return lambda more="", story=HOUSE: write(story + more, "house/main.wyld")


def test_random_games_reach_everything(cli, house):
    lines = cli("test", house(), "--coverage").output.splitlines()
    assert [line.split()[-2:] for line in (lines[1], lines[3])] == [["5", "100%"]] * 2
    assert lines[-1].endswith("no faults in 200 random games")


def test_an_option_that_stays_locked_is_not_reached(cli, house):
    path = house(story=HOUSE.replace("key = true", "key = false"))
    assert '* [needs key, "a key"] Unlock the door.' in cli("test", path, "--coverage").output


def test_a_fault_is_shrunk_across_gotos_and_an_ask(cli, house):
    output = cli("test", house("    always not key\n")).output
    assert 'picture "door.svg", "A door"' in output
    (block,) = re.findall(r"^test .*:\n((?:    .*\n)+)", output, re.MULTILINE)
    assert [line.strip() for line in block.splitlines()] == [
        "play house",
        'answer ""',
        'choose "Go to the yard."',
        'if offered("Lift the mat."):',
        'choose "Lift the mat."',
    ]


def test_choosing_a_locked_option_fails_with_its_reason(cli, house):
    path = house('    test "t":\n        play hall\n        choose "Unlock"\n')
    assert "Unlock the door. (locked: a key)" in cli("test", path, "--runs", 0).output


def test_a_playthrough_records_pictures_answers_and_locks(cli, house, write):
    test = write('test "t":\n    play house\n    answer "Bo"\n', "house/playthroughs/p.wyld")
    cli("test", house(), "--update")
    assert test.with_suffix(".txt").read_text("utf-8").splitlines()[1:-1] == [
        'picture "door.svg", "A door"',
        "? Who goes there?",
        "  - Ash",
        "* Bo",
        "  - Go to the yard.",
        "  - Unlock the door. (locked: a key)",
        "  - Go down the cellar steps.",
    ]


@pytest.mark.parametrize("prospects", ["prospects", "unused"])
def test_the_careful_player_fetches_the_key(cli, house, prospects):
    path = house(story=HOUSE.replace("prospects", prospects))
    result = cli("simulate", path, "--player", "careful", "--runs", 4, "--format", "json")
    figures = json.loads(result.output)
    assert figures["win_rate"] == 1
    options = {option["label"]: option for option in figures["options"]}
    assert (options["Unlock the door."]["taken"], len(options)) == (4, 5)


@pytest.mark.parametrize(
    "typed", ['{gold} *a* **b** \\n "q" \\', "a  b # c", "Łódź 她 🎲", "${x}} >> ||", "x" * 10_000],
    ids=range(5),
)  # fmt: skip
def test_typed_text_stays_text_in_a_written_test(load, typed):
    story = load('var name = ""\nstory s:\n    name = ask("Who?", "Ash")\n    > Hello, {name}.\n')
    game, writer = story.start(0), Writer(story)
    game.answer(typed)
    writer.play()
    writer.answer(typed)
    writer.expect_state(game._machine)
    assert writer.why_not_reaching(game._machine) == ""


def test_an_answer_that_the_output_cannot_hold_is_refused(load):
    with pytest.raises(ChoiceError, match="record FILE"):
        Writer(load("story s:\n    > Hello.\n"), "cp1252").answer("Łódź")
