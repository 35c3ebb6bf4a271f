import pytest


@pytest.mark.parametrize("name", ["bank", "the bank"])
def test_at_plays_one_thing_with_the_state_that_was_set(sit, name):
    player = sit("ferry", "restart", at=name, assignments=["gold = 7", "currents.strength = 2"])
    assert "The Ford" not in player.text
    assert "The End" in player.replies[1]
    assert player.status == "Purse 7  Crossings 0"
    assert str(player.questions[0].offers[0].odds) == "soaked 17%, dry 83%"


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["--at", "bonk"], 1, "Did you mean `bank`?"),
        (["--at", "again"], 1, "Did you mean `home`?"),
        (["--at", "gold"], 1, "no thing called `gold`"),
        (["--set", "glod = 2"], 1, "Did you mean `gold`?"),
        (["--set", 'gold = "two"'], 1, "needs a number"),
        (["--set", "gold = 1 / 0"], 1, "zero"),
        (["--set", "play bank"], 1, "not an assignment"),
        (["--set", ""], 1, "not an assignment"),
        (["--load", "nothing"], 1, "no save called"),
        (["--load", "x", "--seed", "1"], 2, "takes neither"),
    ],
)
def test_a_bad_start_names_its_cause(cli, ford, arguments, status, cause):
    result = cli("play", ford, *arguments)
    assert (result.exit_code, cause in result.stderr) == (status, True), result.output


def test_print_shows_any_expression_and_survives_a_bad_one(sit):
    player = sit("print [gold + 1, visits(bank)]", "p bank", "print 1 / 0", "p glod", at="bank")
    assert "[4, 1]" in player.replies[1]
    assert "\nbank" in player.replies[2]
    assert "zero" in player.replies[3]
    assert "Did you mean `gold`?" in player.replies[4]


def test_set_redraws_the_menu_and_can_be_undone(sit):
    player = sit("set gold = 1", "look", "undo", at="bank")
    assert [len(question.offers) for question in player.questions] == [3, 2, 2, 3]
    assert player.questions[1].text == "How do you cross?"
    assert "The water is very cold." in player.replies[2]


def test_dice_forces_the_next_roll_and_a_face_too_high_costs_nothing(sit):
    player = sit("dice x", "dice 9 9", "wade", "dice 2, 5", "wade", at="bank")
    assert "as in `dice 6 6`" in player.replies[1]
    assert "cannot show 9" in player.replies[3]
    assert "The dice show 2 and 5." in player.reply


def test_forced_dice_wait_through_a_restart_for_a_roll_that_comes_first(sit, write):
    story = write("scene pit:\n    let fall = d100\n    > You fall {fall} feet.")
    player = sit("dice 42", "restart", story=story, at="pit")
    assert "The End" not in player.replies[1]
    assert "You fall 42 feet." in player.reply


def test_why_explains_hidden_options_and_things_that_are_not_ready(sit, edit):
    edit("scene bank", 'scene toll "The Toll":\n    def ready = gold > 5\n\nscene bank')()
    player = sit("why", "set gold = 1", "why", "why the toll", "why bank", "why bnak", at="bank")
    assert "No option is hidden" in player.replies[1]
    assert "ford.wyld:38: Take the ferry\n  [pay 2 gold] cannot be afforded" in player.replies[3]
    assert "`toll` is not ready.\nford.wyld:26: gold > 5\n  gold is 1" in player.replies[4]
    assert "has no `ready`" in player.replies[5]
    assert "Did you mean `bank`?" in player.reply


