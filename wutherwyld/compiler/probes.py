"""Compiles ahead the expressions that an engine works out apart from their routine.

Those are the values in a condition, to show why it failed; and a pure `let`, which a restore
may find new.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Local, Routine
from wutherwyld.compiled.story import Probe
from wutherwyld.compiler.constants import is_constant
from wutherwyld.compiler.functions import FunctionWriter
from wutherwyld.compiler.numbering import Numbering
from wutherwyld.compiler.purity import is_pure
from wutherwyld.syntax import nodes

_MOST_VALUES = 24
_Named = nodes.Name | nodes.Dot | nodes.Index | nodes.Call | nodes.Comprehension


class ProbeWriter(FunctionWriter):
    def __init__(self, numbering: Numbering, routine: Routine) -> None:
        super().__init__(numbering, routine)
        self.probes: list[Probe] = []

    def probe(self, about: nodes.Node, values: Sequence[nodes.Expression]) -> int:
        """A probe that takes the locals which its values read."""
        inside = [node for value in values for node in value.walk()]
        own = {self.declared(node.name) for node in inside if isinstance(node, nodes.Each)}
        read = (self.program.meaning.get(node) for node in inside if isinstance(node, nodes.Name))
        given = [s for s in read if isinstance(s, Local) and s not in own]
        if self.routine.self_ and any(node in self.program.originals for node in inside):
            given.append(self.routine.self_)
        numbers = {self.number(local) for local in given if local is not self.fixed_self}
        self.probes.append(
            {
                "place": self.place(about),
                "locals": sorted(numbers),
                "values": [(self.place(value), self.value(value)) for value in values],
            }
        )
        return len(self.probes) - 1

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
