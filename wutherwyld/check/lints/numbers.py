"""Numbers and dice that mean something else in Wyld than in a book or another language."""

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Routine
from wutherwyld.check.types import ListType
from wutherwyld.syntax import nodes


def warn_of_numbers(context: Context, routine: Routine) -> None:
    for index in context.usage[routine].indexes:
        _counted_from_zero(context, index)


def _counted_from_zero(context: Context, index: nodes.Index) -> None:
    if isinstance(index.place, nodes.Constant) and (index.place.value or 0) < 1:
        if isinstance(context.program.types.get(index.owner), ListType):
            items = index.owner.span.text
            hint = f"The first is `{items}[1]`, and the last is `{items}[len({items})]`."
            message = "Lists are counted from 1, so this would stop the game with an error."
            context.warn("counted-from-zero", index.place.span, message, hint)
