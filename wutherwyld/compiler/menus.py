"""Lowers a menu: a block that draws it, and a block for each option."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from wutherwyld.check.symbols import Local, Routine
from wutherwyld.check.types import INT, TEXT
from wutherwyld.compiled.instructions import EventKind, Expression
from wutherwyld.compiled.story import HELD, Option, Tag
from wutherwyld.compiler.assignments import AssignmentWriter
from wutherwyld.compiler.blocks import DEPTH, NONE, Block, Statements
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.numbering import Numbering
from wutherwyld.compiler.purity import is_pure
from wutherwyld.syntax import nodes


class MenuWriter(AssignmentWriter):
    def __init__(self, numbering: Numbering, routine: Routine) -> None:
        super().__init__(numbering, routine)
        self.options: list[Option] = []
        self._numbers: dict[nodes.Option, int] = {}
        self._tags: dict[nodes.Tag, Tag] = {}

    def show(self, node: nodes.Node, kind: EventKind | Literal["more"], text: nodes.Text) -> None:
        if text.pieces or kind == "line":
            words = self.value(text) if kind == "line" else self.prose(text)
            self.out.append(("show", self.place(node), kind, words))

    def builtin(self, name: str, call: nodes.Call) -> Expression:
        return self._ask(call) if name == "ask" else super().builtin(name, call)

    def _ask(self, call: nodes.Call) -> Expression:
        """A menu of one option, the default. Its item is the answer, which a player may replace."""
        written = [argument.value for argument in call.arguments]
        with self.scope():
            # The menu may be drawn again, so what cannot be worked out twice is held.
            held = [
                self.bind(self.hidden(HELD, TEXT), self.value(node))
                for node in written
                if not all(is_pure(each, self.program) for each in written)
            ]
            draw = self.new_block()
            self.jump(draw, self.out)
            self.waits_at(draw, call, "menu")
            self.begin(draw)
            self.out.append(("open_menu", False, False))
            question, default = held or map(self.value, written)
            question, answer = self.temporary(question), self.hidden(HELD, TEXT)
            self.set(answer, default)
            answered, place = self.new_block(answer), self.place(call)
            self.out += [
                (
                    "offer",
                    place,
                    len(self.options),
                    self.local(answer),
                    [self.number(answer)],
                    None,
                ),
                ("show", place, "question", question),
                ("ask", draw.number),
            ]
            assert self.item is not None
            self.options.append(
                {
                    "item": self.outline.items[self.item],
                    "block": answered.number,
                    "label": self.place(written[1]),
                    "tags": [],
                    "item_types": ["text"],
                }
            )
            self.begin(answered)
        return self.local(answer)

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
        self._tags.update((tag, self._described(tag)) for tag in _tests(option))
        self.options.append(
            {
                "item": self.outline.items[option],
                "block": pick.number,
                "label": self.place(option.label),
                "tags": [self._tags[tag] for tag in _tests(option)],
                "item_types": [self.numbering.type(item.type) for item in self._items(option)],
            }
        )
        if any(isinstance(tag, nodes.NoOdds) for tag in option.tags):
            self.options[-1]["no_odds"] = True

    def _described(self, tag: nodes.Tag) -> Tag:
        match tag:
            case nodes.Condition():
                return {"sort": "if", "probe": self.probe_of_condition(tag, tag.test)}
            case nodes.Needs():
                return {"sort": "needs", "probe": self.probe_of_condition(tag, tag.test)}
            case nodes.Pay():
                return {"sort": "pay", "probe": self.probe_of_condition(tag, tag)}
            case nodes.Each():
                return {"sort": "for", "probe": self.probe(tag, [])}
        return {"sort": "once", "probe": self.probe(tag, [])}

    # Drawing it

    def _draw(self, menu: nodes.Menu, fallback: Block | None) -> None:
        may_fail = fallback is None and all(map(_tests, menu.options))
        may_lock = any(isinstance(tag, nodes.Needs) for o in menu.options for tag in o.tags)
        self.out.append(("open_menu", may_fail, may_lock))
        for option in menu.options:
            tags = _tests(option)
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
        self,
        option: nodes.Option,
        tags: Sequence[nodes.Tag],
        bill: list[Expression],
        unmet: nodes.Needs | None = None,
    ) -> None:
        if not tags and unmet:
            label, reason = self.prose(option.label), self.value(unmet.reason)
            self.out.append(("lock", self.place(option), label, reason))
            return
        if not tags:
            self._offer(option, bill)
            return
        tag, later = tags[0], tags[1:]
        hidden: Statements = [("hide", self._tags[tag]["probe"])]
        match tag:
            case nodes.Each():
                item, items = self.number(self.declared(tag.name)), self.walked(tag.items)
                rest, _ = self.aside(partial(self._offer_if, option, later, bill, unmet))
                self.out.append(("each", item, items, rest))
                return
            case nodes.Condition():
                test = self.value(tag.test)
            case nodes.Needs():
                test = self.value(tag.test)
                # Locked, it has no price to afford; but it can still be hidden.
                hiding = [each for each in later if not isinstance(each, nodes.Pay | nodes.Needs)]
                hidden += self.aside(partial(self._offer_if, option, hiding, bill, tag))[0]
            case nodes.Pay():
                amount = self.temporary(self.value(tag.amount))
                cell = self.cell(tag.purse, self._payer(tag))
                bill = [*bill, self.temporary(("tuple", [cell, amount]))]
                test = self.operation(tag, "affords", DEPTH, ("tuple", bill))
            case _:
                test = self.operation(tag, "is_unpicked", self._once(option))
        shown, _ = self.aside(partial(self._offer_if, option, later, bill, unmet))
        self.out.append(("branch", [(test, shown), (None, hidden)]))

    def _offer(self, option: nodes.Option, bill: list[Expression]) -> None:
        number, items = self._numbers[option], [*map(self.number, self._items(option))]
        label = self.program.translated(option.label)
        if is_constant(label, self.program) and not items and not bill:
            self.out.append(("offer_fixed", number, self.constants.text(label)))
            return
        price = self.operation(option, "price", DEPTH, ("tuple", bill)) if bill else None
        self.out.append(("offer", self.place(option), number, self.prose(label), items, price))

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


def _tests(option: nodes.Option) -> list[nodes.Tag]:
    """The tags that decide whether an option is on offer."""
    return [tag for tag in option.tags if not isinstance(tag, nodes.NoOdds)]
