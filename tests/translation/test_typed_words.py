"""Words that are compared with what a player types are translated, so a riddle can be."""

import pytest

RIDDLE = """
    def is_right(guess: text) = @(guess, "echo")
    story tale:
        let typed = ask("What am I?", "No idea")
        if is_right(typed):
            > Open.
"""


@pytest.mark.parametrize("function", ["alike", "mentions"])
def test_the_answer_to_a_riddle_is_a_message(translated, function):
    tale = translated(RIDDLE.replace("@", function))
    assert sorted(tale.sources()) == ["No idea", "Open.", "What am I?", "echo"]
    tale.give({"echo": "résonance"})
    for typed, shown in ("RESONANCE", ["Open."]), ("echo", []):
        game = tale.load().start(0)
        game.answer(typed)
        assert [event.text for event in game.events] == shown


def test_a_riddle_may_keep_its_question_and_its_answers_in_fields(translated):
    tale = translated("""
        kind riddle:
            def question = ""
            def words: list of text = []
            let guess = ask(self.question, "")
            if any([mentions(guess, word) for word in self.words]):
                > Open.
        riddle hill:
            question: "What am I?"
            words: ["echo", "a voice"]
        story tale:
            play hill
    """)
    game = tale.give({"What am I?": "Qui suis-je ?", "a voice": "voix"}).load().start(0)
    assert game.text == "Qui suis-je ?"
    game.answer("Une VOIX,\npeut-être")
    assert game.text == "Open."


@pytest.mark.parametrize("function", ["alike", "mentions"])
def test_two_texts_of_the_story_that_are_compared_are_left_out(translated, function):
    story = RIDDLE.replace("@", function).replace("is_right(typed)", 'is_right("an echo")')
    assert sorted(translated(story).sources()) == ["No idea", "Open.", "What am I?"]
