"""Every error and warning of a story, for `wutherwyld lint` and for an editor."""

from collections.abc import Callable, Iterable
from pathlib import Path

from wutherwyld.check.checker import check
from wutherwyld.check.fixtures import game_of
from wutherwyld.check.lints import silencing
from wutherwyld.check.lints.call_graph import CallGraph
from wutherwyld.check.lints.conditions import Conditions
from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.dead_code import DeadCode
from wutherwyld.check.lints.dry_menus import DryMenus
from wutherwyld.check.lints.empty_tests import warn_of_empty_test
from wutherwyld.check.lints.endings import Endings
from wutherwyld.check.lints.loops import Loops
from wutherwyld.check.lints.media import warn_of_media
from wutherwyld.check.lints.names import warn_of_names
from wutherwyld.check.lints.numbers import warn_of_numbers
from wutherwyld.check.lints.once_options import warn_of_shared_once
from wutherwyld.check.lints.play_circles import warn_of_play_circles
from wutherwyld.check.lints.text import warn_of_text
from wutherwyld.check.lints.tool_names import warn_of_tool_names
from wutherwyld.check.lints.unreachable import Unreachable
from wutherwyld.check.lints.variables import warn_of_variables
from wutherwyld.check.packages import FileReader, read_file
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import Kind, Routine
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError, in_file_order, span_of
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.project.files import Home
from wutherwyld.project.gc_pause import gc_paused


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
    is given to `run` (`loading.from_source.link_program`), whose StoryError joins the rest,
    and then to `play`, which returns what it finds.
    """
    game = program if program.errors else game_of(program)
    game.diagnostics += _nothing_to_play(game)
    if game is not program:
        program.diagnostics += game.errors
    found = [*program.diagnostics, *_warnings_of_both(program, game)]
    try:
        for each in dict.fromkeys([game, program]):
            if run and not program.errors:
                run(each)
        if play and not program.errors:
            found += _unexplained(play(program), found)
    except StoryError as error:
        found += error.diagnostics
    program.diagnostics = in_file_order(_reportable(found, program))
    return program


def _warnings_of_both(program: Program, game: Program) -> list[Diagnostic]:
    """No fixture may hide a warning about a game. A library's fixtures stand in for its users."""
    if game is program or game.errors or game.root.story is None:
        return _warnings(program)
    is_for_tests = program.root.is_for_tests
    return [
        *(found for found in _warnings(game) if not is_for_tests(span_of(found).source)),
        *(found for found in _warnings(program) if is_for_tests(span_of(found).source)),
    ]


@gc_paused()
def _warnings(program: Program) -> list[Diagnostic]:
    context = Context(program)
    conditions, calls = Conditions(context), CallGraph(context)
    menus = DryMenus(context, conditions, calls)
    warn_of_names(context)
    warn_of_tool_names(context)
    warn_of_numbers(context)
    warn_of_media(context)
    for routine in context.own_routines:
        warn_of_text(context, routine)
        if routine.role == "test":
            warn_of_empty_test(context, routine)
        else:
            DeadCode(context, conditions, menus, routine).warn()
            warn_of_shared_once(context, routine)
    if context.error_free:
        endless = Loops(context, calls).warn()
        warn_of_play_circles(context, calls, endless)
        unreachable = Unreachable(context)
        unreachable.warn()
        Endings(context, conditions, calls).warn(unreachable.is_reached)
        warn_of_variables(context)
    return context.found


def _nothing_to_play(program: Program) -> list[Diagnostic]:
    root = program.root
    exported = (
        isinstance(symbol, Kind) or (isinstance(symbol, Routine) and symbol.role == "procedure")
        for name, symbol in root.own.items()
        if not name.startswith("_")
    )
    if root.story or program.errors or any(exported):
        return []
    main = next((f for f in root.files if f.source.path.lower().endswith("main.wyld")), None)
    place = SourceRange((main or root.files[0]).source, 0, 0)
    hint = 'Add `story NAME "Title":` with what happens, or `use lyretta` to add to hers.'
    return [Diagnostic(Code.NOTHING_TO_PLAY, place, "There is no story to play.", hint)]


def _unexplained(played: list[Diagnostic], known: list[Diagnostic]) -> list[Diagnostic]:
    """Drop coverage warnings for lines that another lint has explained."""
    explained = {(d.file, d.line) for d in known if d.code in (Code.NEVER_REACHED, Code.NEVER_TRUE)}
    return [d for d in played if d.severity == "error" or (d.file, d.line) not in explained]


def _reportable(found: Iterable[Diagnostic], program: Program) -> list[Diagnostic]:
    """Drop the warnings that are silenced or in a used story, and report idle silencers."""
    own = {file.source for file in program.root.files}
    found = [d for d in found if d.severity == "error" or span_of(d).source in own]
    silences = [silence for file in program.root.files for silence in silencing.silences_in(file)]
    kept, idle = silencing.silenced(found, silences)
    # An error hides warnings, and only `--deep` gives `not-reached`: neither shows one idle.
    for code, _, span in idle if not program.errors else ():
        if code != Code.NOT_REACHED:
            message = f"There is no `{code}` warning here to ignore."
            if not code:
                message = "This names no warning to ignore."
            hint = "Give the code from the warning's brackets, or remove the comment."
            kept.append(Diagnostic(Code.IDLE_IGNORE, span, message, hint, "warning"))
    return kept
