"""How the types of Wyld fit one another, and what messages call them."""

from wutherwyld.check.symbols import Basic as Basic
from wutherwyld.check.symbols import Kind, Shape, Thing
from wutherwyld.check.symbols import ListType as ListType
from wutherwyld.check.symbols import TableType as TableType
from wutherwyld.check.symbols import Type as Type

INT, BOOL, TEXT, NONE, EMPTY, VOID, UNKNOWN = Basic
NAMED = {"int": INT, "bool": BOOL, "text": TEXT}


def is_unknown(type_: Type) -> bool:
    return type_ is UNKNOWN or (isinstance(type_, Shape) and type_.damaged)


def fits(given: Type, wanted: Type) -> bool:
    """Whether a value of one type may stand where the other is wanted."""
    if given is wanted or given is EMPTY or is_unknown(given) or is_unknown(wanted):
        return True
    match wanted:
        case Shape():
            return given is NONE or (isinstance(given, Shape) and given.is_a(wanted))
        case ListType(item):
            return isinstance(given, ListType) and fits(given.item, item)
        case TableType(kind):
            return given is NONE or (isinstance(given, TableType) and fits(given.kind, kind))
    return False


def common(one: Type, other: Type) -> Type | None:
    """The nearest type that both fit, if there is one."""
    if is_unknown(one) or is_unknown(other):
        return UNKNOWN
    if fits(one, other):
        return other
    if fits(other, one):
        return one
    match one, other:
        case Shape(), Shape():
            return next(shape for shape in one.lineage() if other.is_a(shape))
        case ListType(), ListType():
            item = common(one.item, other.item)
            return None if item is None else ListType(item)
        case TableType(), TableType():
            kind = common(one.kind, other.kind)
            return TableType(kind) if isinstance(kind, Kind) else None
    return None


def widened(type_: Type) -> Type:
    """The type that a variable takes from its first value: a thing's kind, not the thing."""
    if isinstance(type_, ListType):
        return ListType(widened(type_.item))
    while isinstance(type_, Thing) or (isinstance(type_, Kind) and type_.of_copies):
        type_ = UNKNOWN if type_.damaged or type_.parent is None else type_.parent
    return type_


def innermost(type_: Type) -> tuple[Type, int]:
    """What a list holds under all its levels, and how many levels there are."""
    levels = 0
    while isinstance(type_, ListType):
        type_, levels = type_.item, levels + 1
    return type_, levels


def described(type_: Type) -> str:
    """A type as a message words it."""
    type_ = widened(type_)
    words = {INT: "a number", BOOL: "true or false", TEXT: "text", NONE: "`none`", VOID: "nothing"}
    if isinstance(type_, Basic) and type_ in words:
        return words[type_]
    if isinstance(type_, ListType) and type_.item in (EMPTY, UNKNOWN):
        return "a list"
    return a(str(type_))


def a(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiouAEIOU" else f"a {noun}"