class TestWatch:
    def test_an_edit_shows_the_new_words_at_the_same_place(self, sit, edit):
        player = sit("1 1", edit("*very* cold", "warm"), edit("Dive for", "Sink to"), watch=True)
        assert "The water is warm." in player.replies[2]
        assert player.labels[2] == "Sink to the bottom"
        assert player.status == "Purse 4  Crossings 1"

    def test_the_text_and_the_numbers_are_those_of_the_story_as_it_now_reads(self, sit, edit):
        more = edit("gold += 1", "> You find two.\n                gold += 2")
        player = sit("1", more, "undo", "redo", watch=True)
        for reply in (player.replies[2], player.reply):
            assert "You find two." in reply
            assert "Gold +2, now 5" in reply
        assert player.status == "Purse 5  Crossings 1"

    def test_dice_that_now_fall_otherwise_are_no_failure(self, sit, edit):
        player = sit("1 1", edit("pool(2, 6)", "pool(2, 3)"), watch=True)
        assert (player.status, player.labels[0]) == ("Purse 2  Crossings 1", "Wade across")

    def test_it_stops_where_an_option_is_gone_and_goes_on_when_that_is_back(self, sit, edit):
        hidden, shown = edit("* Wade", "* [if false] Wade"), edit("[if false] ", "")
        player = sit("2 1 1", hidden, shown, watch=True)
        assert "“Wade across” is no longer on offer here." in player.replies[2]
        assert player.questions[2].status[0].text == "Purse 1  Crossings 1"
        assert player.status == "Purse 2  Crossings 2"

    def test_a_new_question_is_not_answered_for_the_author(self, sit, edit):
        ready = edit("        ? [r", "        ? Ready?\n        * Yes\n        * No\n        ? [r")
        assert sit("1 1", ready, watch=True).labels == ["Yes", "No"]

    def test_a_fault_on_the_way_stops_it_at_the_question_before(self, sit, edit):
        broken, mended = edit("gold += 1", "gold += 1 / crossings"), edit(" / crossings", "")
        player = sit("1 1", broken, mended, watch=True)
        assert "zero" in player.replies[2]
        assert player.status == "Purse 4  Crossings 1"

    def test_what_an_author_set_is_set_again(self, sit, edit):
        lines = ("dice 6 6", "set gold += 10", "1", edit("gold += 1", "gold += 5"))
        assert "Gold +5, now 35" in sit(*lines, watch=True, assignments=["gold = 20"]).reply

    def test_new_words_show_even_then(self, sit, edit):
        player = sit("1 1", edit("gold += 1", "gold += 50"), edit("cold", "wet"), watch=True)
        assert "The water is very wet." in player.reply

    def test_what_an_edit_drops_is_told(self, sit, edit):
        edit("var crossings", "var spare = 1\nvar crossings")()
        player = sit("set spare = 2", edit("var spare = 1\n", ""), watch=True)
        assert "spare" in player.reply

    def test_a_broken_edit_is_shown_and_the_game_waits(self, sit, edit):
        player = sit("1 1", edit("gold -= 1", "glod -= 1"), "1", edit("glod", "gold"), watch=True)
        assert "ford.wyld:34:17" in player.replies[2]
        assert "waiting" in player.replies[3]
        assert (player.status, len(player.labels)) == ("Purse 4  Crossings 1", 3)

    def test_a_story_that_starts_broken_is_waited_for(self, sit, edit):
        edit("gold -= 1", "glod -= 1")()
        player = sit("1", edit("glod", "gold"), watch=True)
        assert "Did you mean `gold`?" in player.replies[0]
        assert "The Bank" in player.reply

    def test_a_fault_in_play_waits_to_be_mended(self, sit, edit):
        edit("gold += 1", "gold += 1 / crossings")()
        player = sit("wade", edit(" / crossings", ""), "wade", watch=True)
        assert "zero" in player.replies[1]
        assert player.status == "Purse 4  Crossings 1"

    def test_a_fault_in_the_status_panel_is_shown_once(self, sit, edit):
        player = sit(edit("Purse {gold}", "{1 / crossings}"), "wade", watch=True)
        assert player.text.count("unharmed") == 1
        assert player.status == "1  Crossings 1"

    def test_used_stories_and_new_files_are_watched(self, sit, edit, write):
        story = write('use "../ford.wyld"', "more/main.wyld")
        added = lambda: write("panel hat:\n    > Felt.", "more/hat.wyld")  # noqa: E731
        player = sit(edit("cold", "wet"), added, "hat", story=story, watch=True)
        assert "The water is very wet." in player.replies[1]
        assert "Felt." in player.reply

    def test_a_story_that_is_removed_is_waited_for(self, sit, ford):
        text = ford.read_text()
        player = sit("1", ford.unlink, lambda: ford.write_text(text), watch=True)
        assert "no such story" in player.replies[2]
        assert player.labels == ["Cross back", "Go home"]
