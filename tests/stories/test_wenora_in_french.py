"""If the first test fails, run `wutherwyld translate wenora fr`, and translate what is left."""

import random
import shutil
import subprocess
import sys

import pytest

import wutherwyld
from wutherwyld.project.files import locate


def test_it_is_whole_and_sound(cli, tmp_path):
    copy = shutil.copytree(locate("wenora").path, tmp_path / "copy")
    (report,) = cli("translate", copy, "fr").output.splitlines()
    done, _, total = report.split()[-5:-2]
    assert done == total
    assert int(total) > 300


@pytest.fixture
def stories():
    return wutherwyld.load("wenora"), wutherwyld.load("wenora", language="fr")


def test_the_same_seed_and_choices_give_the_same_game(stories):
    for seed in range(12):
        english, french = (story.start(seed) for story in stories)
        choices = random.Random(seed)
        while not english.over:
            assert english.options[0].label != french.options[0].label
            pick = choices.randrange(len(english.options))
            english.choose(pick)
            french.choose(pick)
            assert french._machine.dice == english._machine.dice
            assert digits(french) == digits(english)
        assert french.ending == english.ending


def digits(game):
    shown = " ".join(event.text for event in [*game.events, *game.panel("status")])
    return len(game.options), [character for character in shown if character.isdigit()]


def test_a_game_can_change_language_at_every_move(stories):
    steady, game, choices = stories[0].start(3), stories[0].start(3), random.Random(3)
    while not steady.over:
        game = choices.choice(stories).loads(game.dumps())
        assert game.notices == []
        pick = choices.randrange(len(steady.options))
        steady.choose(pick)
        game.choose(pick)
        assert digits(game) == digits(steady)
    assert game.ending == steady.ending


def test_it_is_played_with_french_commands_or_english_ones(cli):
    typed = "aller vers la mare\nannuler\n1\nundo\nregles\nboard\nchances non\naide sauver\n"
    shown = cli("play", "wenora", "--language", "fr", "--seed", 1, input=typed).output
    assert "Marit est à la Mare. Il lui reste 1 action." in shown
    assert shown.count("C’est annulé.") == 2
    assert "Objectifs. Prélevez" in shown
    assert "Navette M O  - Mousse" in shown
    assert "Les chances sont masquées." in shown
    assert "sauver [NOM]" in shown
    assert "par un modèle de langage" in shown
    assert "Seed 1." in cli("play", "wenora", "--seed", 1).output


def test_a_test_recorded_in_french_is_in_the_words_that_tests_run_in(cli):
    typed = "set marit.distress = 1\n1\nprint marit.node\ntest\n"
    options = ["--language", "fr", "--set", "communed = false"]
    shown = cli("play", "wenora", *options, input=typed).output
    assert 'choose "Move to the Moss."' in shown


def test_a_start_from_the_cache_imports_no_parser_and_no_gettext_library():
    script = (
        "import sys, wutherwyld, wutherwyld.cli.play\n"
        "print(wutherwyld.load('wenora', language='fr').title_page.language,"
        " {'lark', 'babel', 'polib'} & set(sys.modules))"
    )
    first, second = (subprocess.check_output([sys.executable, "-c", script]) for _ in range(2))
    assert b"lark" in first
    assert second.split() == [b"fr", b"set()"]
