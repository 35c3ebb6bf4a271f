import pytest

from wutherwyld.player.answers import matching, split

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
        ("s", []),
        ("行く", [4]),
        ("...", []),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_an_answer_is_a_number_or_the_closest_words(typed, found):
    assert matching(LABELS, typed) == found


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
    question = sit("save harbour").questions[-1]
    assert [question.picks(line) for line in ("fer", "the", "3 1", "look", "")] == [
        [1], [1, 2], [2], [], [],
    ]  # fmt: skip
    assert question.completions("fer") == ["Take the ferry"]
    assert question.completions("/in") == ["/inventory"]
    assert question.completions("help t") == ["help Tolls"]
    assert question.completions("restore h") == ["restore harbour"]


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

    def test_a_slash_or_one_letter_is_always_the_command(self, clash):
        assert "undo [N]" in clash("/help").reply
        assert "no inventory" in clash("i").reply
        assert len(clash("q", "1").questions) == len(clash("/quit", "1").questions) == 1
