"""An option's name keeps its count, and its `[once]` mark, through any edit."""

import pytest

from tests.runtime.saves.test_edited_forms import labels
from tests.runtime.saves.test_fitting import told

MENU = (
    "| while true:|  ? Well?|  * [as think] [once] Think.|   > A plan."
    "|  * [if picked(think) > 0] Act.|  * Wait."
)
STORIES = {
    "scene": f"play cell||scene cell:{MENU}",
    "procedure": f"cell||procedure cell:{MENU}",
    "copy": f"play cell[2]||scene cell copies 2:{MENU}",
}
stories = pytest.mark.parametrize("story", STORIES.values(), ids=STORIES)


@stories
def test_an_option_is_known_by_its_name_however_it_is_reworded(reopened, refitted, story):
    edited = story.replace("Think.|   > A plan.", "Ponder.").replace("Well?", "Well?|  * Sing.")
    replayed = reopened(story, ["Think"], edited)
    assert (replayed.notices, labels(replayed)) == ([], ["Sing.", "Act.", "Wait."])
    fitted = refitted(story, ["Think"], edited)
    assert (told(fitted), labels(fitted)) == ([], ["Sing.", "Act.", "Wait."])


@stories
def test_a_once_option_that_is_given_a_name_has_been_picked(reopened, refitted, story):
    before = story.replace("[as think] ", "").replace("picked(think)", "gold")
    assert labels(reopened(before, ["Think"], story)) == ["Act.", "Wait."]
    assert labels(refitted(before, ["Think"], story)) == ["Act.", "Wait."]
    assert labels(refitted(before, ["Wait"], story)) == ["Think.", "Wait."]


@stories
@pytest.mark.parametrize(
    ("changes", "lines"),
    [
        ({"think": "plan"}, "renamed cell.think to cell.plan"),
        ({"think": "plan"}, "renamed cell.think to cell.muse|renamed cell.muse to cell.plan"),
        ({"cell": "vault"}, "renamed cell to vault"),
        ({"cell": "vault"}, ""),
        (
            {"cell": "vault", "think": "plan"},
            "renamed cell to vault|renamed cell.think to vault.plan",
        ),
    ],
)
def test_a_count_follows_a_renaming(refitted, story, changes, lines):
    edited = story = story.replace("[once] ", "")
    for old, new in changes.items():
        edited = edited.replace(old, new)
    restored = refitted(story, ["Think"], f"{edited}|{lines}")
    assert (told(restored), labels(restored)) == ([], ["Think.", "Act.", "Wait."])


@stories
def test_only_a_count_that_held_something_is_missed(refitted, story):
    unnamed = story.replace("[as think] ", "").replace("picked(think)", "gold")
    assert told(refitted(story, ["Wait"], unnamed)) == []
    assert "think (picks)" in told(refitted(story, ["Think"], unnamed))[0]


def test_going_back_takes_back_a_pick_that_had_no_name(refitted):
    before = "play cell||scene cell:| * [once] Think.|  * Old.| * Wait."
    after = "play cell||scene cell:| * [once] [as think] Think.|  > Hm.| * Wait {picked(think)}."
    assert labels(refitted(before, ["Think"], after)) == ["Think.", "Wait 0."]
