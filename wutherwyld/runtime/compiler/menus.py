"""Builds a menu: the code that draws it, and a block for each option."""

import ast
from collections.abc import Callable
from functools import partial

from wutherwyld.check.symbols import Local
from wutherwyld.check.types import INT
from wutherwyld.runtime import menus, wording
from wutherwyld.runtime.compiler import python as py
from wutherwyld.runtime.compiler.assignments import AssignmentBuilder
from wutherwyld.runtime.compiler.blocks import HELD, Label
from wutherwyld.runtime.events import Event, EventKind, Option
from wutherwyld.runtime.frames import NOT_CONSTANT
from wutherwyld.syntax import nodes

_OFFERED, _HIDDEN_BY = "offered", "hidden_by"


class MenuBuilder(AssignmentBuilder):
    def show(self, node: nodes.Node, kind: EventKind, text: nodes.Text) -> None:
        constant = self.code.constant(text)
        if constant is NOT_CONSTANT:
            self.do(self.method(node, "tell", py.literal(kind), self.value(text)))
        elif constant or kind == "line":
            event = Event(kind, constant)
            self.code.fixed[id(event)] = node
            self.code.longest_fixed = max(self.code.longest_fixed, len(constant) + 1)
            self.do(py.call(py.attribute(py.machine("events"), "append"), self.constant(event)))

    def menu(self, menu: nodes.Menu, write: Callable[[nodes.Body], None]) -> None:
        draw, lead_in = self.label(), self.out
        self.site(draw, menu)
        self.begin(draw)
        picks = [self.label(*self._items(option)) for option in menu.options]
        fallback, after = self.label() if menu.fallback else None, self.label()
        self._draw(menu, picks, fallback)
        # Play draws it in passing. Its own block is for drawing it again, as a save does.
        lead_in.extend([*draw.body, ast.Return(None)])
        for option, pick in zip(menu.options, picks, strict=True):
            self.begin(pick)
            self._take(option)
            write(option.body)
            self.out.append(self.jump(after))
        if menu.fallback and fallback:
            self.begin(fallback)
            self.trace(menu.fallback)
            write(menu.fallback.body)
            self.out.append(self.jump(after))
        self.begin(after)

    def _items(self, option: nodes.Option) -> list[Local]:
        return [self.declared(tag.name) for tag in option.tags if isinstance(tag, nodes.Each)]

    def _draw(self, menu: nodes.Menu, picks: list[Label], fallback: Label | None) -> None:
        question = self.step(self.block)
        explains = fallback is None and all(option.tags for option in menu.options)
        self.out.append(py.set_field("marks_before_menu", py.machine("marks")))
        offered: list[ast.expr] = []
        self.out.append(py.assign(_OFFERED, ast.List(offered, ast.Load())))
        untouched = len(self.out)
        if explains:
            self.out.append(py.assign(_HIDDEN_BY, py.list_of([])))
        for option, pick in zip(menu.options, picks, strict=True):
            if not option.tags and len(self.out) == untouched:
                offered.append(self._option(option, pick, []))
                continue
            # `[once]` is kept for each item, so it is tested when all are known.
            tags = sorted(option.tags, key=lambda tag: isinstance(tag, nodes.Once))
            if not self._items(option):
                tags = option.tags
            self._offer(option, pick, tags, [], explains)
        if explains or fallback:
            dry = self.use(menu, menus.dry, self.constant(menu), py.name(_HIDDEN_BY))
            otherwise = self.jump(fallback) if fallback else ast.Expr(dry)
            self.out.append(ast.If(py.negated(py.name(_OFFERED)), [otherwise], []))
        if menu.question:
            self.show(menu, "question", menu.question)
        self.out.append(py.set_field("question", question))
        self.out.append(py.set_field("options", py.name(_OFFERED)))

    def _offer(
        self,
        option: nodes.Option,
        pick: Label,
        tags: list[nodes.Tag],
        bill: list[ast.expr],
        explains: bool,
    ) -> None:
        if not tags:
            self.do(py.call(_append_to(_OFFERED), self._option(option, pick, bill)))
            return
        match tag := tags[0]:
            case nodes.Each():
                rest = partial(self._offer, option, pick, tags[1:], bill, explains)
                item = py.target(self.name_of(self.declared(tag.name)))
                self.out.append(ast.For(item, self.walked(tag.items), self.aside(rest)[0], []))
                return
            case nodes.Condition():
                test = self.value(tag.test)
            case nodes.Pay():
                amount = self.scratch(self.value(tag.amount))
                cell = self.cell(tag.purse, self._payer(tag))
                bill = [*bill, self.scratch(py.tuple_of([cell, amount]))]
                test = self.use(tag, menus.affords, py.machine(), self.depth, py.tuple_of(bill))
            case _:
                test = py.compare(self._once(option), ast.NotIn(), py.machine("marks"))
        shown, _ = self.aside(partial(self._offer, option, pick, tags[1:], bill, explains))
        hidden: ast.stmt = ast.Expr(py.call(_append_to(_HIDDEN_BY), self.constant(tag)))
        self.out.append(ast.If(test, shown, [hidden] if explains else []))

    def _option(self, option: nodes.Option, pick: Label, bill: list[ast.expr]) -> ast.expr:
        label, items = self.code.constant(option.label), self._items(option)
        if label is not NOT_CONSTANT and not items and not bill:
            # Always the same, so it is made once, when its block exists.
            name, namespace = f"{pick.name}_option", self.namespace
            self.late.append(
                lambda: namespace.update({name: Option(option, namespace[pick.name], label)})
            )
            return py.name(name)
        price = py.literal("")
        if bill:
            price = self.use(option, wording.price, py.machine(), self.depth, py.tuple_of(bill))
        where = self.constant(option), py.name(pick.name)
        text = self.value(option.label)
        return self.use(option, menus.offer, py.machine(), *where, text, self.locals(items), price)

    def _once(self, option: nodes.Option) -> ast.expr:
        owner = self.local(self.routine.self_) if self.routine.self_ else py.literal(None)
        return py.tuple_of([self.constant(option), owner, *map(self.local, self._items(option))])

    def _payer(self, tag: nodes.Pay) -> ast.expr | None:
        return self.value(tag.purse.owner) if isinstance(tag.purse, nodes.Dot) else None

    def _take(self, option: nodes.Option) -> None:
        """What picking an option does before its block runs."""
        self.statement = option
        self.trace(option)
        with self.scope():
            # Every price is worked out before any is paid, as it was when it was offered.
            prices = []
            for tag in option.tags:
                if isinstance(tag, nodes.Pay):
                    amount = self.bind(self.hidden(HELD, INT), self.value(tag.amount))
                    if (payer := self._payer(tag)) and isinstance(tag.purse, nodes.Dot):
                        type_ = self.program.types[tag.purse.owner]
                        payer = self.bind(self.hidden(HELD, type_), payer)
                    prices.append((tag, payer, amount))
            if any(isinstance(tag, nodes.Once) for tag in option.tags):
                self.do(self.method(option, "mark", self._once(option)))
            for tag, payer, amount in prices:
                self.branch([(amount, partial(self._pay, tag, payer, amount))])

    def _pay(self, tag: nodes.Pay, payer: ast.expr | None, amount: ast.expr) -> None:
        cell = self.cell(tag.purse, payer)
        left = self.calculate(tag, self.held_in(tag.purse, cell), "-", amount)
        self.put(tag, tag.purse, cell, left)


def _append_to(name: str) -> ast.expr:
    return py.attribute(py.name(name), "append")
