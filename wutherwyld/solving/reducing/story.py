"""A story rebuilt from its sliced routines, with what tells its positions apart."""

import copy
import dataclasses
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from wutherwyld.compiled.story import BlockCode
from wutherwyld.runtime.bodies import Body, Line, Probe
from wutherwyld.runtime.frames import Block
from wutherwyld.runtime.linked_story import Function, LinkedStory
from wutherwyld.runtime.python.building import build
from wutherwyld.runtime.symbols import Cell, Lookup, Routine, Thing
from wutherwyld.search.instructions import walk
from wutherwyld.solving.reducing.answers import Answers
from wutherwyld.solving.reducing.flow import Code, Flow
from wutherwyld.solving.reducing.liveness import blocks_named, live_locals
from wutherwyld.solving.reducing.pauses import with_pauses
from wutherwyld.solving.reducing.sliced_values import COUNTED, NONE
from wutherwyld.solving.reducing.slicing import Slicer
from wutherwyld.solving.reducing.uses import Need, Simplifier, Use, simplifier


class Inputs(NamedTuple):
    """What a block, and all that follows it in its routine, may read of what it is given."""

    locals: list[tuple[int, Simplifier | None]]  # each by its place among the block's
    result: bool


class WholeStory:
    """A story as it stands, in which every value counts."""

    def __init__(self, story: LinkedStory) -> None:
        self.story = story.rebuilt(traced=True)
        self.written = self.announced = set(story.cells)
        self.answers = Answers()
        self.inputs: dict[Block, Inputs] = {}
        # The first block of a routine that cannot wait, once it is split as if it could.
        self.in_steps: Mapping[Routine, Function] = {}

    def use_of(self, key: Cell | Thing) -> Use:
        """Of a cell's value, or of a thing's visits."""
        return Need.WHOLE

    def counts_items(self, cell: Cell) -> bool:
        """Whether it matters how often a list holds an item, and not only if it does."""
        return True


class ReducedStory(WholeStory):
    def __init__(
        self, flow: Flow, wanted: Mapping[Cell | Routine, Use], traced: Collection[Line]
    ) -> None:
        """See `Slicer` for `wanted` and `traced`."""
        super().__init__(flow.story)
        self._slicer = Slicer(flow, wanted, traced)
        self.written, self.announced = flow.written, self._slicer.announced
        self.answers = self._slicer.answers
        self.story.build = self._build
        self._simplifiers = Lookup[Use, Simplifier | None](simplifier)
        self.in_steps = Lookup[Routine, Function](
            lambda routine: self._split(self.story.bodies[routine])[0]
        )

    def use_of(self, key: Cell | Thing) -> Use:
        return self._slicer.use_of(key)

    def counts_items(self, cell: Cell) -> bool:
        return bool(self._slicer.work.read((cell, COUNTED)))

    def _build(self, _: LinkedStory, code: Body | Probe) -> list[Function]:
        assert isinstance(code, Body)
        if code.routine.may_wait:
            return self._split(code)
        (block,), (statements,) = code.compiled["blocks"], self._slicer.blocks[code.routine]
        return build(self.story, _with_blocks(code, [{**block, "statements": statements}]))

    def _split(self, body: Body) -> list[Function]:
        routine, original = body.routine, body.compiled["blocks"]
        statements = with_pauses(self._slicer.blocks[routine])
        live = live_locals(statements, body.compiled.get("options", ()))
        given = [block["locals"] for block in original] + [*map(sorted, live[len(original) :])]
        blocks: list[BlockCode] = [
            {"locals": names, "statements": _unset(code, names, given) + code}
            for names, code in zip(given, statements, strict=True)
        ]
        split = _with_blocks(body, blocks)
        split.routine = dataclasses.replace(routine, declared={"family": 0, **routine.declared})
        functions = build(self.story, split)
        for function, names, read, code in zip(functions, given, live, statements, strict=True):
            kept = [
                (place, self._simplifiers[self._slicer.use_of((routine, name))])
                for place, name in enumerate(names)
                if name in read
            ]
            self.inputs[function] = Inputs(kept, any(each[0] == "result" for each in walk(code)))
        return functions


def _with_blocks(body: Body, blocks: list[BlockCode]) -> Body:
    """A copy that shares the original's options, sites and any lines that it has made."""
    other = copy.copy(body)
    other.compiled = {**body.compiled, "blocks": blocks}
    return other


def _unset(code: list[Code], names: Sequence[int], given: Sequence[Sequence[int]]) -> list[Code]:
    """Sets each local that a block hands on, since slicing may have dropped what did."""
    handed = {name for block in blocks_named(code) for name in given[block]}
    handed.update(name for each in walk(code) if each[0] == "offer" for name in each[4])
    return [("set", name, NONE) for name in sorted(handed.difference(names))]
