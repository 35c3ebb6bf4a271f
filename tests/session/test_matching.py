import pytest

from wutherwyld.session.matching import matching, split

LABELS = ["Engage", "Disengage, slowly", "Eat the café's bread", "Eat", "森へ行く", "Pay 2 coins"]


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("2", [1]),
        ("2.", [1]),
        ("٢", [1]),
        ("0", []),
        ("7", []),
        ("-1", []),
        ("²", []),
        ("9" * 5000, []),
        ("ENGAGE", [0]),
        ("eat", [3]),
        ("e", [0, 2, 3]),
        ("cafes", [2]),
        ("bread eat", [2]),
        ("slow", [1]),
        ("read", []),
        ("s", [1]),
        ("z", []),
        ("行く", [4]),
        ("...", []),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_an_answer_is_a_number_or_the_closest_words(typed, found):
    assert matching(LABELS, typed) == found


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        ("lodz", "Weź łódź"),
        ("łodz", "Weź łódź"),
        ("mededovic", "Ask Međedović"),
        ("aesir", "Call the Æsir"),
        ("tromso", "Sail to Tromsø"),
        ("hawaii", "Fly to Hawaiʻi"),
        ("oda`s", "Take Odaʼs hand"),
        ("d'or", "Spend a louis d´or"),
        ("مرحبا", "قل مَرْحَبًا"),
        ("שלום", "שָׁלוֹם"),
        ("αρχη", "Ἀρχή"),
        ("lodka", "Лодка"),
        ("w", "Go west."),
    ],
)
def test_words_match_in_any_script_and_with_any_marks(typed, label):
    assert matching(["Examine", label], typed) == [1]


def test_words_that_are_only_romanised_alike_do_not_match():
    assert matching(["是", "Examine"], "事") == []


def test_a_label_that_is_a_number_is_not_mistaken_for_a_place(sit, write):
    story = write("story s:\n    * [for n in [2, 3, 10]] {n}\n        > Bet {n}.")
    player = sit("3", story=story)
    assert 'Type 3. with its stop for "10", or "3" in quotes' in player.reply
    assert [offer.key for offer in player.questions[0].offers] == ["1", "2.", "3."]
    for typed, bet in [("3.", 10), ('"3"', 3), ("10", 10), ("1", 2)]:
        assert f"Bet {bet}." in sit(typed, story=story).reply


@pytest.mark.parametrize(
    ("line", "answers"),
    [
        ("1 3 4", ["1", "3", "4"]),
        ("1,3, 4", ["1", "3", "4"]),
        ("eat, 1 2, pay 2", ["eat", "1", "2", "pay 2"]),
        ("disengage, slow", ["disengage, slow"]),
        ("disengage, eat", ["disengage", "eat"]),
        ("eat, the", ["eat", "the"]),
    ],
)
def test_commas_part_answers_unless_they_are_a_labels_own(line, answers):
    assert split(LABELS, line) == answers


@pytest.mark.parametrize("wrong", ["9", "swim", "the", "", "/wade", "\x1b[2J", ","])
def test_a_wrong_answer_gets_a_hint_and_costs_nothing(sit, wrong):
    player = sit(wrong, "wade")
    assert "Type" in player.replies[1] or "could be 2 or 3" in player.replies[1]
    assert "\x1b" not in player.text
    assert player.reply == sit("wade").reply


def test_enter_answers_only_a_routine_question(sit):
    player = sit("", "ferry", "")
    assert "yours to decide" in player.replies[1]
    assert "> Cross back" in player.reply


@pytest.mark.parametrize("line", ["1 1 2", "wade, back, ferry", "wade, 1 2"])
def test_several_answers_go_to_the_next_questions_in_turn(sit, line):
    assert sit(line).status == "Purse 2  Crossings 2"


def test_several_answers_stop_at_one_that_does_not_fit(sit):
    player = sit("1 9 1")
    assert "The rest of the line was dropped" in player.reply
    assert player.labels == ["Cross back", "Go home"]


def test_answers_left_over_at_an_ending_are_dropped(sit):
    assert "The story is over. The rest" in sit("3 1").reply


