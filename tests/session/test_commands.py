import pytest

from wutherwyld.check.checker import check
from wutherwyld.project.bundled import STORIES, bundled_stories
from wutherwyld.project.files import Home
from wutherwyld.session.commands import available
from wutherwyld.session.text import text_of


@pytest.mark.parametrize(
    ("lines", "shown"),
    [
        (["look", "l", "/look", "LOOK"], "The water is very cold."),
        (["inventory", "i", "/i"], "One wet hat."),
        (["map", "m", "/Map"], "~~~ X ~~~"),
        (["help", "h", "?"], "Help on any lore. Tolls, Currents."),
        (["help tolls", "? TOL", "help ferryman"], "Tolls. The ferryman takes coin."),
        (["help undo", "help u"], "Take back a choice"),
        (["help curents"], "Did you mean Currents?"),
        (["/frobnicate", "/"], "There is no such command."),
        (["invetory"], "Did you mean the command inventory?"),
        (["seed"], "--seed 0"),
        (["undo", "u"], "nothing to undo"),
        (["undo all", "undo 0"], "a number of steps"),
        (["odds maybe"], "odds on, or odds off"),
        (["print gold", "set gold = 9", "dice 6 6"], "No option has those words"),
    ],
)
def test_commands_answer_and_leave_the_game_alone(sit, lines, shown):
    player = sit(*lines, "wade")
    for reply in player.replies[1:-2]:
        assert shown in reply
    assert player.reply == sit("wade").reply


def test_help_may_be_a_formula(sit, write):
    story = write("""
        var gold = 7
        scene purse "The Purse":
            def help = "It holds {gold}."
        story s:
            * On
    """)
    assert "The Purse. It holds 7." in sit("help purse", story=story).reply


def test_a_panel_hides_a_command_but_not_its_slash(sit, write):
    story = write("story s:\n    * On\npanel seed:\n    > An acorn.\npanel _x:\n    > Hidden.")
    player = sit("seed", "/seed", "/_x", story=story)
    assert "An acorn." in player.replies[1]
    assert "The seed is 0" in player.replies[2]
    assert "no such command" in player.replies[3]


def test_a_panel_has_its_first_letter_if_that_is_free(sit, write):
    names = ["status", "sheet", "spells", "lore", "bags", "board", "map"]
    story = write("story s:\n    * On" + "".join(f"\npanel {n}:\n    > The {n}." for n in names))
    player = sit("s", "b", "m", "l", "help", story=story)
    assert [reply.split()[-1] for reply in player.replies[1:4]] == ["sheet.", "bags.", "map."]
    assert "lore" not in player.replies[4]
    assert "status, sheet (s), spells, lore, bags (b), board, map (m)." in player.reply


def offers(question):
    return [(text_of(o.label), o.price, str(o.odds or "")) for o in question.offers]


def test_odds_and_prices_stand_beside_options_until_turned_off(sit):
    shown, hidden, again = sit("odds off", "odds on").questions
    assert offers(shown)[:2] == [
        ("Wade across", "", "soaked 50%, dry 50%"),
        ("Take the ferry", "2 Gold", ""),
    ]
    assert [offer.odds for offer in hidden.offers] == [None] * 3
    assert again.offers == shown.offers


def test_a_label_does_not_repeat_what_its_odds_are_of(sit, write):
    story = write("""
        enum luck: bad, good
        thing wit "Wit"
        procedure try(using: thing) -> luck:
            return good if d4 == 1 else bad
        story s:
            * Guess. (Wit)
                try wit
    """)
    shown, hidden = sit("odds off", story=story).questions
    assert offers(shown) == [("Guess.", "", "Wit: bad 75%, good 25%")]
    assert offers(hidden) == [("Guess. (Wit)", "", "")]


