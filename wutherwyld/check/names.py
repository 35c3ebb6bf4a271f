"""Looks up the names that a story can see, and the types that it writes."""

from collections.abc import Iterable
from itertools import chain
from typing import TypeVar

from wutherwyld.check import types
from wutherwyld.check.program import Program
from wutherwyld.check.report import Report
from wutherwyld.check.symbols import Builtin, Enum, Kind, Package, Symbol, Thing
from wutherwyld.check.types import INT, TEXT, UNKNOWN, ListType, TableType, Type
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

_Wanted = TypeVar("_Wanted", bound=Symbol)
_OTHER_WORDS = {"str": "text", "string": "text", "number": "int", "boolean": "bool"}


class Names:
    def __init__(self, program: Program) -> None:
        self.program = program
        self.report = Report(program)

    def lookup(
        self, name: nodes.Name, package: Package, wanted: type[_Wanted], hint: str = ""
    ) -> _Wanted | None:
        """What a name stands for, if it is of the sort wanted; else an error."""
        symbol = package.find(name.name)
        if isinstance(symbol, wanted):
            self.program.meaning[name] = symbol
            return symbol
        if symbol is None:
            self.missing(name, package, package.names(wanted), wanted.noun, hint)
        elif not (isinstance(symbol, Thing) and symbol.damaged):  # it may be a misspelt `kind`
            message = f"`{name.name}` is {types.a(symbol.noun)}, not {types.a(wanted.noun)}."
            self.report.error(Code.WRONG_TYPE, name.span, message, hint)
        return None

    def missing(
        self, name: nodes.Name, package: Package, similar: Iterable[str], noun: str, hint: str
    ) -> None:
        holder = next(
            (other for other in self.program.packages[1:] if name.name in other.own), None
        )
        renamed = (r for r in self.program.renames if r.old == name.name and r.is_of_the_story)
        if rename := next(renamed, None):
            message, hint = f"`{name.name}` has been renamed.", f"Write `{rename.new}`."
            self.report.error(Code.UNKNOWN_NAME, name.span, message, hint)
        elif holder and name.name.startswith("_"):
            message = f"`{name.name}` is private to the story `{holder.name}`."
            self.report.error(Code.PRIVATE_NAME, name.span, message, "Only that story can use it.")
        elif holder:
            message = f"`{name.name}` is in `{holder.name}`, which `{package.name}` does not use."
            self.report.error(Code.UNKNOWN_NAME, name.span, message, "Add a `use` line for it.")
        else:
            message = f"There is no {noun} called `{name.name}`."
            if noun == "name":
                message = f"Nothing is called `{name.name}`."
            self.report.unknown(Code.UNKNOWN_NAME, name, message, similar, hint)

    def type(self, written: nodes.TypeName, package: Package) -> Type:
        name = written.name
        if written.of is not None:
            inner = self.type(written.of, package)
            if name.name == "list":
                return ListType(inner)
            if name.name == "table" and (isinstance(inner, Kind) or inner is TEXT or inner is INT):
                return TableType(inner)
            if inner is not UNKNOWN:
                hint = "Write `list of TYPE` or `table of KIND`."
                self.report.error(Code.WRONG_TYPE, written.span, "This is not a type.", hint)
            return UNKNOWN
        symbol = package.find(name.name)
        if isinstance(symbol, Kind | Enum):
            self.program.meaning[name] = symbol
            return symbol
        if name.name in types.NAMED:
            return types.NAMED[name.name]
        hint = "A type is int, bool, text, an enum, a kind, `list of TYPE` or `table of KIND`."
        if isinstance(symbol, Thing) and symbol.damaged:
            return UNKNOWN
        if (symbol and not isinstance(symbol, Builtin)) or name.name in ("list", "table"):
            self.report.error(Code.WRONG_TYPE, name.span, f"`{name.name}` is not a type.", hint)
        elif name.name in _OTHER_WORDS:
            self.missing(name, package, [], "type", f"Write `{_OTHER_WORDS[name.name]}`.")
        else:
            self.missing(name, package, chain(package.names(Kind, Enum), types.NAMED), "type", hint)
        return UNKNOWN
