"""Stores a list of records by column, which halves its size and compresses better.

`engine/columns.js` turns it back.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

Record = Mapping[str, Any]


def by_column(records: Sequence[Record]) -> dict[str, Any]:
    keys = dict.fromkeys(key for record in records for key in record)
    return {"count": len(records), "columns": {key: _column(key, records) for key in keys}}


def _column(key: str, records: Sequence[Record]) -> dict[str, Any]:
    values = [record[key] for record in records if key in record]
    column: dict[str, Any] = {"values": values}
    written = [json.dumps(value) for value in values]
    numbers = {text: number for number, text in enumerate(dict.fromkeys(written))}
    if 2 * len(numbers) < len(values) and sum(map(len, written)) > 3 * len(values):
        column = {"values": [*map(json.loads, numbers)], "picks": [numbers[t] for t in written]}
    items = [item for value in values if isinstance(value, list) for item in value]
    if items and all(isinstance(value, list) for value in values):
        if all(isinstance(item, dict) for item in items):
            column = {"lengths": [*map(len, values)], "records": by_column(items)}
    if len(values) < len(records):
        column["present"] = "".join(str(int(key in record)) for record in records)
    return column
