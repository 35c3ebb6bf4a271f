"""Works out what a save needs to follow a renaming, whether or not the story declares it."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import chain, islice, product
from zlib import crc32

from wutherwyld.check.builtins import Trait
from wutherwyld.check.program import Program
from wutherwyld.check.symbols import (
    Kind,
    Member,
    OptionName,
    Routine,
    Shape,
    Symbol,
    Table,
    Thing,
    Variable,
)
from wutherwyld.compiled.story import PICKS, SLIGHT, Type
from wutherwyld.compiler.numbering import Numbering
from wutherwyld.syntax import nodes
from wutherwyld.syntax.scan import WORD

_WORDS = re.compile(f"({WORD})")
_MOST_SPELLINGS = 256
# By routine: all that is written in it but its names, and whether it takes turns, as `vary` does.
Wordings = dict[Routine, tuple[list[str], bool]]


def former_spellings(code: str, program: Program) -> list[str]:
    """Each way that some code may have read, before the story's `renamed` lines."""
    if not program.renames:
        return []
    choices = [
        [*(rename.old for rename in program.renames if rename.new.name == word), word]
        for word in _WORDS.split(code)
    ]
    spellings = map("".join, islice(product(*choices), _MOST_SPELLINGS))
    return [spelling for spelling in spellings if spelling != code]


def renamed(program: Program, routine_names: Iterable[str]) -> dict[str, str]:
    """Qualified names, old to new. A copy and a routine are renamed with their owner."""
    found = {}
    names = {*routine_names, *map(_qualified, program.things)}
    names |= {picks_name(v) for v in program.variables if isinstance(v, OptionName) and not v.owner}
    for name in sorted(names) if program.renames else ():
        package = next(p.name for p in program.packages if name.startswith(f"{p.name}."))
        for old in former_spellings(name[len(package) :], program):
            if package + old not in names and re.search("[. #]", old[1:]):
                found[package + old] = name
    declared = (rename for rename in program.renames if rename.is_of_the_story)
    return found | {f"{r.package.name}.{r.old}": _qualified(r.new) for r in declared}


def renamed_fields(numbering: Numbering) -> list[tuple[Type, str, str]]:
    return [
        (numbering.type(owner), package.key(old) + PICKS * isinstance(new, OptionName), new.key)
        for package, old, new, owner in numbering.program.renames
        if isinstance(owner, Shape) and isinstance(new, Member)
    ]


def picks_name(count: OptionName) -> str:
    """How saves name an option's count: by its key if it is a field, and else in full."""
    if count.owner:
        return count.key
    if count.holder:
        return f"{_qualified(count.holder)}.{count.key}"
    return _qualified(count) + PICKS


class Fingerprints(Mapping[str, str]):
    """By name, a hash of each declaration that a save can name. Renaming it keeps its hash.

    They are worked out on first use, since lint and most tests save nothing.
    """

    def __init__(self, work_out: Callable[[], dict[str, str]]) -> None:
        self._all = cache(work_out)

    def __getitem__(self, name: str) -> str:
        return self._all()[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())


def fingerprints(
    numbering: Numbering, routines: Mapping[str, Routine], known: Wordings
) -> dict[str, str]:
    """`known` is filled in, so that a later call reads only the routines taken out of it."""
    program = numbering.program
    known |= {each: _wording(each, program) for each in program.routines if each not in known}
    contents = {_qualified(thing): _of_thing(thing, known) for thing in program.things}
    contents |= {_qualified(table): _of_table(table, known) for table in program.tables}
    contents |= {_qualified(member): f"{SLIGHT}{member.enum}" for member in numbering.members}
    for name, routine in routines.items():
        is_saved = known[routine][1] or (routine.formula is None and numbering.may_wait(routine))
        if is_saved and name not in contents:
            contents[name] = f"{routine.role} {_without_names([routine], known)}"
    alike: dict[str, list[str]] = defaultdict(list)
    for name, content in contents.items():
        alike[content].append(name)
    found = {}
    for content, names in alike.items():
        # Twins are told apart by their neighbours, so that removing one is not renaming it.
        row = ["", *(name.rpartition(".")[2] for name in names), ""]
        for name, before, after in zip(names, row, row[2:], strict=False):
            checksum = crc32(f"{before} {after} {content}".encode("utf-8", "replace"))
            found[name] = f"{SLIGHT * content.startswith(SLIGHT)}{checksum:08x}"
    return found


def _qualified(symbol: Symbol) -> str:
    return f"{symbol.package.name}.{symbol.name}"


def _of_thing(thing: Thing, known: Wordings) -> str:
    shape: Shape = thing
    if isinstance(thing.parent, Kind) and thing.parent.of_copies:
        shape = thing.parent
    members = [member for member in shape.members.values() if isinstance(member, Routine)]
    members += (member.initial for member in shape.members.values() if isinstance(member, Variable))
    is_slight = not thing.title and not any(member.body for member in members)
    content = _without_names([thing.title, *members], known)
    return f"{SLIGHT * is_slight}{shape.parent} {thing.name.partition('#')[2]} {content}"


def _of_table(table: Table, known: Wordings) -> str:
    entries = " ".join(f"{rows.start} {thing}" for rows, thing in table.entries)
    formulas = _without_names([table.title, *(formula for _, formula in table.formulas)], known)
    return f"table {table.kind} {entries} {formulas}"


def _without_names(routines: Iterable[Routine | None], known: Wordings) -> str:
    return " ".join(chain.from_iterable(known[routine][0] for routine in routines if routine))


def _wording(routine: Routine, program: Program) -> tuple[list[str], bool]:
    parts, takes_turns = [], False
    for node in routine.walk():
        takes_turns |= isinstance(node, nodes.Call) and program.calls(node, Trait.TAKES_TURNS)
        # Saves hold these hashes, in which a `goto` or a `leave` counts as any other call.
        parts.append("Do" if isinstance(node, nodes.Move) else type(node).__name__)
        if isinstance(node, nodes.Text):
            parts += (piece for piece in node.pieces if isinstance(piece, str))
        elif isinstance(node, nodes.Constant):
            parts.append(str(node.value))
    return parts, takes_turns
