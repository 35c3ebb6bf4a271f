"""Finds the blocks of a sliced routine that do the same, so that they tell no positions apart.

Two options that call one procedure, and then go on alike, are one position while it runs.
"""

from collections.abc import Sequence

from wutherwyld.compiled.story import Site
from wutherwyld.reducing.flow import Code
from wutherwyld.reducing.slicing import BOOKKEEPING


def twins(blocks: Sequence[Sequence[Code]], sites: Sequence[Site]) -> list[int]:
    """For each block, the first that does the same. It may be itself."""
    doing = [[each for each in block if each[0] not in BOOKKEEPING] for block in blocks]
    # A menu has no `anytime` options while a call under it is inside an `openly`.
    openly = {site["block"]: site.get("openly", 0) for site in sites}
    first: dict[tuple[str, int], int] = {}
    return [
        first.setdefault((repr(_past_jumps(doing, number)), openly.get(number, 0)), number)
        for number in range(len(blocks))
    ]


def _past_jumps(blocks: Sequence[Sequence[Code]], number: int) -> Sequence[Code]:
    passed = set()
    while number not in passed and blocks[number] and blocks[number][0][0] == "jump":
        passed.add(number)
        number = blocks[number][0][1]
    return blocks[number]
