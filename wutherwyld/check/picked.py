"""Checks the argument of `picked`."""

import re

from wutherwyld.check.option_names import (
    Holder,
    find_bare_option,
    find_option,
    holder_of,
    options_of,
)
from wutherwyld.check.report import listed
from wutherwyld.check.resolver import Resolver
from wutherwyld.check.symbols import Copies, OptionName, Routine, Shape, Thing, Variable
from wutherwyld.check.types import INT, UNKNOWN, Type, is_unknown
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

_NAME_IT = "Name the option with a tag, `* [as NAME] ...`, and write `picked(NAME)`."
_INK_LABEL = re.compile(r"(?<=\* )\(\w+\)")


def check_picked(checker: Resolver, arguments: list[nodes.Expression]) -> Type:
    (written,) = arguments
    if isinstance(written, nodes.Name):
        name, holder = written, holder_of(checker.routine)
        found = find_bare_option(checker.routine, name.name)
    elif isinstance(written, nodes.Dot):
        name, holder = written.field, _holder(checker, written.owner)
        if holder is None:
            return UNKNOWN
        found = find_option(holder, name.name, checker.package)
    else:
        checker.error(Code.WRONG_TYPE, written, "`picked` takes an option's name.", _NAME_IT)
        return UNKNOWN
    if found:
        checker.program.meaning[name] = found
        return INT
    if not (isinstance(holder, Shape) and holder.damaged):
        _unknown(checker, name, holder, is_bare=name is written)
    return UNKNOWN


def _holder(checker: Resolver, owner: nodes.Expression) -> Holder:
    """What stands before the dot. None if that is at fault."""
    if isinstance(owner, nodes.Name) and not checker.local(owner.name):
        symbol = checker.package.find(owner.name)
        is_procedure = isinstance(symbol, Routine) and symbol.role == "procedure"
        if isinstance(symbol, Routine | Variable):
            if is_procedure or options_of(symbol, checker.package):
                checker.program.meaning[owner] = symbol
                return symbol
        elif isinstance(symbol, Copies):
            message = f"Each copy of `{symbol}` counts its own picks."
            checker.error(Code.WRONG_TYPE, owner, message, f"Say which: `{symbol}[1]`.")
            return None
    if isinstance(given := checker.check(owner), Shape):
        return given
    if not is_unknown(given):
        message = "An option's name belongs to a thing or a procedure, and this is neither."
        checker.error(Code.WRONG_TYPE, owner, message)
    return None


def _unknown(checker: Resolver, name: nodes.Name, holder: Holder, is_bare: bool) -> None:
    namesakes = [
        each
        for each in checker.program.variables
        if isinstance(each, OptionName) and each.name == name.name
    ]
    message = f"No option {'here' if is_bare else f'of `{holder}`'} is called `{name.name}`."
    if namesakes and name.name.startswith("_") and namesakes[0].package is not checker.package:
        message = f"`{name.name}` is private to the story `{namesakes[0].package.name}`."
        checker.error(Code.PRIVATE_NAME, name, message, "Only that story can use it.")
    elif namesakes:
        checker.error(Code.UNKNOWN_NAME, name, message, f"Write `{namesakes[0].reading}`.")
    elif f"({name.name})" in _INK_LABEL.findall(name.span.source.text):
        hint = f"Write `[as {name.name}]` in place of `({name.name})`, which is shown as text."
        checker.error(Code.UNKNOWN_NAME, name, message, hint)
    elif is_bare and isinstance(checker.package.find(name.name), Thing):
        hint = f"To count a thing's plays, write `visits({name.name})`."
        checker.error(Code.UNKNOWN_NAME, name, message, hint)
    else:
        known = [each.name for each in options_of(holder, checker.package)]
        known += [each.name for each in options_of(None, checker.package) if is_bare]
        hint = f"It has {listed(known)}." if known and not is_bare else _NAME_IT
        checker.report.unknown(Code.UNKNOWN_NAME, name, message, known, hint)
