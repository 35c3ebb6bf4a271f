"""Whether an expression can be worked out again without changing the game."""

from wutherwyld.check.builtins import IMPURE
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Builtin, Routine
from wutherwyld.syntax import nodes


def is_pure(expression: nodes.Node, program: Program) -> bool:
    for node in expression.walk():
        callee = program.referent(node) if isinstance(node, nodes.Call) else None
        if isinstance(node, nodes.Dice) or (isinstance(callee, Routine) and callee.role != "def"):
            return False
        if isinstance(callee, Builtin) and callee.name in IMPURE:
            return False
        original = program.originals.get(node) if isinstance(node, nodes.Expression) else None
        if original and original.formula is None:
            return False
    return True
