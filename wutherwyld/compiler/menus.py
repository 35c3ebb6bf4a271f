"""Lowers a menu: a block that draws it, and a block for each option."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from wutherwyld.check.symbols import Local
from wutherwyld.check.types import INT
from wutherwyld.compiled.instructions import EventKind, Expression
from wutherwyld.compiled.story import HELD, Tag
from wutherwyld.compiler.assignments import AssignmentWriter
from wutherwyld.compiler.blocks import DEPTH, NONE, Block, Statements
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.probes import ProbeWriter
from wutherwyld.compiler.renames import picks_name
from wutherwyld.syntax import nodes


class MenuWriter:
    def __init__(self, assignments: AssignmentWriter, probes: ProbeWriter) -> None:
        self.assignments, self.probes, self.expressions = assignments, probes, probes.expressions
        self.code, self.program = probes.code, probes.program
        self._numbers: dict[nodes.Option, int] = {}
        self._tags: dict[nodes.Tag, Tag] = {}

    def show(self, node: nodes.Node, kind: EventKind | Literal["more"], text: nodes.Text) -> None:
        if text.pieces or kind == "line":
            words = self.expressions.value(text) if kind == "line" else self.expressions.prose(text)
            self.code.out.append(("show", self.code.place(node), kind, words))

    def menu(self, menu: nodes.Menu, write: Callable[[nodes.Body], None]) -> None:
        draw = self.code.new_block()
        self.code.jump(draw, self.code.out)
        self.code.waits_at(draw, menu, "menu")
        self.code.begin(draw)
        picks = [self.code.new_block(*self._items(option)) for option in menu.options]
        fallback, after = self.code.new_block() if menu.fallback else None, self.code.new_block()
        for option, pick in zip(menu.options, picks, strict=True):
            self._declare(option, pick)
        self._draw(menu, fallback)
        for option, pick in zip(menu.options, picks, strict=True):
            self.code.begin(pick)
            self._take(option)
            write(option.body)
            self.code.jump(after, self.code.out)
        if menu.fallback and fallback:
            self.code.begin(fallback)
            self.code.reach(menu.fallback)
            write(menu.fallback.body)
            self.code.jump(after, self.code.out)
        self.code.begin(after)

    def _items(self, option: nodes.Option) -> list[Local]:
        return [
            self.expressions.declared(tag.name)
            for tag in option.tags
            if isinstance(tag, nodes.Each)
        ]

    def _declare(self, option: nodes.Option, pick: Block) -> None:
        self._numbers[option] = len(self.code.options)
        self._tags.update((tag, self._described(tag)) for tag in option.hiding_tags)
        self.code.options.append(
            {
                "item": self.code.outline.items[option],
                "block": pick.number,
                "label": self.code.place(option.label),
                "tags": [self._tags[tag] for tag in option.hiding_tags],
                "item_types": [self.code.numbering.type(item.type) for item in self._items(option)],
            }
        )
        if any(isinstance(tag, nodes.NoOdds) for tag in option.tags):
            self.code.options[-1]["no_odds"] = True
        if count := self.program.picks_of(option):
            former = (rename.old for rename in self.program.renames if rename.new is count)
            self.code.options[-1]["names"] = [count.name, *former]
            self.code.options[-1]["picks"] = picks_name(count)

    def _described(self, tag: nodes.Tag) -> Tag:
        match tag:
            case nodes.Condition():
                return {"sort": "if", "probe": self.probes.probe_of_condition(tag, tag.test)}
            case nodes.Needs():
                return {"sort": "needs", "probe": self.probes.probe_of_condition(tag, tag.test)}
            case nodes.Pay():
                return {"sort": "pay", "probe": self.probes.probe_of_condition(tag, tag)}
            case nodes.Each():
                return {"sort": "for", "probe": self.probes.probe(tag, [])}
        return {"sort": "once", "probe": self.probes.probe(tag, [])}

    # Drawing it

    def _draw(self, menu: nodes.Menu, fallback: Block | None) -> None:
        routine = self.code.routine
        follows_others = routine.role == "anytime" and menu is routine.body[0]
        may_fail = not (fallback or follows_others) and all(
            option.hiding_tags for option in menu.options
        )
        may_lock = any(isinstance(tag, nodes.Needs) for o in menu.options for tag in o.tags)
        self.code.out.append(("open_menu", may_fail, may_lock))
        for option in menu.options:
            tags = option.hiding_tags
            if self._items(option):  # `[once]` is kept for each item, so all must be known
                tags = sorted(tags, key=lambda tag: isinstance(tag, nodes.Once))
            self._offer_if(option, tags, [])
        if may_fail or fallback:
            otherwise: Statements = []
            if fallback:
                self.code.jump(fallback, otherwise)
            else:
                options = [self._numbers[option] for option in menu.options]
                otherwise.append(("empty_menu", self.code.place(menu), options))
            has_options: Expression = ("has_options",)
            empty: Expression = ("not", has_options)
            self.code.out.append(("branch", [(empty, otherwise)]))
        if self.program.anytime_after(menu) and routine.role != "anytime":
            self.code.out.append(("offer_anytime", self.code.place(menu), self.code.block.number))
        if menu.question:
            self.show(menu, "question", menu.question)
        self.code.out.append(("ask", self.code.block.number))

    def _offer_if(
        self,
        option: nodes.Option,
        tags: Sequence[nodes.Tag],
        bill: list[Expression],
        unmet: nodes.Needs | None = None,
    ) -> None:
        if not tags and unmet:
            label, reason = (
                self.expressions.prose(option.label),
                self.expressions.value(unmet.reason),
            )
            self.code.out.append(("lock", self.code.place(option), label, reason))
            return
        if not tags:
            self._offer(option, bill)
            return
        tag, later = tags[0], tags[1:]
        hidden: Statements = [("hide", self._tags[tag]["probe"])]
        match tag:
            case nodes.Each():
                item, items = (
                    self.code.number(self.expressions.declared(tag.name)),
                    self.expressions.walked(tag.items),
                )
                rest, _ = self.code.aside(partial(self._offer_if, option, later, bill, unmet))
                self.code.out.append(("each", item, items, rest))
                return
            case nodes.Condition():
                test = self.expressions.value(tag.test)
            case nodes.Needs():
                test = self.expressions.value(tag.test)
                # Locked, it has no price to afford; but it can still be hidden.
                hiding = [each for each in later if not isinstance(each, nodes.Pay | nodes.Needs)]
                hidden += self.code.aside(partial(self._offer_if, option, hiding, bill, tag))[0]
            case nodes.Pay():
                amount = self.code.temporary(self.expressions.value(tag.amount))
                cell = self.expressions.cell(tag.purse, self._payer(tag))
                bill = [*bill, self.code.temporary(("tuple", [cell, amount]))]
                test = self.code.operation(tag, "affords", DEPTH, ("tuple", bill))
            case _:
                test = self.code.operation(tag, "is_unpicked", self._once(option))
        shown, _ = self.code.aside(partial(self._offer_if, option, later, bill, unmet))
        self.code.out.append(("branch", [(test, shown), (None, hidden)]))

    def _offer(self, option: nodes.Option, bill: list[Expression]) -> None:
        number, items = self._numbers[option], [*map(self.code.number, self._items(option))]
        label = self.program.translated(option.label)
        if is_constant(label, self.program) and not items and not bill:
            self.code.out.append(("offer_fixed", number, self.code.constants.text(label)))
            return
        price = self.code.operation(option, "price", DEPTH, ("tuple", bill)) if bill else None
        self.code.out.append(
            ("offer", self.code.place(option), number, self.expressions.prose(label), items, price)
        )

    def _once(self, option: nodes.Option) -> Expression:
        """What a `[once]` mark is kept for: the option, `self`, and its items."""
        owner = self.code.local(self.code.routine.self_) if self.code.routine.self_ else NONE
        written: Expression = ("constant", {"option": self._numbers[option]})
        return "tuple", [written, owner, *map(self.code.local, self._items(option))]

    def _payer(self, tag: nodes.Pay) -> Expression | None:
        return self.expressions.value(tag.purse.owner) if isinstance(tag.purse, nodes.Dot) else None

    # Picking an option

    def _take(self, option: nodes.Option) -> None:
        """What picking an option does before its block runs."""
        self.code.item = option
        self.code.reach(option)
        with self.code.scope():
            # Every price is worked out before any is paid, as it was when it was offered.
            prices = []
            for tag in option.tags:
                if isinstance(tag, nodes.Pay):
                    amount = self.code.bind(
                        self.code.hidden(HELD, INT), self.expressions.value(tag.amount)
                    )
                    if (payer := self._payer(tag)) and isinstance(tag.purse, nodes.Dot):
                        type_ = self.program.types[tag.purse.owner]
                        payer = self.code.bind(self.code.hidden(HELD, type_), payer)
                    prices.append((tag, payer, amount))
            if any(isinstance(tag, nodes.Once) for tag in option.tags):
                self.code.do(self.code.operation(option, "mark_picked", self._once(option)))
            if name := option.name:
                cell = self.expressions.picks(name)
                more = self.expressions.calculate(name, ("value", cell), "+", ("constant", 1))
                self.code.out.append(("put", cell, more))
            for tag, payer, amount in prices:
                due: Expression = ("compare", "!=", "plain", amount, ("constant", 0))
                self.code.branch([(due, partial(self._pay, tag, payer, amount))])

    def _pay(self, tag: nodes.Pay, payer: Expression | None, amount: Expression) -> None:
        cell = self.expressions.cell(tag.purse, payer)
        self.assignments.put(
            tag, tag.purse, cell, self.expressions.calculate(tag, ("value", cell), "-", amount)
        )