def test_odds_that_are_estimated_say_about(sit, write):
    story = write("""
        enum luck: bad, good
        procedure try -> luck:
            let total = 0
            while d6 > 2:
                total += 1
            return good if total > 2 else bad
        story s:
            * Go
                try
    """)
    assert "about" in str(sit(story=story).questions[0].offers[0].odds)


def test_undo_goes_back_any_number_of_steps_to_the_same_dice(sit):
    player = sit("1", "1", "1", "undo", "1", "undo 99", "1")
    assert player.replies[5] == player.replies[3]
    assert "Undone: 3 steps." in player.replies[6]
    assert player.replies[7] == player.replies[1]


def test_undo_takes_back_a_death_a_restart_and_a_restore(sit):
    assert sit("1 1", "dive", "undo").status == "Purse 4  Crossings 1"
    assert sit("1 1", "restart").status == "Purse 3  Crossings 0"
    assert sit("1 1", "restart", "undo").status == "Purse 4  Crossings 1"
    assert sit("save", "1 1", "restore").status == "Purse 3  Crossings 0"
    assert sit("save", "1 1", "restore", "undo").status == "Purse 4  Crossings 1"


def test_restart_keeps_a_given_seed_and_otherwise_draws_one(sit, monkeypatch):
    assert "seed 5." in sit("restart", seed=5).reply
    monkeypatch.setattr("wutherwyld.session.play.random_seed", iter([11, 12]).__next__)
    assert "seed 12." in sit("restart", seed=None).reply


class TestEndings:
    def test_an_ending_shows_the_summary_the_seed_and_the_ways_on(self, sit):
        player = sit("1 2", "1")
        for shown in ("You are home.", "You crossed 1 times.", "The seed was 0.", "1 of 2"):
            assert shown in player.replies[1]
        assert "undo, restart or quit" in player.questions[-1].text
        assert "The story is over" in player.reply

    def test_endings_found_last_between_sittings(self, sit):
        assert "Drowned (new)" in sit("dive").reply
        assert "(new)" not in sit("dive").reply
        assert "2 of 2\n  * Drowned\n  * Home Again (new)" in sit("1 2").reply

    def test_an_authors_game_finds_none(self, sit):
        sit("dive", at="bank")
        assert "1 of 2" in sit("1 2").reply

    @pytest.fixture
    def found(self, sit, saves_home):
        sit("1 2")
        return next(saves_home.rglob("endings.toml"))

    def test_format_1_opens_and_an_ending_since_removed_is_kept(self, sit, found):
        found.write_bytes(b'\xef\xbb\xbfformat = 1\r\nfound = ["ford.gone", "ford.home"]\r\n')
        assert "2 of 2\n  * Home Again\n  * Drowned (new)" in sit("dive").reply
        assert "ford.gone" in found.read_text()

    def test_a_renamed_ending_is_still_found(self, sit, found, edit):
        edit("end home", "end back")()
        edit("ending home", "renamed home to back\nending back")()
        assert "1 of 2\n  * Home Again\n" in sit("1 2").reply

    @pytest.mark.parametrize(
        ("text", "cause"),
        [("format = 2", "newer"), ("format = 1\nfound = [", "damaged"), ("", "damaged")],
    )
    def test_a_list_that_cannot_be_read_is_left_alone(self, sit, found, text, cause):
        found.write_text(text)
        assert cause in sit("dive").reply
        assert found.read_text() == text


def test_stories_lists_just_those_that_can_be_played(cli):
    rows = cli("stories").output.split("\n\n")[0].splitlines()
    listed = dict(row.split(None, 1) for row in rows)
    assert listed["lyretta"] == "Lyretta's Six Nights"
    for name in bundled_stories().keys() - listed.keys():
        assert check(Home(STORIES / name), tests=False).root.story is None


def test_the_manual_names_every_command():
    manual = (STORIES.parent / "docs/playing.md").read_text(encoding="utf-8")
    assert [name for name in available(authoring=True) if f"`{name}" not in manual] == []
