"""Declares the names in `[as NAME]`, and finds the one that `picked` is given.

Each is a variable that counts its option's picks, so games and saves hold it as they hold any
other. Its key is one that no name can spell, so it clashes with nothing.
"""

from collections.abc import Iterable, Iterator

from wutherwyld.check.declare_members import Members
from wutherwyld.check.flow import statements_in
from wutherwyld.check.symbols import PICKS, Member, OptionName, Package, Routine, Shape
from wutherwyld.check.types import INT
from wutherwyld.syntax import nodes

Holder = Shape | Member | None


def holder_of(routine: Routine) -> Holder:
    """What the names of a routine's options belong to. Those of `anytime` are the story's."""
    return None if routine.role == "anytime" else routine.owner or routine.origin


def find_bare_option(routine: Routine, name: str) -> OptionName | None:
    """The option that a routine means by a name with no dot."""
    own = find_option(holder_of(routine), name, routine.package)
    return own or find_option(None, name, routine.package)


def find_option(holder: Holder, name: str, package: Package) -> OptionName | None:
    key = package.key(name) + PICKS
    if not isinstance(holder, Shape):
        return package.option_names.get((holder, key))
    found = holder.find(key)
    return found if isinstance(found, OptionName) else None


def options_of(holder: Holder, package: Package) -> list[OptionName]:
    """Those that a story can name."""
    known = holder.all_members() if isinstance(holder, Shape) else package.option_names
    named = (each for each in known.values() if isinstance(each, OptionName))
    return [each for each in named if find_option(holder, each.name, package) is each]


def declare_option_names(members: Members, routines: Iterable[Routine]) -> None:
    """An amendment, or a thing of some kind, carries on the count of a name that it uses again."""
    seen: dict[tuple[Holder, str], nodes.Name] = {}
    for routine in routines:
        holder, package = holder_of(routine), routine.package
        for name in _names_in(routine):
            if (earlier := seen.setdefault((holder, name.name), name)) is not name:
                members.report.repeated(name.name, name.span, earlier.span)
            found = holder and find_option(holder, name.name, package)
            members.program.meaning[name] = found or _declared(members, name, holder, package)


def _names_in(routine: Routine) -> Iterator[nodes.Name]:
    for statement in statements_in(routine.body):
        if isinstance(statement, nodes.Menu):
            yield from filter(None, (option.name for option in statement.options))


def _declared(members: Members, name: nodes.Name, holder: Holder, package: Package) -> OptionName:
    owner = holder if isinstance(holder, Shape) else None
    count = OptionName(name.name, name.span, package, owner)
    count.key, count.holder = count.key + PICKS, holder
    count.initial = members.formula("initial", count, nodes.Constant(name.span, 0), INT)
    members.program.variables.append(count)
    if isinstance(holder, Shape):
        holder.members[count.key] = count
    else:
        package.option_names[holder, count.key] = count
    return count
