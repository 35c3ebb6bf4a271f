"""Whatever is done but `delete`, every word that the player typed is in some journey."""

import os
import random

import pytest

from tests.journeys.test_vectors import VECTORS

EDITS = [("", ""), ("You rest.", "You nap."), ("pages += 1", "pages += 2"), ("d8", "d10")]
ACTIONS = ["move"] * 12 + ["undo"] * 5 + ["redo"] * 2 + ["note", "note", "restart", "reload"]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 6))))
def test_every_typed_word_is_still_in_some_journey(front, load, seed):
    chance, typed = random.Random(seed), set()
    stories = [load(VECTORS["story"].replace(*edit)) for edit in EDITS]
    front.do("publish", stories[0])
    front.do("begin", seed % 3 == 2)
    for number in range(150):
        action, what, asks = chance.choice(ACTIONS), None, front.do("asks")
        if asks == "dice" and action != "undo":
            action, what = "roll", ""
        elif action == "note" or (action, asks) == ("move", "text"):
            action, what = "note" if action == "note" else "answer", f"Word {number}."
        elif action == "move":
            action, what = "choose", chance.choice([1, 1, 2])
        if is_killed := chance.random() < 0.06:
            front.do("kill", chance.randrange(4))
        if action == "reload":
            front.do("publish", chance.choice(stories))
        front.do(action, what)
        if is_killed:
            front.do("reload")
        elif action in ("note", "answer"):
            typed.add(what)
        if is_killed or number % 10 == 9:
            assert typed <= {word for words in front.do("words") for word in words}, number
    assert len(typed) > 15
