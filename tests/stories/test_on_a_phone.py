"""The bundled games and the templates, for a player with no keyboard, or with real dice."""

import random
import re

import pytest

import wutherwyld
from wutherwyld.authoring.new import TEMPLATES, create

BOARD_GAMES = ["fearsome_wilderness", "forest_of_radgost", "wenora", "wilderness_exploration"]
# What the page fits into 360 pixels. `tests/web/page` measures the boards in a browser.
COLUMNS = 42


def positions(story, moves, own_dice=False):
    """Each question and each roll of a few random games."""
    for seed in range(3):
        game, choices = story.start(seed, own_dice=own_dice), random.Random(seed)
        for _ in range(moves):
            yield game
            if game.over:
                break
            if game.wants_dice:
                game.roll()
            elif game.options:
                game.choose(choices.randrange(len(game.options)))
            else:
                game.answer("")


@pytest.mark.parametrize("name", BOARD_GAMES)
def test_every_drawing_is_narrow_and_no_text_names_a_key(name):
    story = wutherwyld.load(name)
    for game in positions(story, 25):
        events = [*game.events]
        for panel in set(game.panels) - {"status", "summary"}:
            events += game.panel(panel)
        drawn = [event.text.rstrip() for event in events if event.kind == "line"]
        assert [line for line in drawn if len(line) > COLUMNS] == []
        texts = [event.text for event in events] + [topic.text for topic in game.topics]
        assert [text for text in texts if re.search(r"\b(Enter|[Tt]ype|on one line)\b", text)] == []


@pytest.mark.parametrize(
    "name", ["lyretta", *BOARD_GAMES[1:], *sorted(set(TEMPLATES) - {"addition", "simple"})]
)
def test_every_roll_says_what_it_is_for(tmp_path, name):
    if name in TEMPLATES:
        create(str(tmp_path / name), name)
    story = wutherwyld.load(tmp_path / name if name in TEMPLATES else name)
    purposes = {game.wants_dice_for for game in positions(story, 150, True) if game.wants_dice}
    assert purposes
    assert "" not in purposes


def test_dice_with_pictures_are_not_drawn_and_the_line_before_says_whose_they_are():
    rolls = 0
    for game in positions(wutherwyld.load("fearsome_wilderness"), 150, own_dice=True):
        assert game.rolls == []
        if game.wants_dice:
            rolls += 1
            assert re.search(r"^[\w -]+ throws |thrown for the Well", game.events[-1].text)
            assert re.match("1 = (axe|bone)  2 = ", game.panel("status")[0].text)
    assert rolls > 100
