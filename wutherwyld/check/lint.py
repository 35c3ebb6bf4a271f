"""Every error and warning of a story, for `wutherwyld lint` and for an editor."""

from collections.abc import Callable, Iterable
from pathlib import Path

from wutherwyld.check.checker import check
from wutherwyld.check.lints import silencing
from wutherwyld.check.lints.calls import Calls
from wutherwyld.check.lints.logic import Logic
from wutherwyld.check.lints.loops import Loops
from wutherwyld.check.lints.menus import Menus
from wutherwyld.check.lints.paths import Paths
from wutherwyld.check.lints.reach import Reach
from wutherwyld.check.lints.slips import warn_of_slips
from wutherwyld.check.lints.subject import Subject
from wutherwyld.check.lints.variables import warn_of_variables
from wutherwyld.check.packages import FileReader, read_file
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Kind, Routine
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, in_file_order, span_of
from wutherwyld.diagnostics.source import Span
from wutherwyld.gc_pause import gc_paused
from wutherwyld.project.files import Home


def lint(
    home: Home,
    *,
    read: FileReader = read_file,
    unsaved: Iterable[Path] = (),
    run: Callable[[Program], object] | None = None,
    play: Callable[[Program], list[Diagnostic]] | None = None,
) -> Program:
    """A checked story whose `diagnostics` hold its warnings too, in file order."""
    return add_warnings(check(home, read=read, unsaved=unsaved), run=run, play=play)


def add_warnings(
    program: Program,
    *,
    run: Callable[[Program], object] | None = None,
    play: Callable[[Program], list[Diagnostic]] | None = None,
) -> Program:
    """The rest of `lint`, for a story that is checked already.

    Some faults show only by running it, which this layer cannot do. A story with no other error
    is given to `run` (`runtime.initial.prepare`), whose StoryError joins the rest, and then to
    `play`, which returns what it finds.
    """
    program.diagnostics += _nothing_to_play(program)
    found = [*program.diagnostics, *_warnings(program)]
    try:
        if run and not program.errors:
            run(program)
        if play and not program.errors:
            found += _news(play(program), found)
    except StoryError as error:
        found += error.diagnostics
    program.diagnostics = in_file_order(_heeded(found, program))
    return program


@gc_paused()
def _warnings(program: Program) -> list[Diagnostic]:
    subject = Subject(program)
    logic, calls = Logic(subject), Calls(subject)
    menus = Menus(subject, logic, calls)
    warn_of_slips(subject)
    for routine in subject.sound:
        if routine.role != "test":
            Paths(subject, logic, menus, routine).warn()
    if subject.whole:
        Loops(subject, calls).warn()
        Reach(subject).warn()
        warn_of_variables(subject)
    return subject.found


def _nothing_to_play(program: Program) -> list[Diagnostic]:
    root = program.root
    offers = (
        isinstance(symbol, Kind) or (isinstance(symbol, Routine) and symbol.role == "procedure")
        for name, symbol in root.own.items()
        if not name.startswith("_")
    )
    if root.story or program.errors or any(offers):
        return []
    main = next((f for f in root.files if f.source.path.lower().endswith("main.wyld")), None)
    place = Span((main or root.files[0]).source, 0, 0)
    hint = 'Add `story NAME "Title":` with what happens, or `use lyretta` to add to hers.'
    return [Diagnostic("nothing-to-play", place, "There is no story to play.", hint)]


def _news(played: list[Diagnostic], known: list[Diagnostic]) -> list[Diagnostic]:
    """That play did not reach a line is no news, if it is known why."""
    explained = {(d.file, d.line) for d in known if d.code in ("never-reached", "never-true")}
    return [d for d in played if d.severity == "error" or (d.file, d.line) not in explained]


def _heeded(found: Iterable[Diagnostic], program: Program) -> list[Diagnostic]:
    """Without the warnings that are silenced, or are a used story's own affair."""
    own = {file.source: None for file in program.root.files}
    found = [d for d in found if d.severity == "error" or span_of(d).source in own]
    silences = [silence for source in own for silence in silencing.silences_in(source)]
    kept, idle = silencing.silenced(found, silences)
    # An error holds warnings back, and only `--deep` knows what play did not reach.
    for code, _, span in idle if not program.errors else ():
        if code != "not-reached":
            message = f"There is no `{code}` warning here to ignore."
            if not code:
                message = "This names no warning to ignore."
            hint = "Give the code from the warning's brackets, or remove the comment."
            kept.append(Diagnostic("idle-ignore", span, message, hint, "warning"))
    return kept
