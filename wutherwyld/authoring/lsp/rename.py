"""Renames a symbol in a story and its translations, and adds the `renamed` line that saves need.

Rules about scope are not repeated here. The edits are made in memory and the story is checked
again: if it gains an error, or any name comes to mean something else, the rename is refused.
"""

import unicodedata
from collections.abc import Iterable
from pathlib import Path

from wutherwyld.authoring.lsp import navigation
from wutherwyld.authoring.lsp.edits import Edit, Refusal
from wutherwyld.authoring.lsp.rename_translations import FileRenamer, files_to_edit
from wutherwyld.authoring.lsp.workspace import Document, Workspace, real
from wutherwyld.check.builtins import Trait
from wutherwyld.check.option_names import find_option
from wutherwyld.check.program import Program
from wutherwyld.check.report import place_of
from wutherwyld.check.symbols import (
    Builtin,
    Enum,
    Kind,
    Local,
    Member,
    OptionName,
    Routine,
    Shape,
    Symbol,
    Variable,
)
from wutherwyld.check.types import a
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, span_of
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.syntax.keywords import RESERVED
from wutherwyld.syntax.scan import DICE
from wutherwyld.translation.messages import StoryMessages

# With any other error, the checker may have missed a use of the name.
_HARMLESS = {Code.NOTHING_TO_PLAY, Code.BAD_MEDIA, Code.TABLE_GAP}


def renameable(document: Document, offset: int) -> tuple[SourceRange, Symbol]:
    """The name at the cursor, and its first declaration. Raises Refusal."""
    found = navigation.symbol_at(document, offset)
    if found is None:
        _refuse_errors(document.program)
        raise Refusal("There is no name here to rename.")
    name, symbol = found[0], found[1].origin
    stands_for_another = name.text in ("self", "original") and name.text != symbol.name
    if stands_for_another or not symbol.package.home:
        raise Refusal(f"`{name.text}` is part of the language.")
    if symbol.package is not document.program.root:
        raise Refusal(f"`{symbol}` belongs to `{symbol.package.name}`, which this story uses.")
    _refuse_errors(document.program)
    return name, symbol


def rename(workspace: Workspace, document: Document, offset: int, typed: str) -> list[Edit]:
    """The edits, in order, in every story that has a file open. Raises Refusal."""
    _, symbol = renameable(document, offset)
    new = unicodedata.normalize("NFC", typed.strip())
    if new == symbol.name:
        return []
    _refuse_taken(symbol, new)
    programs = [
        program
        for program in workspace.programs()
        if any(package.home == symbol.package.home for package in program.packages)
    ]
    for program in programs:
        _refuse_errors(program)
    edits = [Edit(span, new) for span in navigation.references(symbol, programs, True)]
    edits = _with_renamed_line(document.program, symbol, new, edits)
    texts = applied(edits)
    for program in programs:
        _refuse_changed_meaning(program, workspace.checked_with(program, texts), new)
    edits += _in_translations(workspace, programs, symbol, new)
    _refuse_old_encodings(edits)
    return edits


def _in_translations(
    workspace: Workspace, programs: list[Program], symbol: Symbol, new: str
) -> list[Edit]:
    found: dict[tuple[Path, int], Edit] = {}
    for program in programs:
        if any(files_to_edit(program, symbol)):
            # Reading a translation adds its names to a program, so the editor's is not used.
            story = StoryMessages(workspace.checked_with(program, {}), "")
            for file, package in files_to_edit(story.program, symbol):
                for edit in FileRenamer(story, file, package, symbol, new).edits():
                    found.setdefault(navigation.place(edit.span), edit)
    return [found[place] for place in sorted(found)]


def _refuse_old_encodings(edits: list[Edit]) -> None:
    """The editor would guess the encoding of a file that it opens, and save what it guessed."""
    for source in dict.fromkeys(edit.span.source for edit in edits):
        if not (source.encoding.startswith("utf") or source.text.isascii()):
            raise Refusal(f"Save {source.path} in UTF-8 first, or the edit may garble it.")


def _refuse_errors(program: Program) -> None:
    if error := _first_error(program):
        raise Refusal(f"Mend this first, or a use of the name may be missed: {error}")


def _first_error(program: Program) -> Diagnostic | None:
    return next((error for error in program.errors if error.code not in _HARMLESS), None)


