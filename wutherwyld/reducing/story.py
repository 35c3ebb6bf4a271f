"""A story rebuilt from its sliced routines, with what tells its positions apart."""

import dataclasses
from collections.abc import Collection, Mapping
from itertools import count
from typing import NamedTuple

from wutherwyld.reducing.answers import Answers
from wutherwyld.reducing.bodies import with_blocks
from wutherwyld.reducing.flow import Flow
from wutherwyld.reducing.liveness import live_locals
from wutherwyld.reducing.pauses import with_pauses
from wutherwyld.reducing.sliced_values import COUNTED
from wutherwyld.reducing.slicing import Slicer
from wutherwyld.reducing.twins import twins
from wutherwyld.reducing.uses import Need, Simplifier, Use, simplifier
from wutherwyld.runtime.bodies import Body, Line, Probe
from wutherwyld.runtime.frames import Block
from wutherwyld.runtime.linked_story import Function, LinkedStory
from wutherwyld.runtime.python.building import build
from wutherwyld.runtime.symbols import Cell, Lookup, Routine, Thing
from wutherwyld.search.instructions import walk


class Inputs(NamedTuple):
    """What a block, and all that follows it in its routine, may read of what it is given."""

    twin: Block  # the routine's first block that does the same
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
        return build(self.story, with_blocks(code, self._slicer.blocks[code.routine]))

    def _split(self, body: Body) -> list[Function]:
        routine = body.routine
        statements = with_pauses(self._slicer.blocks[routine])
        live = live_locals(statements, body.compiled.get("options", ()))
        split = with_blocks(body, statements, [*map(sorted, live[len(body.compiled["blocks"]) :])])
        given = [block["locals"] for block in split.compiled["blocks"]]
        split.routine = dataclasses.replace(routine, declared={"family": 0, **routine.declared})
        functions = build(self.story, split)
        for number, twin in enumerate(twins(statements, body.compiled.get("sites", ()))):
            kept = [
                (place, self._simplifiers[self._slicer.use_of((routine, name))])
                for name, place in sorted(zip(given[number], count()))
                if name in live[number]
            ]
            reads_result = any(each[0] == "result" for each in walk(statements[number]))
            self.inputs[functions[number]] = Inputs(functions[twin], kept, reads_result)
        return functions
