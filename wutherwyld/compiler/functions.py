"""Lowers calls of the built-in functions. Most are the operation of the same name."""

from functools import cached_property
from typing import cast

from wutherwyld.check.builtins import FUNCTIONS, Trait
from wutherwyld.check.symbols import Enum, Kind
from wutherwyld.check.types import INT, TEXT
from wutherwyld.compiled.instructions import Clause, Expression, Operation
from wutherwyld.compiled.story import HELD
from wutherwyld.compiler.blocks import DEPTH, NONE
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.expressions import ExpressionWriter
from wutherwyld.compiler.outlines import own_nodes
from wutherwyld.syntax import nodes
from wutherwyld.text.languages import ENGLISH_PLURALS, PERIOD


class FunctionWriter(ExpressionWriter):
    has_vary = False

    def builtin(self, name: str, call: nodes.Call) -> Expression:
        written = [argument.value for argument in call.arguments]
        traits, operation = FUNCTIONS[name].traits, cast(Operation, FUNCTIONS[name].operation)
        if Trait.TAKES_TURNS in traits:
            return self._in_turn(call, operation, written)
        if name == "openly":
            return self._openly(call, *written)
        if Trait.PRINTS in traits and len(written) == 1:
            return self.operation(call, operation, self.as_text(written[0]))
        if media := self.program.media.get(call):
            number: Expression = ("constant", self.numbering.media[media.path])
            return self.operation(call, "show_media", number, self.value(written[1]))
        if name == "every" and isinstance(of := self.program.referent(written[0]), Kind | Enum):
            every = of.members if isinstance(of, Enum) else self.numbering.things_of(of)
            return "constant", [self.constants.symbol(symbol) for symbol in every]
        arguments = self.operands(written)
        match name:
            case "len" if self.program.types[written[0]] is TEXT:
                operation = "length"
            case "min" | "max" if len(arguments) > 1:
                operation = "least" if name == "min" else "greatest"
            case "plural" if self.program.plural_rules[call] != ENGLISH_PLURALS:
                return self._plural(call, *arguments)
        if Trait.RUNS_FORMULAS in traits:
            arguments.insert(0, DEPTH)
        return self.operation(call, operation, *arguments)

    def _openly(
        self, call: nodes.Call, dice: nodes.Expression, purpose: nodes.Expression | None = None
    ) -> Expression:
        shown = self.operation(call, "show_dice", self.value(purpose) if purpose else NONE)
        if self.has_wait(dice):
            self.do(shown)
            shown = NONE
        # As an argument, `shown` is worked out before the dice are.
        return self.operation(call, "hide_dice", shown, self.expression(dice))

    def _plural(self, call: nodes.Call, number: Expression, *forms: Expression) -> Expression:
        """Look the form up in the language's table, as `languages.plural_form` does."""
        size = self.hidden(HELD, INT)
        read, period = self.local(size), cast(Expression, ("constant", PERIOD))
        last_digits = self.calculate(call, read, "%", period)
        is_small: Expression = ("compare", "<", "plain", read, period)
        row: Expression = ("if", is_small, read, self.calculate(call, period, "+", last_digits))
        table: Expression = ("constant", [*self.program.plural_rules[call].table])
        form: Expression = ("item", ("tuple", forms), ("item", table, row))
        # A loop over one item gives the number a name, so that it is worked out only once.
        only: Expression = ("tuple", [self.operation(call, "abs", number)])
        clause: Clause = ("for", self.number(size), only)
        return "item", ("collect", [clause], form), ("constant", 0)

    def _in_turn(
        self, call: nodes.Call, name: Operation, texts: list[nodes.Expression]
    ) -> Expression:
        self.has_vary, translation = True, self.program.translation
        source = translation.counted_as.get(call, call) if translation else call
        counter: Expression = ("constant", {"vary": list(self.varies).index(source)})
        turn = self.operation(call, name, counter, ("constant", len(texts)))
        if all(is_constant(text, self.program) for text in texts):
            return "item", ("constant", [*map(self.constants.of, texts)]), turn
        return "select", turn, [*map(self.value, texts)]

    @cached_property
    def varies(self) -> dict[nodes.Node, tuple[int, int]]:
        """Each `vary` and `stages`: its item in the outline, and its number there from 1."""
        found: dict[nodes.Node, tuple[int, int]] = {}
        for item, index in self.outline.items.items():
            varies = [n for n in own_nodes(item) if self.program.calls(n, Trait.TAKES_TURNS)]
            found.update((call, (index, number)) for number, call in enumerate(varies, 1))
        return found
