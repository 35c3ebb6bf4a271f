"""Tests that cannot fail."""

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


def warn_of_empty_test(context: Context, test: Routine) -> None:
    usage = context.usage[test]
    if "answer" not in usage.built_ins and not any(map(_checks, usage.statements)):
        hint = "Add an `expect` for what should be so."
        context.warn(Code.EMPTY_TEST, test.span, "This test checks nothing.", hint)


def _checks(line: nodes.Statement) -> bool:
    if not isinstance(line, nodes.Direction):
        return False
    return line.word == "choose" or (line.word == "expect" and line.values[0].span.text != "true")
