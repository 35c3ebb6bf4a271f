"""Expressions whose values are known before play, and text as spans."""

import re
from collections.abc import Sequence

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import EnumMember, Symbol, Table, Thing
from wutherwyld.compiled.instructions import FUDGE, Constant
from wutherwyld.compiled.story import TextSpan
from wutherwyld.compiler.numbering import Numbering
from wutherwyld.diagnostics import limits
from wutherwyld.syntax import nodes
from wutherwyld.text.emphasis import EM_OFF, EM_ON, MARKS, STRONG_OFF, STRONG_ON

_MARK = re.compile(f"([{MARKS}])")
_STYLES = {EM_ON: "emphasis", STRONG_ON: "strong"}


def is_constant(node: nodes.Expression | None, program: Program, as_written: bool = False) -> bool:
    """A translation may have insertions where its source has none, and the other way round."""
    match node if as_written or node is None else program.translated(node):
        case nodes.Constant() | nodes.Text(pieces=[] | [str()]):
            return True
        case nodes.Name() as name:
            return isinstance(program.meaning[name], Thing | EnumMember | Table)
        case nodes.ListOf(items=items):
            constant = (is_constant(item, program, as_written) for item in items)
            return len(items) <= limits.ITEMS and all(constant)
    return False


def dice_numbers(dice: nodes.Dice) -> tuple[int, int, int]:
    """What `total` takes: a count, sides, and how many to keep, below 0 for the lowest."""
    return dice.count, FUDGE if dice.fudge else dice.sides, -dice.keep if dice.lowest else dice.keep


class Constants:
    """The constants of one routine, with its table of text."""

    def __init__(self, numbering: Numbering) -> None:
        self.numbering = numbering
        self.texts: list[Sequence[TextSpan]] = []

    def of(self, node: nodes.Expression) -> Constant:
        """The value of an expression for which `is_constant` holds."""
        node = self.numbering.program.translated(node)
        match node:
            case nodes.Constant():
                return node.value
            case nodes.Text():
                return {"text": self.text(node)}
            case nodes.ListOf():
                return [self.of(item) for item in node.items]
        assert isinstance(node, nodes.Name)
        return self.symbol(self.numbering.program.meaning[node])

    def symbol(self, symbol: Symbol) -> Constant:
        if isinstance(symbol, Thing):
            return {"thing": self.numbering.things[symbol]}
        if isinstance(symbol, EnumMember):
            return {"member": self.numbering.members[symbol]}
        assert isinstance(symbol, Table)
        return {"table": self.numbering.tables[symbol]}

    def text(self, node: nodes.Text) -> int:
        self.texts.append(text_spans(node.pieces))
        return len(self.texts) - 1


def text_spans(pieces: Sequence[str | nodes.Expression]) -> list[TextSpan]:
    open_spans: list[list[TextSpan]] = [[]]
    insertions = 0
    for piece in pieces:
        if not isinstance(piece, str):
            open_spans[-1].append(insertions)
            insertions += 1
            continue
        for part in filter(None, _MARK.split(piece)):
            if part in _STYLES:
                inner: list[TextSpan] = []
                open_spans[-1].append({_STYLES[part]: inner})
                open_spans.append(inner)
            elif part in (EM_OFF, STRONG_OFF):
                open_spans.pop()
            else:
                open_spans[-1].append(part)
    return open_spans[0]
