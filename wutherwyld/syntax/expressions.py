"""Turns lark's trees for expressions into nodes."""

from collections.abc import Iterable, Sequence

from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.grammar import Context, Parsed, parse
from wutherwyld.syntax.scan import PRINTED_RANGE, text_too_long, too_deep
from wutherwyld.syntax.text import as_typed, scan_text

_new = tuple.__new__  # a third of the time of calling a NamedTuple's class
_WORDS = {"TRUE": True, "FALSE": False, "NONE": None}
# One level of brackets may hold an operator and a call, which are a level of tree each.
_DEEPEST = 2 * limits.NESTING + 2


class Fragment:
    """A stretch of code in a file: its tree, and the means to turn that into nodes."""

    __slots__ = ("base", "depth", "source", "tokens", "tree")

    def __init__(
        self, source: Source, start: int, code: str, context: Context, depth: int = 0
    ) -> None:
        self.source, self.base, self.depth = source, start, depth
        try:
            self.tree, self.tokens = parse(code, context)
        except Mistake as mistake:
            raise mistake.moved(start) from None

    def span(self, token: Parsed) -> SourceRange:
        _, _, start, end = self.tokens[token.start_pos]
        return _new(SourceRange, (self.source, self.base + start, self.base + end))

    def text(self, token: Parsed) -> str:
        text: str = self.tokens[token.start_pos].text
        return text

    def name(self, token: Parsed) -> nodes.Name:
        _, text, start, end = self.tokens[token.start_pos]
        return nodes.Name(
            _new(SourceRange, (self.source, self.base + start, self.base + end)), text
        )

    def string(self, token: Parsed) -> nodes.Text:
        span = self.span(token)
        return read_text(span, [(span.start + 1, span.end - 1)], self.depth)

    def title(self, token: Parsed | None) -> nodes.Text | None:
        return None if token is None else self.string(token)

    def number(self, token: Parsed, digits: str = "", sign: int = 1) -> int:
        digits = digits or self.text(token)
        if len(digits) < 19:
            return sign * int(digits)
        digits = digits.lstrip("0") or "0"
        # Python refuses to convert thousands of digits, so length is looked at first.
        if len(digits) > 19 or not limits.SMALLEST <= sign * int(digits) <= limits.LARGEST:
            _, start, end = self.span(token)
            hint = f"The largest is {limits.LARGEST:,}."
            raise Mistake(Code.TOO_LARGE, start, end, "This number is too large.", hint)
        return sign * int(digits)

    def dice(self, token: Parsed) -> nodes.Dice:
        count, _, rest = self.text(token).lower().partition("d")
        sides, _, kept = rest.partition("k")
        dice = nodes.Dice(self.span(token), self.number(token, count or "1"), 3, sides == "f")
        if not dice.fudge:
            dice.sides = self.number(token, sides)
        if kept:
            dice.keep, dice.lowest = self.number(token, kept[1:]), kept[0] == "l"
            if not 1 <= dice.keep <= dice.count:
                _, start, end = dice.span
                message = f"`{dice.span.text}` keeps {dice.keep} of {dice.count} dice."
                hint = "Give the number rolled first, and the number kept last: `4d6kh3`."
                raise Mistake(Code.BAD_DICE, start, end, message, hint)
        return dice

    def rows(self, tree: Parsed) -> nodes.Rows:
        first, last = tree.children[0].children, tree.children[-1].children
        span = self.span(first[0]).to(self.span(last[-1]))
        low, high = (self.number(bound[-1], sign=-1 if bound[1:] else 1) for bound in (first, last))
        if len(tree.children) == 3 and not PRINTED_RANGE.fullmatch(span.text):
            message = "A range with a hyphen has no spaces, and no number below 0."
            hint = f"Write `{low}..{self.text(last[0]) if high == 0 else high}`."
            raise Mistake(Code.SYNTAX, span.start, span.end, message, hint)
        return nodes.Rows(span, low, high)

    def type(self, tree: Parsed | None) -> nodes.TypeName | None:
        names = []
        while tree is not None:
            token, tree = tree.children
            names.append(self.name(token))
        if len(names) > limits.NESTING:
            raise too_deep(names[0].span.start, names[-1].span.end)
        written = None
        for name in reversed(names):
            written = nodes.TypeName(name.span.to(names[-1].span), name, written)
        return written

    def optional(self, tree: Parsed | None) -> nodes.Expression | None:
        return None if tree is None else self.expression(tree)

    def expressions(self, trees: Iterable[Parsed]) -> list[nodes.Expression]:
        return [self.expression(tree) for tree in trees]

    def expression(self, tree: Parsed) -> nodes.Expression:
        if isinstance(tree, str):
            return self._token(tree)
        self.depth += 1
        if self.depth > _DEEPEST:
            raise too_deep(self.base, self.base + 1)
        node = self._compound(tree.data, tree.children)
        self.depth -= 1
        return node

    def arguments(self, trees: Iterable[Parsed]) -> list[nodes.Argument]:
        arguments = []
        for tree in trees:
            token, value = tree.children[0], self.expression(tree.children[1])
            name = None if token is None else self.name(token)
            arguments.append(nodes.Argument((name or value).span.to(value.span), name, value))
        return arguments

    def clause(self, tree: Parsed) -> nodes.Each | nodes.Condition:
        value = self.expression(tree.children[-1])
        if tree.data == "condition":
            return nodes.Condition(value.span, value)
        name = self.name(tree.children[0])
        return nodes.Each(name.span.to(value.span), name, value)

    def _token(self, token: Parsed) -> nodes.Expression:
        match token.type:
            case "NAME" | "SELF":
                return self.name(token)
            case "NUMBER":
                return nodes.Constant(self.span(token), self.number(token))
            case "STRING":
                return self.string(token)
            case "THROW":
                return self.dice(token)
        return nodes.Constant(self.span(token), _WORDS[token.type])

    def _compound(self, rule: str, parts: list[Parsed]) -> nodes.Expression:
        if rule in ("group", "list", "comprehension"):
            return self._bracketed(rule, self.span(parts[0]).to(self.span(parts[-1])), parts[1:-1])
        if rule in ("not", "negative"):
            sign = self.span(parts[0])
            if rule == "negative" and getattr(parts[1], "type", "") == "NUMBER":
                return nodes.Constant(sign.to(self.span(parts[1])), self.number(parts[1], sign=-1))
            operand = self.expression(parts[1])
            return nodes.Unary(sign.to(operand.span), parts[0].value, operand)
        first = self.expression(parts[0])
        if rule == "dot":
            field = self.name(parts[1])
            return nodes.Dot(first.span.to(field.span), first, field)
        if rule == "index":
            return nodes.Index(first.span.to(self.span(parts[2])), first, self.expression(parts[1]))
        if rule == "call":
            span = first.span.to(self.span(parts[-1]))
            return nodes.Call(span, first, self.arguments(parts[1:-1]))
        infix = rule in ("sum", "product", "die", "multiple", "comparison", "dashed")
        operands = [first, *self.expressions(parts[2::2] if infix else parts[1:])]
        span = first.span.to(operands[-1].span)
        match rule:
            case "sum" | "product" | "die" | "multiple":
                return nodes.Arithmetic(span, [sign.value for sign in parts[1::2]], operands)
            case "comparison":
                return nodes.Comparison(span, " ".join(parts[1].children), *operands)
            case "range" | "dashed":
                return nodes.Range(span, *operands)
            case "conditional":
                return nodes.Conditional(span, operands[1], first, operands[2])
        return nodes.Logic(span, "or" if rule == "disjunction" else "and", operands)

    def _bracketed(self, rule: str, span: SourceRange, parts: list[Parsed]) -> nodes.Expression:
        if rule == "list":
            return nodes.ListOf(span, [*map(_list_item, self.expressions(parts))])
        if rule == "comprehension":
            if len(parts) > limits.NESTING:
                raise too_deep(span.start, span.end)
            clauses = [self.clause(part) for part in parts[1:]]
            return nodes.Comprehension(span, clauses, self.expression(parts[0]))
        self.depth -= 1  # brackets add no node, and have a limit of their own
        inner = self.expression(parts[0])
        self.depth += 1
        if not isinstance(inner, nodes.Name):
            inner.span = span
        return inner


