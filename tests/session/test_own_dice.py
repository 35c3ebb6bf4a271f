import pytest


def test_typed_faces_are_the_roll_and_the_story_so_far_comes_first(sit):
    player = sit("wade", "2, 5", own_dice=True)
    assert "You step in." in player.replies[1]
    assert "Roll 2d6" in player.questions[1].text
    assert "You step in." not in player.reply
    assert "The dice show 2 and 5." in player.reply


@pytest.mark.parametrize("bad", ["7 1", "0 1", "-1 2", "3", "1 2 3", "a b", "1.5 2", "² ²"])
def test_a_bad_face_is_asked_again(sit, bad):
    player = sit("wade", bad, "4 4", own_dice=True)
    assert "Type 2 numbers from 1 to 6." in player.replies[2]
    assert "The dice show 4 and 4." in player.reply


def test_an_empty_line_leaves_the_roll_to_the_seed(sit):
    assert "The dice show 6 and 3." in sit("wade", "", own_dice=True).reply


def test_undo_takes_back_the_choice_before_or_after_the_roll(sit):
    for lines in (["wade", "undo"], ["wade", "1 1", "undo"]):
        player = sit(*lines, "wade", "6 6", own_dice=True)
        assert player.status == "Purse 4  Crossings 1"


def test_panels_work_with_the_dice_in_hand_and_saving_waits(sit):
    player = sit("wade", "i", "save", "1 1", "save", "1", "restore", "1 1", "5 5", own_dice=True)
    assert "One wet hat." in player.replies[2]
    assert "finish this roll first" in player.replies[3]
    assert player.status == "Purse 3  Crossings 2"


def test_a_roll_before_the_first_question_is_asked_too(sit, write):
    story = write("story s:\n    let face = d20\n    > It is {face}.\n    * On")
    player = sit("undo", "17", story=story, own_dice=True)
    assert "finish this roll first" in player.replies[1]
    assert "It is 17." in player.reply


def test_the_player_is_told_what_the_dice_are_for(sit, write):
    story = write('story s:\n    let face = openly(d20, "Paul\'s *throw*")\n    * On')
    assert sit(story=story, own_dice=True).questions[0].text.startswith("Paul's throw: Roll 1d20")


def test_fudge_dice_take_their_signs_or_their_values(sit, write):
    story = write("story s:\n    let total = 4dF\n    > It is {total}.")
    player = sit("1 2 3 3", "+ 1 0 −", story=story, own_dice=True)
    assert "Type +, 0 or -" in player.replies[1]
    assert "Roll 4dF." in player.reply
    assert "It is 1." in player.reply


def test_a_journey_left_at_a_roll_goes_on_from_it_unless_that_was_taken_back(journey, write):
    story = write("story s:\n    * Jump\n    let fall = [d6, d8]\n    > You fall {fall}.\n    * On")
    journey("jump", "5", story=story, own_dice=True)
    assert "Roll 1d8" in journey("", "undo", story=story).questions[1].text
    assert journey("", story=story).labels == ["Jump"]
    journey("", "jump", "4", story=story, own_dice=True)
    assert "You fall 4 and 7." in journey("", "7", story=story).reply


def test_a_purpose_with_a_colon_gets_no_second(sit, write):
    story = write('story s:\n    let face = openly(d6, "Turn: 1 is left")\n    * On')
    assert sit(story=story, own_dice=True).questions[0].text.startswith("Turn: 1 is left. Roll")
