"""Writes short formulas in place of their calls, which cost more than what they work out.

A formula so written counts no step, and a fault in it is blamed on its caller. That suits only a
game which is played again, in the story as it was, if it meets a fault.
"""

from collections.abc import Mapping, Sequence
from itertools import islice

from wutherwyld.reducing.flow import Code
from wutherwyld.reducing.slicing import BOOKKEEPING
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.symbols import Routine
from wutherwyld.search.instructions import walk

_MOST_INSTRUCTIONS, _MOST_LEVELS = 60, 3  # of one formula, with those that it calls
# What means the same in any routine. Of those, the first three have a place.
_PLACED = ("field", "arithmetic", "operation")
_PORTABLE = (*_PLACED, "constant", "local", "depth", "value", "tuple", "item", "not", "and", "or",
             "if", "compare", "between")  # fmt: skip
_OF_THE_STORY = {"thing", "member", "table", "cell"}  # other constants index the routine's body


class Inliner:
    def __init__(self, story: LinkedStory, blocks: Mapping[Routine, Sequence[Code]]) -> None:
        """`blocks` has the statements of each routine's blocks."""
        self._story, self._blocks = story, blocks
        self._formulas: dict[tuple[Routine, int], Code | None] = {}

    def blocks_of(self, routine: Routine) -> Sequence[list[Code]]:
        if formula := self._formula(routine):
            return [[("return", formula)]]
        return [self._inlined(block, _MOST_LEVELS) for block in self._blocks[routine]]

    def join(self, conditions: Sequence[Routine]) -> list[Routine]:
        """Make the first short condition stand for all the short ones. Gives those to be run."""
        short = [each for each in conditions if self._formula(each)]
        if short[1:]:
            self._formulas[short[0], _MOST_LEVELS] = "and", [*map(self._formula, short)]
        return [each for each in conditions if each not in short[1:]]

    def _inlined(self, code: Code, levels: int) -> Code:
        """Any instruction, or list of them."""
        if not isinstance(code, list | tuple) or _word(code) == "constant":
            return code
        match parts := [self._inlined(part, levels) for part in code]:
            case ("call", _, number, ("tuple", given)) if all(map(_is_plain, given)):
                routine = self._story.routines[number]
                if levels and (formula := self._formula(routine, levels)):
                    parameters = self._story.bodies[routine].compiled["blocks"][0]["locals"]
                    return _given(formula, dict(zip(parameters, given, strict=True)))
            # A list that is written out is short, so its steps need not be counted either.
            case ("operation", _, "new_list", [("tuple", _) as written]):
                return written
            case ("compare", _, "plain" | "symbol", _, ("operation", _, "charge_deeply", [items])):
                if items[0] in ("tuple", "constant"):
                    return [*parts[:-1], items]
        return parts

    def _formula(self, routine: Routine, levels: int = _MOST_LEVELS) -> Code | None:
        """All that a routine does, if that is short, calls nothing and could stand anywhere."""
        if (key := (routine, levels)) not in self._formulas:
            self._formulas[key] = None
            match [each for each in self._blocks[routine][0] if each[0] not in BOOKKEEPING]:
                case [("return", result)] if routine.role in ("def", "always"):
                    self._formulas[key] = _if_portable(self._inlined(result, levels - 1))
        return self._formulas[key]


def _word(code: Code) -> str | None:
    return code[0] if code and isinstance(code[0], str) else None


def _is_plain(value: Code) -> bool:
    return value[0] in ("local", "constant") or (value[0] == "value" and value[1][0] == "constant")


def _if_portable(formula: Code) -> Code | None:
    every = list(islice(walk(formula), _MOST_INSTRUCTIONS + 1))
    constants = [each[1] for each in every if each[0] == "constant"]
    fits = len(every) <= _MOST_INSTRUCTIONS and all(each[0] in _PORTABLE for each in every)
    return formula if fits and _is_of_the_story(constants) else None


def _is_of_the_story(constant: Code) -> bool:
    if isinstance(constant, list | tuple):
        return all(map(_is_of_the_story, constant))
    return not isinstance(constant, dict) or constant.keys() <= _OF_THE_STORY


def _given(code: Code, arguments: Mapping[int, Code]) -> Code:
    """With arguments for its parameters, and its caller's own place for each of its places."""
    if not isinstance(code, list | tuple) or (word := _word(code)) == "constant":
        return code
    if word == "local":
        return arguments[code[1]]
    parts = [_given(part, arguments) for part in code]
    return [word, 0, *parts[2:]] if word in _PLACED else parts
