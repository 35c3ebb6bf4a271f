"""Turns a routine's blocks, or a probe's values, into Python functions."""

import ast
from collections.abc import Sequence
from typing import Literal

from wutherwyld.compiled import story as compiled
from wutherwyld.compiled.instructions import EventKind, Expression, Statement
from wutherwyld.diagnostics import limits
from wutherwyld.runtime import menus, prose, recursion
from wutherwyld.runtime.anytime import with_anytime
from wutherwyld.runtime.bodies import Body, Probe, constant_text
from wutherwyld.runtime.events import Event, OptionsWithLocked
from wutherwyld.runtime.frames import BACK, FRAME
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.python import ast_nodes as py
from wutherwyld.runtime.python.expressions import ExpressionEmitter, Manner
from wutherwyld.runtime.state import State

_HIDDEN_BY = "hidden_by"


def _needs_room(m: State, depth: int) -> bool:
    if depth > limits.CALLS or m.steps < 0:
        m.overrun(depth)
    return not recursion.has_room()


class Emitter(ExpressionEmitter):
    def __init__(self, body: compiled.Body, manner: Manner) -> None:
        super().__init__(body, manner)
        self._blocks = body["blocks"]
        sites = body.get("sites", ())
        self._menus = {site["block"] for site in sites if site["waits_for"] == "menu"}
        self._items = {place: item for item, place in enumerate(body["items"])}
        self.fixed_labels: dict[int, str] = {}
        self._explains = False
        self._shallow = ast.Constant(recursion.SHALLOW_CALLS)

    def blocks(self) -> list[ast.stmt]:
        functions = []
        for number, block in enumerate(self._blocks):
            names, body = [*map(py.local, block["locals"])], self._statements(block["statements"])
            if self.may_wait:
                body[:0] = [py.unpack(names, py.name("live"))] if names else []
            parameters = ["m", "k", "live"] if self.may_wait else ["m", "d", *names]
            functions.append(py.function(py.block(number), parameters, body))
        if self.most_comprehensions > recursion.SHALLOW_COMPREHENSIONS:
            self._shallow.value = -1
        return functions

    def probe(self, probe: int) -> list[ast.stmt]:
        declared = self.body["probes"][probe]
        parameters = ["m", "d", *map(py.local, declared["locals"])]
        return [
            py.function(py.block(number), parameters, [ast.Return(self.emit(value))])
            for number, (_, value) in enumerate(declared["values"])
        ]

    def _statements(self, statements: Sequence[Statement]) -> list[ast.stmt]:
        emitted: list[ast.stmt] = []
        for statement in statements:
            emitted += self._statement(statement, emitted)
        return emitted or [ast.Pass()]

    def _statement(self, statement: Statement, before: list[ast.stmt]) -> list[ast.stmt]:
        match statement:
            case ("spend", steps):
                return [py.spend(steps)]
            case ("show", place, kind, text):
                return [] if self.manner.silent else self._show(place, kind, text)
            case ("set", local, value):
                return [py.assign(py.local(local), self.emit(value))]
            case ("do", value):
                return [ast.Expr(self.emit(value))]
            case ("put", cell, value):
                return [py.set_item(py.machine("values"), self.slot(cell), self.emit(value))]
            case ("branch", cases):
                return py.first_of(
                    [(test and self.emit(test), self._statements(body)) for test, body in cases]
                )
            case ("loop", body):
                return [ast.While(py.literal(True), self._statements(body), [])]
            case ("each", local, items, body):
                target = py.target(py.local(local))
                return [ast.For(target, self.emit(items), self._statements(body), [])]
            case ("break",):
                return [ast.Break()]
            case ("jump", block, how):
                return self._jump(block, direct=how == "direct")
            case ("wait", place, transfer, block, arguments):
                back = self._step(block)
                return [ast.Return(self.method(place, transfer, back, *self.all(arguments)))]
            case ("return", result):
                return [ast.Return(result and self.emit(result))]
            case ("finish", result, ends_play):
                return self._finish(result, ends_play)
            case ("check_steps", place):
                return [ast.If(py.overspent(), [ast.Expr(self.method(place, "overrun"))], [])]
            case ("check_call",):
                return [self._check_call()]
            case ("reach", item):
                if not self.manner.traced:
                    return []
                reached = self.linked(lambda story, _: story.reached, "reached")
                line = self.linked(lambda _, body: body.lines[item])
                return [ast.Expr(py.call(py.attribute(reached, "add"), line))]
        return self._menu_statement(statement, before)

    def _check_call(self) -> ast.stmt:
        """A deep call starts again with more of Python's stack, and gets its steps back."""
        first = self._blocks[0]
        spent = next(each[1] for each in first["statements"] if each[0] == "spend")
        given = [py.machine(), self.depth, *(py.name(py.local(n)) for n in first["locals"])]
        again = self.use(0, recursion.with_room, py.name(py.block(0)), *given)
        needs_room = self.use(0, _needs_room, py.machine(), self.depth)
        deep = py.compare(self.depth, ast.Gt(), self._shallow)
        start_again = ast.If(needs_room, [py.spend(-spent), ast.Return(again)], [])
        return ast.If(py.either([deep, py.overspent()]), [start_again], [])

    def _show(
        self, place: int, kind: EventKind | Literal["more"], text: Expression
    ) -> list[ast.stmt]:
        words = self.emit(text)
        items = () if kind == "question" else (self._items[place],)

        def written(_: LinkedStory, body: Body) -> tuple[tuple[Body, int], ...]:
            return tuple((body, item) for item in items)

        if kind == "more":
            more = self.use(place, prose.more, py.machine(), words, self.linked(written))
            return [ast.Expr(more)]
        if not (isinstance(words, ast.Constant) and isinstance(fixed := words.value, str)):
            told = self.method(place, "tell", py.literal(kind), words, self.linked(written))
            return [ast.Expr(told)]

        def event(story: LinkedStory, body: Body) -> Event:
            story.fixed[id(made := Event(kind, fixed, written(story, body)))] = body.span(place)
            story.longest_fixed = max(story.longest_fixed, len(fixed) + 1)
            return made

        return [py.append(py.machine("events"), self.linked(event))]

    # Going from block to block

    def _live(self, block: int) -> ast.expr:
        return py.tuple_of(py.name(py.local(local)) for local in self._blocks[block]["locals"])

    def _step(self, block: int) -> ast.expr:
        return py.tuple_of([py.name(py.block(block)), py.name("k"), self._live(block)])

    def _jump(self, block: int, direct: bool) -> list[ast.stmt]:
        statements = self._blocks[block]["statements"]
        # Writing these out in place saves a call.
        if block in self._menus or [each[0] for each in statements] in (["finish"], ["jump"]):
            return self._statements(statements)
        if not direct:
            return [ast.Return(self._step(block))]
        function = py.name(py.block(block))
        return [ast.Return(py.call(function, py.machine(), py.name("k"), self._live(block)))]

    def _finish(self, result: Expression | None, ends_play: bool) -> list[ast.stmt]:
        back = py.subscript(py.name("k"), py.literal(BACK))
        if ends_play:
            back = py.subscript(py.subscript(back, py.literal(FRAME)), py.literal(BACK))
        kept = [py.set_field("result", self.emit(result))] if result else []
        return [*kept, ast.Return(back)]

    # Menus

    def _menu_statement(self, statement: Statement, before: list[ast.stmt]) -> list[ast.stmt]:
        offered = py.name(py.OFFERED)
        match statement:
            case ("open_menu", explains, locks):
                empty = py.call(self.helper(OptionsWithLocked)) if locks else py.list_of([])
                self._explains = explains
                return [
                    py.set_field("marks_before_menu", py.machine("marks")),
                    *([py.assign(_HIDDEN_BY, py.list_of([]))] if explains else []),
                    py.assign(py.OFFERED, empty),
                ]
            case ("offer_fixed", option, text):
                label = constant_text(self.body["texts"][text])
                self.fixed_labels[option] = "" if self.manner.silent else label
                match before[-1:]:
                    case [ast.Assign([ast.Name(py.OFFERED)], ast.List(so_far))]:
                        so_far.append(py.name(f"option{option}"))
                        return []
                return [py.append(offered, py.name(f"option{option}"))]
            case ("offer", place, option, words, items, price):
                written, silent = self.body["options"][option], self.manner.silent
                arguments = (
                    self.linked(lambda _, body: body.options[option]),
                    py.name(py.block(written["block"])),
                    py.literal("") if silent else self.emit(words),
                    py.tuple_of(py.name(py.local(item)) for item in items),
                    self.emit(price) if price and not silent else py.literal(""),
                )
                return [py.append(offered, self.use(place, menus.offer, py.machine(), *arguments))]
            case ("lock", place, words, reason):
                if self.manner.silent:
                    return []
                given = (py.machine(), offered, self.emit(words), self.emit(reason))
                return [ast.Expr(self.use(place, menus.lock, *given))]
            case ("hide", probe) if self.manner.explaining:
                tag = self.linked(lambda _, body: Probe(body, probe))
                live = (py.name(py.local(n)) for n in self.body["probes"][probe]["locals"])
                return [ast.Expr(self.method(0, "note_hidden", tag, py.tuple_of(live)))]
            case ("hide", probe):
                return [py.append(py.name(_HIDDEN_BY), py.literal(probe))] * self._explains
            case ("empty_menu", place, options):
                listed = self.linked(lambda _, body: tuple(body.options[n] for n in options))
                return [ast.Expr(self.use(place, menus.empty_menu, listed, py.name(_HIDDEN_BY)))]
            case ("offer_anytime", place, block):
                every = self.use(place, with_anytime, py.machine(), offered, self._step(block))
                return [py.assign(py.OFFERED, every)]
            case ("ask", block):
                question = py.set_field("question", self._step(block))
                return [question, py.set_field("options", offered), ast.Return(None)]
        raise ValueError(f"Unknown statement: {statement[0]}")
