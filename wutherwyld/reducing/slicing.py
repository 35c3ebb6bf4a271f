"""Rewrites each routine without what cannot steer play, and finds the use of each value.

What matters is whatever may fail, roll, wait or loop for ever, and each value that decides one
of those. So no text is built, but an insertion that can fail is still worked out. The limits on
steps and sizes are not counted as failures of what is left out.
"""

from collections.abc import Container, Iterable, Mapping, Sequence

from wutherwyld.check.graphs import cycles
from wutherwyld.reducing.flow import KNOWN_STATEMENTS, Code, Flow, cells_in
from wutherwyld.reducing.sliced_values import ACTS, ValueSlicer, in_turn
from wutherwyld.reducing.uses import Need, Use
from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.symbols import Cell, Routine
from wutherwyld.search.instructions import walk

BOOKKEEPING = ("spend", "check_steps", "check_call")
_PLAIN = ("constant", "local", "value", "compare", "between", "and", "or", "not")
_NO_TEXT = ("constant", "")


class Slicer(ValueSlicer):
    def __init__(
        self, flow: Flow, wanted: Mapping[Cell | Routine, Use], traced: Container[Line] = ()
    ) -> None:
        """`wanted` cells and formulas are read from outside. It matters if `traced` lines run."""
        super().__init__(flow)
        self._traced = traced
        self.blocks: dict[Routine, list[list[Code]]] = {}  # the statements of each
        for key, use in wanted.items():
            self.need(key, use)
        for routine in flow.routines:
            self.work.meet(routine)
        # One that calls itself may never return.
        for cycle in cycles({caller: list(called) for caller, called in flow.callees.items()}):
            for member in cycle:
                self.work.add((member, ACTS), {True})
        self.work.run(self._slice)

    def _slice(self, routine: Routine) -> None:
        self.begin(routine)
        blocks = self.body.compiled["blocks"]
        self.blocks[routine] = kept = []
        for number, block in enumerate(blocks):
            self.block = number
            kept.append(self._statements(block["statements"]))
        self.conclude()

    def _statements(self, statements: Sequence[Code]) -> list[Code]:
        return [kept for statement in statements for kept in self._statement(statement)]

    def _statement(self, statement: Code) -> list[Code]:
        match statement:
            case ("set", local, value):
                if (use := self.use_of((self.routine, local))) is None:
                    return self._only_effects([value])
                return [("set", local, self.value(value, use))]
            case ("do", ("operation", _, "store", [_, cell, value])) if not self.announces(cell):
                return self._put(cell, value)
            case ("do", value) | ("show", _, _, value):
                return self._only_effects([value])
            case ("put", cell, value):
                return self._put(cell, value)
            case ("branch", cases):
                return self._branch(cases)
            case ("loop", body):
                self.acts += 1
                return [("loop", self._statements(body))]
            case ("each", local, items, body):
                if _does_nothing(kept := self._statements(body)):
                    return self._only_effects([items])
                use = Need.UNORDERED if _only_counts(kept) else Need.WHOLE
                return [("each", local, self.value(items, use), kept)]
            case ("return" | "finish" as word, result, *rest):
                if result and (use := self.use_of(self.routine)) is not None:
                    return [(word, self.value(result, use), *rest)]
                # The machine may still join a title that nothing uses to other text.
                return [*self._only_effects([result]), (word, result and _NO_TEXT, *rest)]
            case ("wait", place, transfer, block, arguments):
                return [
                    ("wait", place, transfer, block, self._transfer(transfer, block, arguments))
                ]
            case ("offer", place, option, label, items, price):
                offer = ("offer", place, option, _NO_TEXT, items, None)
                return [*self._only_effects([label, price]), offer]
            case ("lock", _, label, reason):
                return self._only_effects([label, reason])
            case ("offer_anytime", *_):
                return [("do", ("operation", 0, "note_openly", [])), statement]
            case ("reach", item):
                if not self._traced or self.body.lines[item] not in self._traced:
                    return []
                self.acts += 1
        assert statement[0] in KNOWN_STATEMENTS
        return [statement]

    def _only_effects(self, expressions: Iterable[Code]) -> list[Code]:
        return _done(in_turn([self.effects(each) for each in expressions if each]))

    def _put(self, cell: Code, value: Code) -> list[Code]:
        cells = cells_in(self.held(cell))
        match value:
            case ("operation", place, "append" | "remove" as change, [("value", same), items]) if (
                same == cell and cell[0] == "constant" and self.use_of(cells[0]) is Need.ITEMS
            ):
                self.acts += 1
                if change == "remove":
                    self.count_items(cells[0])
                return [("do", ("operation", place, f"{change}_items", [cell, self.value(items)]))]
        if (use := self.assigned_use(cells, handled=False)) is None:
            return self._only_effects([value, cell])
        self.acts += 1
        return [("put", self.value(cell), self.value(value, use))]

    def _branch(self, cases: Sequence[Code]) -> list[Code]:
        """From the last case back, each that does nothing is dropped, with its test."""
        kept: list[Code] = []
        for test, statements in reversed(cases):
            body = self._statements(statements)
            if kept or not _does_nothing(body):
                kept.append((test and self.value(test), body))
            elif effects := self._only_effects([test]):
                kept.append((None, effects))
        return [("branch", kept[::-1])] if kept else []

    def _transfer(self, transfer: str, block: int, arguments: Sequence[Code]) -> list[Code]:
        if transfer == "assign":
            cell, value = arguments
            use = self.assigned_use(cells_in(self.held(cell)), handled=True)
            return [self.value(cell), self.value(value, use)]
        if transfer not in ("call", "call_part"):
            return [self.value(arguments[0])]
        callee, given = arguments
        if transfer == "call":
            routines = [self.story.routines[callee[1]["routine"]]]
        else:
            routines, _ = self.members(callee[1], given)
        for routine in routines:
            self.need(routine, self.use_of((self.routine, "result", block)))
        return [callee, self.arguments(routines, given, has_owner=transfer == "call_part")]


def _done(effects: Code | None) -> list[Code]:
    return [("do", effects)] if effects else []


def _does_nothing(statements: Sequence[Code]) -> bool:
    return all(statement[0] in BOOKKEEPING for statement in statements)


def _only_counts(statements: Sequence[Code]) -> bool:
    """Whether a loop only adds to locals that it does not otherwise read, in any order."""
    counts: list[int] = []
    read: list[Code] = []
    pending = list(statements)
    while pending:
        match pending.pop():
            case ("branch", cases):
                read += [test for test, _ in cases if test]
                pending += [statement for _, body in cases for statement in body]
            case ("set", local, ("arithmetic", _, "+" | "-", ("local", same), by)) if same == local:
                counts.append(local)
                read.append(by)
            case (word, *_) if word not in BOOKKEEPING:
                return False
    return all(
        each[0] in _PLAIN and not (each[0] == "local" and each[1] in counts) for each in walk(read)
    )
