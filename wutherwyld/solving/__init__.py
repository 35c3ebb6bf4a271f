"""Exact chances, with the player's choices, and proof that a story has no dead end.

`reducing` cuts the story of a `question` down to what can steer play. `legs` runs it on an
`explorer`, from point to point, and `graph` joins those runs into positions. `plays` works back
from the ends, solving each cycle with `chains`. `sampling` estimates what the `budget` left
unwalked, with `habits` for its best play. A `solution` holds all that.

`answering` gives it as data: the `figures` of its `first_menu`, and its `faults`, each with a test
from a `replay` of its route. `text` puts that into words.

`deep_lint` is `lint --deep`, and `guide` serves the careful player.
"""

from wutherwyld.solving.answering import solve_scene, solve_story
from wutherwyld.solving.budget import POSITIONS

__all__ = ["POSITIONS", "solve_scene", "solve_story"]
