"""Data as JavaScript source that is safe inside a page's `<script>`."""

import json
import re

_SAFE_INTEGER = 2**53 - 1
# What could end the script or be changed by the HTML parser, and what UTF-8 cannot hold.
_UNSAFE = re.compile("[<\x7f-\x9f\u2028\u2029\ud800-\udfff\ufdd0-\ufdef\ufffe\uffff]")


def as_json(data: object) -> str:
    text = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    return _UNSAFE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def parsed_json(data: object) -> str:
    """An expression for large data. Browsers read JSON several times faster than source."""
    escaped = as_json(data).replace("\\", "\\\\").replace("'", "\\'")
    return f"JSON.parse('{escaped}')"


def is_safe(number: int) -> bool:
    """Whether JavaScript's Number holds it exactly."""
    return abs(number) <= _SAFE_INTEGER


def literal(value: int | bool | str | None) -> str:
    if type(value) is not int:
        return as_json(value)
    digits = str(value) if is_safe(value) else f"{value}n"
    return f"({digits})" if value < 0 else digits
