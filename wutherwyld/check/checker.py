"""Runs the checker's passes: read, declare, infer the types not written, check the rest."""

from collections.abc import Iterable
from pathlib import Path

from wutherwyld.check import cycles, flow
from wutherwyld.check.calls import signature
from wutherwyld.check.declare import Declarer
from wutherwyld.check.names import Names
from wutherwyld.check.packages import FileReader, gather, read_file
from wutherwyld.check.plurals import check_plurals
from wutherwyld.check.program import Program
from wutherwyld.check.report import chained, place_of
from wutherwyld.check.scope import typed_by
from wutherwyld.check.stages import check_stages
from wutherwyld.check.statements import StatementChecker
from wutherwyld.check.symbols import Local, Routine
from wutherwyld.check.title_page import read_title_page
from wutherwyld.check.types import UNKNOWN, VOID, Type, described, fits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, Mistake, StoryError, in_file_order
from wutherwyld.diagnostics.source import Source, SourceRange, whole_file
from wutherwyld.project.files import Home, shown
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_statements
from wutherwyld.syntax.expressions import Fragment
from wutherwyld.syntax.grammar import Context


@gc_paused()
def check(
    home: Home, *, tests: bool = True, read: FileReader = read_file, unsaved: Iterable[Path] = ()
) -> Program:
    """A story with all its errors found. It can be played only if `errors` is empty.

    With `tests` it has its tests, and so its fixtures too: see `fixtures.game_of`.
    `unsaved` are files that only `read` knows of: each joins the story whose folder it is in.
    """
    program = gather(home, tests, read, unsaved)
    if not program.diagnostics and not any(program.root.declarations()):
        hint = 'Start with `use lyretta`, or with `story NAME "Title":`.'
        place = whole_file(shown(home.path))
        program.diagnostics.append(Diagnostic(Code.NOTHING_TO_PLAY, place, "This is empty.", hint))
    return check_program(program)


@gc_paused()
def check_program(program: Program) -> Program:
    """Check a program whose packages have their files, paths and uses, and nothing more."""
    names = Declarer(program)
    names.declare_all()
    inferred = _infer(names, program.routines)
    for parameter in (p for routine in program.routines for p in routine.parameters if p.default):
        parameter.type = _type(parameter)
    for routine in program.routines:
        if routine not in inferred:
            _check_routine(names, routine)
    typed = (r for r in program.routines if r.role == "def" and r not in inferred)
    cycles.check_formulas((r for r in typed if r.result is not UNKNOWN), names.report)
    check_stages(names.report)
    return _finished(names)


def check_again(program: Program, routines: list[Routine]) -> None:
    """Check some bodies of a program whose other routines and declarations have no fault."""
    files = (file for package in program.packages for file in package.files)
    program.diagnostics = [found for file in files for found in file.diagnostics]
    names = Names(program)
    for routine in routines:
        _check_routine(names, routine)
    if any(routine.role == "part" for routine in routines):
        check_stages(names.report)
    _finished(names)


def _finished(names: Names) -> Program:
    """The passes that may read what was found in any body."""
    program = names.program
    program.title_page = read_title_page(names.report)
    check_plurals(names.report)
    program.diagnostics = names.report.final()
    return program


def check_snippet(program: Program, code: str, *, statement: bool = False) -> Routine:
    """A pure expression, or one statement, as the root story would read it. Raises StoryError."""
    source = Source("<expression>", code.strip())
    routine = Routine("value", "value", SourceRange(source, 0, len(source.text)), program.root)
    routine.result = UNKNOWN
    kept, program.diagnostics = program.diagnostics, []
    try:
        if statement:
            routine.role, routine.result = "test", VOID
            routine.body, program.diagnostics = parse_statements(source)
        else:
            fragment = Fragment(source, 0, source.text, Context.EXPRESSION)
            routine.formula = fragment.expression(fragment.tree)
        _check_routine(names := Names(program), routine)
        check_plurals(names.report)
    except Mistake as mistake:
        span = SourceRange(source, max(mistake.start, 0), mistake.end)
        raise StoryError([Diagnostic(mistake.code, span, mistake.message, mistake.hint)]) from None
    finally:
        found, program.diagnostics = program.diagnostics, kept
        del program.root.symbols_in[source]
    if found:
        program.forget(routine.walk())
        raise StoryError(in_file_order(found))
    return routine