def _refuse_taken(symbol: Symbol, new: str) -> None:
    if new in RESERVED or DICE.fullmatch(new):
        raise Refusal(f"`{new}` is part of the language, so it cannot be a name.")
    if not new.isidentifier():
        raise Refusal("A name is letters, digits and underscores, and cannot start with a digit.")
    if isinstance(symbol, Local):
        return  # it may hide anything that it does not get in the way of
    owner = _owner(symbol)
    other = owner.field(new, symbol.package) if owner else symbol.package.find(new)
    if isinstance(symbol, OptionName):
        other = find_option(symbol.holder, new, symbol.package)
    if other and not isinstance(other, Builtin):
        where = f"on {place_of(other.span, symbol.span)}"
        if other.package is not symbol.package:
            where = f"in `{other.package.name}`" if other.package.home else "in the language"
        raise Refusal(f"There is already {a(other.noun)} `{new}`, {where}.")


def _refuse_changed_meaning(before: Program, after: Program, new: str) -> None:
    if error := _first_error(after):
        raise Refusal(f"`{new}` would clash, at {span_of(error)}: {error.message}")
    for (_, was), (span, now) in zip(_meanings(before), _meanings(after), strict=False):
        if was != now:
            raise Refusal(f"`{new}` would clash: the name at {span} would mean something else.")


def _meanings(program: Program) -> list[tuple[SourceRange, int]]:
    """Each name in order, with a number that it shares with the names that mean the same."""
    lines = (node for package in program.packages for node in package.declarations())
    skipped = {name for line in lines if isinstance(line, nodes.Renamed) for name in line.walk()}
    names = (name for name in program.meaning if name not in skipped and name.name != "self")
    numbers: dict[Symbol, int] = {}
    return [
        (
            name.span,
            numbers.setdefault(program.meaning[name].origin, len(numbers)),
        )
        for name in sorted(names, key=lambda name: (name.span.source.path, name.span.start))
    ]


def _with_renamed_line(program: Program, symbol: Symbol, new: str, edits: list[Edit]) -> list[Edit]:
    owner = symbol.holder if isinstance(symbol, OptionName) else _owner(symbol)
    prefix = f"{owner}." if owner else ""
    line = f"renamed {prefix}{symbol} to {prefix}{new}"
    if earlier := _line_that_retired(program, symbol, new):
        # The name is in use again, so the line that gave it up is turned round.
        edits = [edit for edit in edits if not earlier.span.holds(edit.span)]
        return sorted([*edits, Edit(earlier.span, line)], key=lambda edit: edit.span.start)
    if not _is_saved(program, symbol):
        return edits
    source = symbol.span.source
    body, end = source.text.rstrip("\n"), len(source.text)
    newlines = 1 if body.rpartition("\n")[2].startswith("renamed ") else 2
    added = "\n" * (newlines - (end - len(body))) + line + "\n"
    # Editors differ over the order of two edits that touch, so those become one.
    for place, (span, text) in enumerate(edits):
        if span.source.path == source.path and span.end == end:
            return [*edits[:place], Edit(span, text + added), *edits[place + 1 :]]
    return [*edits, Edit(SourceRange(source, end, end), added)]


def _line_that_retired(program: Program, symbol: Symbol, name: str) -> nodes.Renamed | None:
    """The `renamed` line that says that this symbol once had this name."""
    for known in program.renames:
        if known.old == name and known.new.origin is symbol:
            for line in program.root.declarations():
                if isinstance(line, nodes.Renamed) and line.old[-1].name == name:
                    written = program.meaning.get(line.new[0]) if line.old[1:] else None
                    if (written and written.name) == (known.owner and known.owner.name):
                        return line
    return None


def _is_saved(program: Program, symbol: Symbol) -> bool:
    """Whether a save can hold this name."""
    is_fixture = symbol.package.is_for_tests(symbol.span.source)
    if is_fixture or isinstance(symbol, Local | Enum):
        return False
    if isinstance(symbol, Kind):  # a save names a kind's part or body by the kind
        return any(_keeps_state(program, member) for member in symbol.members.values())
    if isinstance(symbol, Routine):
        family = (m for m in (*program.routines, *program.variables) if m.origin is symbol)
        return any(isinstance(m, Variable) or _keeps_state(program, m) for m in family)
    return True


def _keeps_state(program: Program, member: Member) -> bool:
    """Whether a save can be inside a routine, or hold the count of a `vary` in it."""
    if not isinstance(member, Routine):
        return isinstance(member, Variable) and member.on_change is not None
    if member.formula is None:
        return True
    return any(program.calls(node, Trait.TAKES_TURNS) for node in member.formula.walk())


def _owner(symbol: Symbol) -> Shape | None:
    return symbol.owner if isinstance(symbol, Member) else None


def applied(edits: Iterable[Edit]) -> dict[Path, str]:
    """The new text of each file that is edited."""
    texts: dict[Path, str] = {}
    for (source, start, end), new in sorted(edits, key=lambda edit: -edit.span.start):
        text = texts.get(path := real(source.path), source.text)
        texts[path] = text[:start] + new + text[end:]
    return texts