def _list_item(item: nodes.Expression) -> nodes.Expression:
    if type(item) is nodes.Arithmetic and (ends := PRINTED_RANGE.fullmatch(item.span.text)):
        message = "A hyphen makes a range only in a table's row or a branch."
        hint = f"A range is a list of its own: `{ends[1]}..{ends[2]}`. "
        hint += f"To subtract, write `{ends[1]} - {ends[2]}`."
        raise Mistake(Code.SYNTAX, item.span.start, item.span.end, message, hint)
    return item


def read_text(
    span: SourceRange, stretches: Sequence[tuple[int, int]], depth: int = 0, *, raw: bool = False
) -> nodes.Text:
    source = span.source

    def insertion(start: int, end: int) -> nodes.Expression:
        # A string costs the stack about as much as two operators do.
        code = Fragment(source, start, source.text[start:end], Context.EXPRESSION, depth + 2)
        if code.depth > _DEEPEST:
            raise too_deep(start, end)
        return code.expression(code.tree)

    long = span.end - span.start > limits.TEXT
    if long and sum(end - start for start, end in stretches) > limits.WRITTEN_TEXT:
        raise text_too_long(span.start)
    pieces = (
        as_typed(source.text, *stretches[0])
        if raw
        else scan_text(source.text, stretches, insertion)
    )
    if long and sum(len(piece) for piece in pieces if isinstance(piece, str)) > limits.TEXT:
        raise text_too_long(span.start)
    return nodes.Text(span, pieces)
