"""Compiles ahead the expressions that an engine works out apart from their routine.

Those are the values in a condition, to show why it failed; and a pure `let`, which a restore
may find new.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Local
from wutherwyld.compiled.story import Probe
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.expressions import ExpressionWriter
from wutherwyld.compiler.purity import is_pure
from wutherwyld.syntax import nodes

_MOST_VALUES = 24
_Named = nodes.Name | nodes.Dot | nodes.Index | nodes.Call | nodes.Comprehension


class ProbeWriter:
    def __init__(self, expressions: ExpressionWriter) -> None:
        self.expressions, self.code = expressions, expressions.code
        self.program = expressions.program
        self.written: list[Probe] = []

    def probe(self, about: nodes.Node, values: Sequence[nodes.Expression]) -> int:
        """A probe that takes the locals which its values read."""
        inside = [node for value in values for node in value.walk()]
        own = {
            self.expressions.declared(node.name) for node in inside if isinstance(node, nodes.Each)
        }
        given = [s for s in self.program.named_in(*values) if isinstance(s, Local) and s not in own]
        if self.code.routine.self_ and any(map(self._may_read_self, inside)):
            given.append(self.code.routine.self_)
        numbers = {self.code.number(local) for local in given if local is not self.code.fixed_self}
        self.written.append(
            {
                "place": self.code.place(about),
                "locals": sorted(numbers),
                "values": [
                    (self.code.place(value), self.expressions.value(value)) for value in values
                ],
            }
        )
        return len(self.written) - 1

    def _may_read_self(self, node: nodes.Node) -> bool:
        return node in self.program.originals or self.program.builtin_name(node) == "picked"

    def probe_of_condition(self, about: nodes.Node, test: nodes.Node) -> int:
        """A probe of the values that a reader would ask about."""
        values = (v for v in _named_values(test, self.program) if not is_constant(v, self.program))
        return self.probe(about, list(islice(values, _MOST_VALUES)))


def _named_values(node: nodes.Node, program: Program) -> Iterator[nodes.Expression]:
    if isinstance(node, _Named) and node in program.types and is_pure(node, program):
        yield node
    if isinstance(node, nodes.Call):
        for argument in node.arguments:
            yield from _named_values(argument.value, program)
    elif not isinstance(node, _Named):
        for child in node.children():
            yield from _named_values(child, program)
