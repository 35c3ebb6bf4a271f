"""Gives a routine's body other code."""

import copy
from collections.abc import Sequence

from wutherwyld.compiled.story import BlockCode
from wutherwyld.reducing.flow import Code
from wutherwyld.reducing.liveness import blocks_named
from wutherwyld.reducing.sliced_values import NONE
from wutherwyld.runtime.bodies import Body
from wutherwyld.search.instructions import statements_in


def with_blocks(body: Body, blocks: Sequence[list[Code]], added: Sequence[list[int]] = ()) -> Body:
    """A copy that shares the original's options, sites and any lines that it has made.

    `added` has the locals of each block that is new.
    """
    given = [*(block["locals"] for block in body.compiled["blocks"]), *added]
    written: list[BlockCode] = [
        {"locals": names, "statements": _unset(code, names, given) + code}
        for names, code in zip(given, blocks, strict=True)
    ]
    other = copy.copy(body)
    other.compiled = {**body.compiled, "blocks": written}
    return other


def _unset(code: list[Code], names: Sequence[int], given: Sequence[Sequence[int]]) -> list[Code]:
    """Sets each local that a block hands on, since slicing may have dropped what did."""
    handed = {name for block in blocks_named(code) for name in given[block]}
    handed.update(name for each in statements_in(code) if each[0] == "offer" for name in each[4])
    return [("set", name, NONE) for name in sorted(handed.difference(names))]