def _infer(names: Names, routines: Iterable[Routine]) -> set[Routine]:
    """Give a type to each formula that shows it only by its value.

    A formula that needs another's type is tried again after that one. It does not
    recurse, so a chain of formulas may be any length.
    """
    found, inferred = names.program.diagnostics, set()
    pending = [r for r in routines if r.result is None and typed_by(r) is r][::-1]
    waiting: dict[Routine, None] = {}
    while pending:
        routine = pending[-1]
        if routine in inferred:
            pending.pop()
            continue
        assert routine.formula is not None
        mark, checker = len(found), StatementChecker(names, routine)
        result = checker.inferred(checker.check(routine.formula), routine.name, routine.formula)
        if not checker.uninferred:
            routine.result = routine.result or result
            inferred.add(routine)
            waiting.pop(routine, None)
            continue
        del found[mark:]
        waiting[routine] = None
        for needed, place in checker.uninferred.items():
            if needed in waiting:
                _report_cycle(names, list(waiting), needed, place)
                needed.result = UNKNOWN
            else:
                pending.append(needed)
    return inferred


def _report_cycle(names: Names, path: list[Routine], start: Routine, place: nodes.Node) -> None:
    circle = [*path[path.index(start) :], start]
    chain = chained([routine.label for routine in circle], "needs")
    hint = "One of them must have a value of its own."
    if all(routine.role == "def" for routine in circle):
        hint = f"If it is meant to recurse, write its type: `def {signature(start)} -> int = ...`."
    names.report.error(Code.CYCLE, place.span, f"This goes in a circle: {chain}.", hint)


def _check_routine(names: Names, routine: Routine) -> None:
    checker, original = StatementChecker(names, routine), typed_by(routine)
    wanted = original.result or UNKNOWN
    if routine.role == "change":
        for parameter in routine.parameters[:1]:
            if parameter.type is not None and not _same(parameter.type, wanted):
                message = f"`{routine}` holds {described(wanted)}, so that is what is wanted."
                names.report.error(Code.MISMATCH, parameter.span, message, "Leave the type out.")
            parameter.type = wanted
        wanted = VOID
    elif original is not routine:
        fitted = _check_replacement(names, routine, original)
        routine.result = wanted
        if routine.formula is not None and routine.span in names.program.redeclared:
            if not fits(given := checker.check(routine.formula), wanted) and fitted:
                message = f"`{routine}` is already a field that holds {described(wanted)}"
                message += f", but this is {described(given)}."
                hint = _see_original(names, routine, original)
                names.report.error(Code.MISMATCH, routine.span, message, hint)
            return
    if routine.formula is not None:
        user = "a condition" if routine.role == "always" else f"`{routine}`"
        checker.expect(routine.formula, wanted, user)
        return
    checker.block(routine.body)
    last = routine.body[-1] if routine.body else None
    if isinstance(last, nodes.Do) and names.program.referent(last.call) is None:
        return  # it may be a misspelt `return`, and is reported already
    if wanted is not VOID and not flow.block_stops(routine.body, names.program):
        message = f"`{routine}` can reach its end without returning {described(wanted)}."
        names.report.error(Code.MISSING_RETURN, routine.span, message, "Add a `return` at its end.")


def _check_replacement(names: Names, routine: Routine, original: Routine) -> bool:
    """Whether it has the original's parameters, and its type if one is written."""
    ours, theirs = routine.parameters, original.parameters
    if len(ours) != len(theirs) or not all(map(_same, map(_type, ours), map(_type, theirs))):
        message = f"`{routine}` must keep the parameters that it had: `{signature(original)}`."
    elif routine.result and original.result and not _same(routine.result, original.result):
        message = f"`{routine}` must keep the type that it had: {original.result}."
    else:
        return True
    hint = _see_original(names, routine, original)
    names.report.error(Code.MISMATCH, routine.span, message, hint)
    return False


def _see_original(names: Names, routine: Routine, original: Routine) -> str:
    hint = f"See {place_of(original.span, routine.span)}."
    if routine.span in names.program.redeclared:
        hint += " If you mean something else by this name, rename yours."
    return hint


def _type(parameter: Local) -> Type:
    return parameter.type or (parameter.default and parameter.default.result) or UNKNOWN


def _same(one: Type, other: Type) -> bool:
    return fits(one, other) and fits(other, one)
