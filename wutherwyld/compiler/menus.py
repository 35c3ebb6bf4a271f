"""Lowers a menu: a block that draws it, and a block for each option."""

from collections.abc import Callable
from functools import partial

from wutherwyld.check.symbols import Local, Routine
from wutherwyld.check.types import INT
from wutherwyld.compiled.instructions import EventKind, Expression
from wutherwyld.compiled.story import HELD, Option, Tag
from wutherwyld.compiler.assignments import AssignmentWriter
from wutherwyld.compiler.blocks import DEPTH, NONE, Block, Statements
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.numbering import Numbering
from wutherwyld.syntax import nodes


class MenuWriter(AssignmentWriter):
    def __init__(self, numbering: Numbering, routine: Routine) -> None:
        super().__init__(numbering, routine)
        self.options: list[Option] = []
        self._numbers: dict[nodes.Option, int] = {}
        self._tags: dict[nodes.Tag, Tag] = {}

    def show(self, node: nodes.Node, kind: EventKind, text: nodes.Text) -> None:
        if text.pieces or kind == "line":
            self.out.append(("show", self.place(node), kind, self.value(text)))

    def menu(self, menu: nodes.Menu, write: Callable[[nodes.Body], None]) -> None:
        draw = self.new_block()
        self.jump(draw, self.out)
        self.waits_at(draw, menu, "menu")
        self.begin(draw)
        picks = [self.new_block(*self._items(option)) for option in menu.options]
        fallback, after = self.new_block() if menu.fallback else None, self.new_block()
        for option, pick in zip(menu.options, picks, strict=True):
            self._declare(option, pick)
        self._draw(menu, fallback)
        for option, pick in zip(menu.options, picks, strict=True):
            self.begin(pick)
            self._take(option)
            write(option.body)
            self.jump(after, self.out)
        if menu.fallback and fallback:
            self.begin(fallback)
            self.reach(menu.fallback)
            write(menu.fallback.body)
            self.jump(after, self.out)
        self.begin(after)

    def _items(self, option: nodes.Option) -> list[Local]:
        return [self.declared(tag.name) for tag in option.tags if isinstance(tag, nodes.Each)]

    def _declare(self, option: nodes.Option, pick: Block) -> None:
        self._numbers[option] = len(self.options)
        self._tags.update((tag, self._described(tag)) for tag in option.tags)
        self.options.append(
            {
                "item": self.outline.items[option],
                "block": pick.number,
                "label": self.place(option.label),
                "tags": [self._tags[tag] for tag in option.tags],
                "item_types": [self.numbering.type(item.type) for item in self._items(option)],
            }
        )

    def _described(self, tag: nodes.Tag) -> Tag:
        match tag:
            case nodes.Condition():
                return {"sort": "if", "probe": self.probe_of_condition(tag, tag.test)}
            case nodes.Pay():
                return {"sort": "pay", "probe": self.probe_of_condition(tag, tag)}
            case nodes.Each():
                return {"sort": "for", "probe": self.probe(tag, [])}
        return {"sort": "once", "probe": self.probe(tag, [])}

    # Drawing it

    def _draw(self, menu: nodes.Menu, fallback: Block | None) -> None:
        may_fail = fallback is None and all(option.tags for option in menu.options)
        self.out.append(("open_menu", may_fail))
        for option in menu.options:
            tags = option.tags
            if self._items(option):  # `[once]` is kept for each item, so all must be known
                tags = sorted(tags, key=lambda tag: isinstance(tag, nodes.Once))
            self._offer_if(option, tags, [])
        if may_fail or fallback:
            otherwise: Statements = []
            if fallback:
                self.jump(fallback, otherwise)
            else:
                options = [self._numbers[option] for option in menu.options]
                otherwise.append(("empty_menu", self.place(menu), options))
            has_options: Expression = ("has_options",)
            empty: Expression = ("not", has_options)
            self.out.append(("branch", [(empty, otherwise)]))
        if menu.question:
            self.show(menu, "question", menu.question)
        self.out.append(("ask", self.block.number))

    def _offer_if(
        self, option: nodes.Option, tags: list[nodes.Tag], bill: list[Expression]
    ) -> None:
        if not tags:
            self._offer(option, bill)
            return
        match tag := tags[0]:
            case nodes.Each():
                item, items = self.number(self.declared(tag.name)), self.walked(tag.items)
                rest, _ = self.aside(partial(self._offer_if, option, tags[1:], bill))
                self.out.append(("each", item, items, rest))
                return
            case nodes.Condition():
                test = self.value(tag.test)
            case nodes.Pay():
                amount = self.temporary(self.value(tag.amount))
                cell = self.cell(tag.purse, self._payer(tag))
                bill = [*bill, self.temporary(("tuple", [cell, amount]))]
                test = self.operation(tag, "affords", DEPTH, ("tuple", bill))
            case _:
                test = self.operation(tag, "is_unpicked", self._once(option))
        shown, _ = self.aside(partial(self._offer_if, option, tags[1:], bill))
        hidden: Statements = [("hide", self._tags[tag]["probe"])]
        self.out.append(("branch", [(test, shown), (None, hidden)]))

    def _offer(self, option: nodes.Option, bill: list[Expression]) -> None:
        number, items = self._numbers[option], [*map(self.number, self._items(option))]
        if is_constant(option.label, self.program) and not items and not bill:
            self.out.append(("offer_fixed", number, self.constants.text(option.label)))
            return
        price = self.operation(option, "price", DEPTH, ("tuple", bill)) if bill else None
        label = self.value(option.label)
        self.out.append(("offer", self.place(option), number, label, items, price))

    def _once(self, option: nodes.Option) -> Expression:
        """What a `[once]` mark is kept for: the option, `self`, and its items."""
        owner = self.local(self.routine.self_) if self.routine.self_ else NONE
        written: Expression = ("constant", {"option": self._numbers[option]})
        return "tuple", [written, owner, *map(self.local, self._items(option))]

    def _payer(self, tag: nodes.Pay) -> Expression | None:
        return self.value(tag.purse.owner) if isinstance(tag.purse, nodes.Dot) else None

    # Picking an option

    def _take(self, option: nodes.Option) -> None:
        """What picking an option does before its block runs."""
        self.item = option
        self.reach(option)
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
                self.do(self.operation(option, "mark_picked", self._once(option)))
            for tag, payer, amount in prices:
                due: Expression = ("compare", "!=", "plain", amount, ("constant", 0))
                self.branch([(due, partial(self._pay, tag, payer, amount))])

    def _pay(self, tag: nodes.Pay, payer: Expression | None, amount: Expression) -> None:
        cell = self.cell(tag.purse, payer)
        self.put(tag, tag.purse, cell, self.calculate(tag, ("value", cell), "-", amount))
