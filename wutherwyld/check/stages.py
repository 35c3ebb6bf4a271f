"""Keeps a story from replacing an `enter` or an `exit` that a used story's rules depend on."""

from wutherwyld.check.report import Report, place_of
from wutherwyld.check.symbols import Routine
from wutherwyld.diagnostics.codes import Code


def check_stages(report: Report) -> None:
    for routine in report.program.routines:
        owner = routine.owner
        if routine.role != "part" or routine.key not in ("enter", "exit") or routine.in_amend:
            continue
        replaced = owner.parent.find(routine.key) if owner and owner.parent else None
        if isinstance(replaced, Routine) and _does_private_work(replaced, routine):
            message = f"This would replace `{replaced.label}`, which that story's rules depend on."
            end = "start" if routine.key == "enter" else "end"
            place = place_of(replaced.span, routine.span)
            hint = f"Put these lines at the {end} of the body. See {place}."
            report.error(Code.MISMATCH, routine.span, message, hint)


def _does_private_work(part: Routine, replacement: Routine) -> bool:
    """Which the replacement could not do in its place."""
    return any(c.name.startswith("_") and c.package is not replacement.package for c in part.calls)
