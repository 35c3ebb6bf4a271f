"""Finds formulas that always need their own value, though their types are known."""

from collections.abc import Iterable, Iterator

from wutherwyld.check.builtins import Trait
from wutherwyld.check.graphs import reachable, traps
from wutherwyld.check.program import Program
from wutherwyld.check.report import Report, chained
from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


def check_formulas(typed: Iterable[Routine], report: Report) -> None:
    """`typed` are the defs that needed no inference, which finds every other circle."""
    program = report.program
    needs: dict[Routine, list[Routine]] = {}

    def needed_by(routine: Routine) -> list[Routine]:
        found = (_formula(node, program) for node in program.formula_uses.get(routine, ()))
        needs[routine] = [other for other in found if other]
        return needs[routine]

    def must_enter(routine: Routine, others: set[Routine]) -> bool:
        return routine.formula is not None and _must_need(routine.formula, others, program)

    reachable((routine for routine in typed if routine in program.formula_uses), needed_by, set())
    for chain in traps(needs, must_enter):
        # Blame the last story in `use` order: the others work without it.
        blamed = max(chain, key=lambda routine: program.packages.index(routine.package))
        message = f"This goes in a circle: {chained([r.label for r in chain], 'needs')}."
        hint = "Give it a way to stop: `VALUE if CONDITION else ...`."
        report.error(Code.CYCLE, blamed.span, message, hint)


def _formula(node: nodes.Node, program: Program) -> Routine | None:
    routine = program.certain_routine(node) if isinstance(node, nodes.Name | nodes.Dot) else None
    # A field is counted at its dot, so its bare name is skipped.
    if routine is None or (routine.owner and isinstance(node, nodes.Name)):
        return None
    return routine if routine.role == "def" else None


def _must_need(node: nodes.Node, others: set[Routine], program: Program) -> bool:
    if isinstance(node, nodes.Conditional):
        if all(_must_need(side, others, program) for side in (node.then, node.otherwise)):
            return True
    elif _formula(node, program) in others:
        return True
    return any(_must_need(part, others, program) for part in _always_worked_out(node, program))


def _always_worked_out(node: nodes.Node, program: Program) -> Iterator[nodes.Node]:
    match node:
        case nodes.Conditional():
            yield node.test
        case nodes.Logic():
            yield node.operands[0]
        case nodes.Comprehension():
            yield node.clauses[0]
        case nodes.Call() if program.calls(node, Trait.TAKES_TURNS):
            pass
        case _:
            yield from node.children()
