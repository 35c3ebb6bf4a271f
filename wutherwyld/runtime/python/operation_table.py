"""The Python function for each operation. One that is in neither table is a machine's method."""

from collections.abc import Callable
from typing import Any

from wutherwyld.runtime import menus, operations, prose, tables, typed_words, wording
from wutherwyld.runtime.state import State

WITHOUT_MACHINE: dict[str, Callable[..., Any]] = {
    "abs": operations.magnitude,
    "divide": operations.divide,
    "remainder": operations.remainder,
    "fold": operations.fold,
    "least": min,
    "greatest": max,
    "size": len,
    "first": operations.first,
    "item_at": operations.item_at,
    "reordered": operations.reordered,
    "digits": str,
    "plural": prose.plural,
}
WITH_MACHINE: dict[str, Callable[..., Any]] = {
    "sum": operations.total,
    "sorted": operations.in_order,
    "any": operations.any_of,
    "all": operations.all_of,
    "count": operations.count,
    "index": operations.index,
    "new_list": operations.new_list,
    "span": operations.span,
    "concatenate": operations.concatenate,
    "append": operations.append,
    "remove": operations.remove,
    "replace": operations.replace,
    "min": operations.least_of,
    "max": operations.greatest_of,
    "charge_items": operations.charge_items,
    "charge_deeply": operations.charge_deeply,
    "charge_text": operations.charge_text,
    "visits": operations.visits,
    "pool": operations.pool,
    "roll": tables.roll,
    "row": tables.row,
    "every": tables.every,
    "pick": operations.pick,
    "shuffle": operations.shuffle,
    "show": wording.show,
    "length": wording.length,
    "title": wording.name_of,
    "join": wording.join,
    "join_texts": wording.text,
    "capital": prose.capital,
    "an": prose.with_article,
    "alike": typed_words.alike,
    "mentions": typed_words.mentions,
    "number": typed_words.number,
    "show_media": prose.show_media,
    "price": wording.price,
    "affords": menus.affords,
    "is_unpicked": menus.is_unpicked,
    "mark_picked": State.mark,
}
