"""Both front ends follow one set of rules for dice as typed, undo and the journal."""

import tomllib
from pathlib import Path

import pytest

VECTORS = tomllib.loads(Path(__file__).with_name("vectors.toml").read_text("utf-8"))


def test_faces_are_taken_as_printed_and_as_typed(front):
    taken = [
        [typed, roll, front.do("faces", [typed, *roll])] for typed, roll, _ in VECTORS["faces"]
    ]
    assert taken == VECTORS["faces"]


@pytest.mark.parametrize("sitting", VECTORS["sitting"], ids=lambda sitting: sitting["name"])
def test_a_sitting(front, load, sitting):
    front.do("publish", load(VECTORS["story"]))
    front.do("begin", sitting.get("own_dice", False))
    for action in sitting["actions"]:
        front.do(*action.split(" ", 1))
    found = {key: front.do(key) for key in ("journal", "draft", "words")}
    found["journal"] = found["journal"].rstrip().split("\n\n")[2:]
    assert found == found | {"draft": ""} | {key: sitting[key] for key in found if key in sitting}
