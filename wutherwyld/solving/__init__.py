"""Exact chances, with the player's choices, and proof that a story has no dead end.

`reducing` cuts the story down to what can steer play. `legs` runs it on an `explorer`, from point
to point, and `graph` joins those runs into positions. `plays` works back from the ends, solving
each cycle with `chains`, and `sampling` estimates what the `budget` left unwalked. A `solution`
holds all that, and `answering` gives it as data.
"""

from wutherwyld.solving.answering import solve_scene, solve_story
from wutherwyld.solving.budget import POSITIONS

__all__ = ["POSITIONS", "solve_scene", "solve_story"]
