"""Checks `renamed OLD to NEW`, and records what each old name now stands for."""

from wutherwyld.check.names import Names
from wutherwyld.check.option_names import Holder, find_option
from wutherwyld.check.program import Rename
from wutherwyld.check.report import listed, place_of
from wutherwyld.check.symbols import Builtin, Copies, Enum, Member, Package, Shape, Symbol
from wutherwyld.check.types import a
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

# The owner of a field, or None for a name of the story; and the name.
_Key = tuple[Shape | None, str]


def declare_renames(names: Names, package: Package) -> None:
    lines = [node for node in package.declarations() if isinstance(node, nodes.Renamed)]
    renames = _Renames(names, package)
    # Plain names go first, since a field's owner may have been renamed too.
    for parts in (1, 2):
        renames.declare(renames.options([line for line in lines if len(line.old) == parts]))


class _Renames:
    def __init__(self, names: Names, package: Package) -> None:
        self.names, self.report, self.package = names, names.report, package
        self.lines: dict[_Key, nodes.Renamed] = {}
        self.targets: dict[_Key, Symbol | None] = {}

    def declare(self, lines: list[nodes.Renamed]) -> None:
        keys = [key for line in lines if (key := self._old(line))]
        for owner, old in keys:
            if new := self._target((owner, old)):
                self.names.program.renames.append(Rename(self.package, old, new, owner))

    def options(self, lines: list[nodes.Renamed]) -> list[nodes.Renamed]:
        """Notes the lines that rename an option. Gives those that may rename something else."""
        placed = [(line, self._holder(line)) for line in lines if len(line.old) == len(line.new)]
        later = {(holder, line.old[-1].name): line.new[-1].name for line, holder in placed}
        done = set()
        for line, holder in placed:
            old, new = line.old[-1].name, line.new[-1].name
            for _ in placed:
                new = later.get((holder, new), new)
            option = find_option(holder, new, self.package) if holder or not line.new[1:] else None
            if option and not find_option(holder, old, self.package):
                self.names.program.renames.append(Rename(self.package, old, option, holder))
                if self._is_declared(holder, old) or not self._is_declared(holder, new):
                    done.add(line)
                    for name, symbol in zip(line.new[::-1], (option, holder), strict=False):
                        if symbol and name.name == symbol.name:
                            self.names.program.meaning[name] = symbol
        return [line for line in lines if line not in done]

    def _holder(self, line: nodes.Renamed) -> Holder:
        """What stands before the dot in both names, if that can have options."""
        owners = (path[0].name for path in (line.old, line.new) if path[1:])
        found = {self.targets.get((None, name)) or self.package.find(name) for name in owners}
        symbol = None if len(found) != 1 else found.pop()
        symbol = symbol.kind if isinstance(symbol, Copies) else symbol
        return symbol if isinstance(symbol, Shape | Member) else None

    def _is_declared(self, holder: Holder, name: str) -> bool:
        if holder is None:
            return name in self.package.own
        return isinstance(holder, Shape) and holder.field(name, self.package) is not None

    def _old(self, line: nodes.Renamed) -> _Key | None:
        """Note a line's old name, unless something is wrong with it."""
        name, owner = line.old[-1], None
        if len(line.old) != len(line.new):
            return self._mismatch(line)
        if len(line.old) == 2:
            if not (owner := self._owner(line.new[0], line)):
                return None
            if not (former := self._owner(line.old[0], line)):
                return None
            if former is not owner:
                return self._mismatch(line)
        declared = (
            owner.field(name.name, self.package) if owner else self.package.own.get(name.name)
        )
        if owner and declared and declared.noun == "def" and declared.package is not self.package:
            declared = None  # no save holds a formula, so a used story may have taken the name
        if declared:
            where = place_of(declared.span, name.span)
            message = f"`{name.name}` is declared on {where}, so it cannot be an old name."
            hint = "The old name comes first. Give the declaration another name, or remove this."
            self.report.error(Code.REPEATED_NAME, name.span, message, hint)
        elif (earlier := self.lines.setdefault((owner, name.name), line)) is not line:
            message = f"`{name.name}` is already renamed on {place_of(earlier.span, name.span)}."
            self.report.error(Code.REPEATED_NAME, name.span, message, "Remove one.")
        else:
            return owner, name.name
        return None

    def _mismatch(self, line: nodes.Renamed) -> _Key | None:
        owner = (line.new if len(line.new) == 2 else line.old)[0].name
        message = "A field can be renamed only to another field of the same owner."
        hint = f"Write `renamed {owner}.{line.old[-1].name} to {owner}.{line.new[-1].name}`."
        self.report.error(Code.MISMATCH, line.span, message, hint)
        return None

    def _owner(self, name: nodes.Name, line: nodes.Renamed) -> Shape | None:
        if (symbol := self.targets.get((None, name.name))) is None:
            symbol = self.names.lookup(name, self.package, Symbol, "Name a thing or a kind.")
        if isinstance(symbol, Copies):
            return symbol.kind
        if symbol is None or isinstance(symbol, Shape):
            return symbol
        hint = "Only things and kinds have fields."
        if isinstance(symbol, Member):
            hint = f"It has no fields, and no option `[as {line.new[-1].name}]`."
        if isinstance(symbol, Enum):
            hint = f"Write `renamed {line.old[1].name} to {line.new[1].name}`."
        self.report.error(Code.WRONG_TYPE, name.span, f"`{symbol}` is {a(symbol.noun)}.", hint)
        return None

    def _target(self, key: _Key) -> Symbol | None:
        """What an old name stands for, after every later renaming."""
        passed: dict[_Key, None] = {}
        while key in self.lines and key not in self.targets and key not in passed:
            passed[key] = None
            last = self.lines[key].new[-1]
            key = key[0], last.name
        if key in self.targets:
            found = self.targets[key]
        elif key in passed:
            found, hint = None, "The last new name must be one that is declared."
            self.report.error(Code.CYCLE, last.span, "These renamings go in a circle.", hint)
        else:
            found = self._declared(key[0], last)
        self.targets |= dict.fromkeys(passed, found)
        return found

    def _declared(self, owner: Shape | None, name: nodes.Name) -> Symbol | None:
        found = owner.field(name.name, self.package) if owner else self.package.find(name.name)
        if found and not isinstance(found, Builtin):
            self.names.program.meaning[name] = found
            return found
        if owner is None:
            hint = "The old name comes first, and then the one that is declared now."
            self.names.missing(name, self.package, self.package.own, "name", hint)
        elif not owner.damaged:
            known = [member.name for member in owner.fields(self.package)]
            message = f"`{owner}` has no field or part `{name.name}`."
            self.report.unknown(
                Code.UNKNOWN_FIELD, name, message, known, f"It has {listed(known)}."
            )
        return None
