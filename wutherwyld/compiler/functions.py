"""Lowers calls of the built-in functions. Most are the operation of the same name."""

from typing import cast

from wutherwyld.check.builtins import FUNCTIONS, Trait
from wutherwyld.check.symbols import Enum, Kind
from wutherwyld.check.types import INT, TEXT
from wutherwyld.compiled.instructions import Clause, Expression, Operation
from wutherwyld.compiled.story import HELD
from wutherwyld.compiler.blocks import DEPTH, NONE
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.expressions import ExpressionWriter
from wutherwyld.compiler.purity import is_pure
from wutherwyld.syntax import nodes
from wutherwyld.text.languages import ENGLISH_PLURALS, PERIOD


def lower_call(writer: ExpressionWriter, name: str, call: nodes.Call) -> Expression:
    code = writer.code
    written = [argument.value for argument in call.arguments]
    traits, operation = FUNCTIONS[name].traits, cast(Operation, FUNCTIONS[name].operation)
    if Trait.TAKES_TURNS in traits:
        return _in_turn(writer, call, operation, written)
    if name == "ask":
        return _ask(writer, call)
    if name == "openly":
        return _openly(writer, call, *written)
    if name == "picked":
        return "value", writer.picks(written[0])
    if name == "title":
        owner = writer.expression(written[0].owner) if isinstance(written[0], nodes.Dot) else None
        return code.operation(call, operation, DEPTH, writer.cell(written[0], owner))
    if Trait.PRINTS in traits and len(written) == 1:
        return code.operation(call, operation, writer.as_text(written[0]))
    if media := code.program.media.get(call):
        number: Expression = ("constant", code.numbering.media[media.path])
        return code.operation(call, "show_media", number, writer.value(written[1]))
    if name == "every" and isinstance(of := code.program.referent(written[0]), Kind | Enum):
        every = of.members if isinstance(of, Enum) else code.numbering.things_of(of)
        return "constant", [code.constants.symbol(symbol) for symbol in every]
    arguments = writer.operands(written)
    match name:
        case "len" if code.program.types[written[0]] is TEXT:
            operation = "length"
        case "answer":
            arguments = [("tuple", arguments)]
        case "min" | "max" if len(arguments) > 1:
            operation = "least" if name == "min" else "greatest"
        case "plural" if code.program.plural_rules[call] != ENGLISH_PLURALS:
            return _plural(writer, call, *arguments)
    if Trait.RUNS_FORMULAS in traits:
        arguments.insert(0, DEPTH)
    return code.operation(call, operation, *arguments)


def _openly(
    writer: ExpressionWriter,
    call: nodes.Call,
    dice: nodes.Expression,
    purpose: nodes.Expression | None = None,
) -> Expression:
    code = writer.code
    shown = code.operation(call, "show_dice", writer.value(purpose) if purpose else NONE)
    if writer.has_wait(dice):
        code.do(shown)
        shown = NONE
    # As an argument, `shown` is worked out before the dice are.
    return code.operation(call, "hide_dice", shown, writer.expression(dice))


def _plural(
    writer: ExpressionWriter, call: nodes.Call, number: Expression, *forms: Expression
) -> Expression:
    """Look the form up in the language's table, as `languages.plural_form` does."""
    code = writer.code
    size = code.hidden(HELD, INT)
    read, period = code.local(size), cast(Expression, ("constant", PERIOD))
    last_digits = writer.calculate(call, read, "%", period)
    is_small: Expression = ("compare", "<", "plain", read, period)
    row: Expression = ("if", is_small, read, writer.calculate(call, period, "+", last_digits))
    table: Expression = ("constant", [*code.program.plural_rules[call].table])
    form: Expression = ("item", ("tuple", forms), ("item", table, row))
    # A loop over one item gives the number a name, so that it is worked out only once.
    only: Expression = ("tuple", [code.operation(call, "abs", number)])
    clause: Clause = ("for", code.number(size), only)
    return "item", ("collect", [clause], form), ("constant", 0)


def _in_turn(
    writer: ExpressionWriter, call: nodes.Call, name: Operation, texts: list[nodes.Expression]
) -> Expression:
    code = writer.code
    code.has_vary, translation = True, code.program.translation
    source = translation.counted_as.get(call, call) if translation else call
    counter: Expression = ("constant", {"vary": list(code.varies).index(source)})
    turn = code.operation(call, name, counter, ("constant", len(texts)))
    if all(is_constant(text, code.program) for text in texts):
        return "item", ("constant", [*map(code.constants.of, texts)]), turn
    return "select", turn, [*map(writer.value, texts)]


def _ask(writer: ExpressionWriter, call: nodes.Call) -> Expression:
    """A menu of one option, the default. Its item is the answer, which a player may replace."""
    code = writer.code
    written = [argument.value for argument in call.arguments]
    with code.scope():
        # The menu may be drawn again, so what cannot be worked out twice is held.
        held = [
            code.bind(code.hidden(HELD, TEXT), writer.value(node))
            for node in written
            if not all(is_pure(each, code.program) for each in written)
        ]
        draw = code.new_block()
        code.jump(draw, code.out)
        code.waits_at(draw, call, "menu")
        code.begin(draw)
        code.out.append(("open_menu", False, False))
        question, default = held or map(writer.value, written)
        question, answer = code.temporary(question), code.hidden(HELD, TEXT)
        code.set(answer, default)
        answered, place = code.new_block(answer), code.place(call)
        code.out += [
            (
                "offer",
                place,
                len(code.options),
                code.local(answer),
                [code.number(answer)],
                None,
            ),
            ("show", place, "question", question),
            ("ask", draw.number),
        ]
        assert code.item is not None
        code.options.append(
            {
                "item": code.outline.items[code.item],
                "block": answered.number,
                "label": code.place(written[1]),
                "tags": [],
                "item_types": ["text"],
            }
        )
        code.begin(answered)
    return code.local(answer)