def test_a_rethrow_takes_one_line(sit, write):
    story = write("""
        story throw:
            let hand = ["axe", "axe", "skull"]
            let lifted: list of int = []
            while true:
                ? Which dice?
                * Throw again: {[hand[i] for i in lifted]}
                    break
                * [for i in 1..3] {"put back " if i in lifted else ""}{hand[i]}
                    lifted += i
            > Thrown: {lifted}.
    """)
    reply = sit("axe, skull, axe, throw", story=story).reply
    assert "Thrown: 1, 3 and 2." in reply
    assert reply.count("Which dice?") == 1


def test_what_is_being_typed_marks_its_option_and_can_be_completed(sit):
    session = sit("save harbour").session
    assert [session.picks(line) for line in ("fer", "the", "3 1", "look", "")] == [
        [1], [1, 2], [2], [], [],
    ]  # fmt: skip
    assert session.completions("fer") == ["Take the ferry"]
    assert session.completions("/in") == ["/inventory"]
    assert session.completions("help t") == ["help Tolls"]
    assert session.completions("restore h") == ["restore harbour"]


class TestAWordThatIsBothCommandAndOption:
    @pytest.fixture
    def clash(self, sit, write):
        story = write("""
            story clash:
                * Look under the bed
                * Restore Health
                * Quit the field
                * Help
                * I will not
                * Save the child
                ? Picked.
                * On
        """)
        return lambda *lines: sit(*lines, story=story)

    @pytest.mark.parametrize(
        "line", ["look under", "restore health", "restore hea", "quit the", "help", "i will"]
    )
    def test_a_whole_label_or_its_first_words_is_the_option(self, clash, line):
        assert clash(line).labels == ["On"]

    @pytest.mark.parametrize(("line", "number"), [("look", 1), ("save child", 6)])
    def test_a_harmless_command_runs_and_points_to_the_option(self, clash, line, number):
        player = clash(line)
        assert f'", type {number}.' in player.reply
        assert len(player.labels) == 6

    @pytest.mark.parametrize(("line", "number"), [("quit", 3), ("restore", 2)])
    def test_a_drastic_command_asks_which_was_meant(self, clash, line, number):
        player = clash(line, "1")
        assert f"Type {number}, or /{line}." in player.replies[1]
        assert player.labels == ["On"]

    @pytest.mark.parametrize("line", ["restore health", "undo the knot", "help the child"])
    def test_a_command_that_fails_says_that_the_option_has_gone(self, clash, line):
        assert "No option on offer has those words" in clash("1", line).reply
        assert "No option" not in clash("1", f"/{line}").reply

    @pytest.mark.parametrize(
        ("line", "reply"),
        [
            ("note time", 'in your journal.\nIf you meant "Read the note on time", type 1.'),
            ("delete quick", "Type 2, or /delete quick."),
            ("delete the", "Picked."),
            ("d", "Dear diary."),
        ],
    )
    def test_every_command_and_panel_follows_the_one_rule(self, sit, write, line, reply):
        story = write("""
            story s:
                * Read the note on time
                * Delete the quick fox
                > Picked.
            panel diary:
                > Dear diary.
        """)
        assert reply in sit(line, story=story).reply
        assert "Picked." not in sit(f"/{line}", story=story).reply

    def test_a_slash_or_one_letter_is_always_the_command(self, clash):
        assert "undo [N]" in clash("/help").reply
        assert "no inventory" in clash("i").reply
        assert len(clash("q", "1").questions) == len(clash("/quit", "1").questions) == 1


@pytest.mark.parametrize(
    ("typed", "found"),
    [("1,000", [1]), ("1000", [1]), ("1 000", [1]), ("2,500", [2]), ("3,000", [3])],
)
def test_a_number_in_thousands_is_one_answer(typed, found):
    labels = ["500", "1,000", "2500", "Bet 3,000 crowns"]
    assert split(labels, typed) == [typed]
    assert split(["1", "100"], "1 100") == split(["1", "100"], "1,100") == ["1", "100"]
    assert matching(labels, typed) == found
