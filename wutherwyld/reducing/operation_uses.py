"""What `slicing` must know of each operation. What is not listed is treated as doing the most."""

from wutherwyld.reducing.flow import GIVE_TEXT, Code, Held, Trace
from wutherwyld.reducing.uses import Need, Use

ROLLING = frozenset({"total", "pool", "roll", "pick", "shuffle"})
COUNTING = frozenset({"vary", "stages"})  # each use changes what the next one gives
_CHARGES = frozenset({"charge_items", "charge_deeply", "charge_text"})
_JOIN_LISTS = frozenset({"new_list", "concatenate", "append"})
_IN_ANY_ORDER = frozenset({"sum", "min", "max", "sorted", "any", "all", "count"})
# They may pass a text on, but nothing else about their result depends on what it says.
BLIND_TO_TEXT = GIVE_TEXT | _CHARGES | _JOIN_LISTS | ROLLING | {
    "size", "item_at", "replace", "plural",
}  # fmt: skip

_NEVER_FAIL = GIVE_TEXT | COUNTING | _CHARGES | _JOIN_LISTS | {
    "size", "length", "count", "index", "any", "all", "sorted", "least", "greatest", "first",
    "remove", "plural", "alike", "mentions", "number", "is_unpicked", "total", "shuffle",
    "show_dice", "show_media",
}  # fmt: skip
_SHORT_RANGE = 20  # a longer one, in a few loops, could run into the limit on steps
_FAIL_ON_NONE = frozenset({"visits", "every", "roll", "reset"})


def bare(expression: Code) -> Code:
    """Without the operations around it that only count steps, or inform the odds."""
    while expression[0] == "operation" and expression[2] in (*_CHARGES, "note_read"):
        expression = expression[3][-1]
    return expression


def may_fail(operation: Code, arguments: Held, result: Held) -> bool:
    """Whether it must be run even if its result is not used."""
    match operation[2:]:
        case ("divide" | "remainder", [_, ("constant", by)]):
            return by == 0 or Trace.HUGE in result
        case ("fold", [("constant", signs), *_]):
            return "/" in signs or "%" in signs or Trace.HUGE in result
        case ("span", [("constant", low), ("constant", high)]):
            return bool(high - low > _SHORT_RANGE)
        case ("span", [("constant", 0 | 1), ("operation", _, "size", _)]):
            return False
        case ("abs" | "sum", _):
            return Trace.HUGE in result
        case (name, _) if name in _FAIL_ON_NONE:
            return None in arguments
    return operation[2] not in _NEVER_FAIL


def argument_uses(name: str, count: int, use: Use) -> list[Use]:
    """The use of each argument, given that of the result."""
    first: Use = Need.WHOLE
    if name in _CHARGES or name in _JOIN_LISTS:
        return [use] * count
    if name in ("least", "greatest") and isinstance(use, int):
        return [use] * count
    if name == "size" or (use is None and name in ("item_at", "pick", "shuffle")):
        first = Need.LENGTH
    elif name in _IN_ANY_ORDER or (name == "remove" and use is not Need.WHOLE):
        first = Need.UNORDERED
    return [first, *[Need.WHOLE] * (count - 1)]
