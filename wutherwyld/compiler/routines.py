"""Compiles one routine: its declaration, and its body."""

from wutherwyld.check.symbols import Local, Routine
from wutherwyld.check.types import VOID
from wutherwyld.compiled import story as compiled
from wutherwyld.compiler.blocks import BlockWriter
from wutherwyld.compiler.constants import Constants, is_constant
from wutherwyld.compiler.numbering import Numbering, is_empty
from wutherwyld.compiler.sites import Sites
from wutherwyld.compiler.statements import StatementWriter


def plain_name(routine: Routine) -> str:
    """How saves name a routine, until two have the same name."""
    owner = f"{routine.owner}." if routine.owner and routine.role not in ("body", "title") else ""
    role = "" if routine.role in ("body", "procedure", "part", "def") else f" {routine.role}"
    return f"{routine.package.name}.{owner}{routine.name}{role}"


def declaration(numbering: Numbering, routine: Routine, name: str) -> compiled.Routine:
    declared: compiled.Routine = {
        "name": name,
        "label": routine.label,
        "role": routine.role,
        "package": numbering.packages[routine.package],
        "place": numbering.place(routine.span),
        "parameters": [_parameter(numbering, local) for local in routine.locals_in],
    }
    if routine.result not in (None, VOID):
        declared["result"] = numbering.type(routine.result)
    if routine.formula is None:
        if is_empty(routine):
            declared["empty"] = True
        if numbering.may_wait(routine):
            declared["family"] = numbering.families[routine.origin]
            origin = routine.origin
            qualified = f"{origin.package.name}.{origin.name}"
            if routine in numbering.without_anytime:
                declared["no_anytime"] = True
            if routine.role == "anytime":
                declared["saved_as"] = "anytime", name
            elif routine.role == "change":
                declared["saved_as"] = "change", origin.key if routine.owner else qualified
            elif routine.owner:
                declared["saved_as"] = "part", routine.key
            else:
                declared["saved_as"] = "procedure", qualified
    elif is_constant(routine.formula, numbering.program):
        constants = Constants(numbering)
        declared["constant"] = constants.of(routine.formula), constants.texts
    return declared


def _parameter(numbering: Numbering, local: Local) -> compiled.Parameter:
    parameter: compiled.Parameter = {"name": local.name, "type": numbering.type(local.type)}
    if local.default:
        parameter["default"] = numbering.routine(local.default)
    return parameter


def body(numbering: Numbering, routine: Routine) -> compiled.Body:
    writer = BlockWriter(numbering, routine)
    statements = StatementWriter(writer)
    statements.write_routine()
    sites = Sites(statements.probes)
    waits, live = sites.sites(), sites.live_locals()
    items = [writer.place(item) for item in writer.outline.items]
    compiled_body: compiled.Body = {
        "blocks": writer.finished_blocks(),
        "places": list(writer.places),
        "texts": writer.constants.texts,
        "outline": writer.outline.written,
        "items": items,
    }
    if waits:
        compiled_body.update({"sites": waits, "live": live, "options": writer.options})
    if statements.probes.written:
        compiled_body["probes"] = statements.probes.written
    if writer.has_vary:
        compiled_body["varies"] = list(writer.varies.values())
    if waits or writer.has_vary:  # a save can point into it
        compiled_body["inserting"] = writer.outline.inserting()
    if former := writer.outline.former_hashes(numbering.program):
        compiled_body["former"] = former
    return compiled_body
