import pytest

DIARY = """
    var name = ""
    story diary "The Diary":
        author: "A. Writer"
        blurb: "It is wet."
        name = ask("What are you called?", "Ash")
        while true:
            > **Dawn.** {name} wakes.
            ? What now?
            * Write.
                let entry = ask("What did you see?", "")
                let luck = d6
            * Stop.
                break
"""
AWKWARD = r'{name} *a* **b** \n "c" <i> # d'


@pytest.fixture
def diary(write, sit):
    story = write(DIARY, "diary.wyld")

    def diary(*lines, **settings):
        return sit(*lines, story=story, **settings)

    diary.story = story
    return diary


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("Ada", "Ada"),
        ("", "Ash"),
        ("quit", "quit"),
        ("1, 2", "1, 2"),
        ("//x", "/x"),
        (AWKWARD,) * 2,
    ],
)
def test_a_line_is_the_players_own_words(diary, typed, name):
    player = diary(typed)
    assert (player.questions[0].default, player.questions[0].offers) == ("Ash", ())
    assert f">> {name}\n" in player.reply
    assert f"Dawn. {name} wakes." in player.reply


def test_the_title_page_comes_first(diary):
    assert diary().text.startswith("The Diary, by A. Writer.\nIt is wet.\nSeed 0. Type /help")


def test_commands_need_their_slash_and_undo_asks_again(diary):
    player = diary("/seed", "Ada", "undo", "/look", "Bo")
    assert "The seed is 0" in player.replies[1]
    assert "Bo wakes" in player.reply
    session = diary().session
    assert (session.completions("lo"), session.completions("/lo")) == ([], ["/look"])


def test_an_answer_that_is_too_long_is_asked_for_again(diary):
    player = diary("x" * 10_001, "Ada")
    assert "The most is 10,000" in player.replies[1]
    assert len(player.replies[1]) < 400
    assert "Ada wakes" in player.reply


def test_answers_typed_ahead_stop_at_a_question_for_text(diary):
    player = diary("Ada", "1 1")
    assert "wants your own words" in player.reply
    assert player.questions[-1].text == "What did you see?"


def test_an_answer_may_lead_to_the_players_own_dice(diary):
    player = diary("Ada", "1", "A crow.", "undo", "A rook.", "4", own_dice=True)
    assert player.questions[3].text.startswith("Roll 1d6")
    assert player.labels == ["Write.", "Stop."]


def test_a_question_that_was_passed_is_left_out_of_the_journal(diary, tmp_path):
    diary("", "write", "", "transcript t")
    text = (tmp_path / "t.md").read_text(encoding="utf-8")
    assert "*What are you called?*\n\nAsh\n" in text
    assert "What did you see?" not in text


def test_typed_words_stay_text_through_a_save_in_the_journal_and_a_record(diary, passes, tmp_path):
    diary(AWKWARD, "write", "/save")
    player = diary("I saw a crow.", "note Why?", "transcript t", "record", load="quick", seed=None)
    assert 'answer "I saw a crow."' in passes(player.reply, diary.story)
    escaped = r'{name} \*a\* \*\*b\*\* \\n "c" \<i\> \# d'
    assert (tmp_path / "t.md").read_text(encoding="utf-8").split("\n\n") == [
        "# The Diary",
        "A story by A. Writer. Seed 0.",
        "*What are you called?*",
        escaped,
        f"**Dawn.** {escaped} wakes.",
        "What now?",
        "**› Write.**",
        "*What did you see?*",
        "I saw a crow.",
        f"**Dawn.** {escaped} wakes.",
        "Note: Why?\n",
    ]


def test_paragraphs_stay_apart_in_prose_in_a_save_and_in_a_test(diary, passes):
    player = diary("Ada,\n\nonce Ash", "save", "restore", "record")
    assert ">> Ada,\n\n>> once Ash\n\nDawn. Ada,\n\nonce Ash wakes." in player.replies[1]
    assert "Dawn. Ada,\n\nonce Ash wakes." in player.replies[3]
    assert 'answer "Ada,", "once Ash"' in passes(player.reply, diary.story)


@pytest.mark.parametrize(("typed", "last"), [("Two\\ \n", "Two\\"), ("Two\\\n", "Two")])
def test_in_a_pipe_a_backslash_leads_to_another_paragraph(cli, diary, typed, last):
    output = cli("play", diary.story, input=f"One\\\r\n{typed}").output
    assert f"Dawn. One\n\n{last} wakes." in output


def test_a_status_and_a_label_run_paragraphs_on(cli, write):
    story = 'var x = ""\nstory s:\n  x = ask("X?", "")\n  * Keep {x}\npanel status:\n  | Is {x}'
    assert "Is a b\n\n  1. Keep a b\n" in cli("play", write(story), input="a\\\nb\n").output
