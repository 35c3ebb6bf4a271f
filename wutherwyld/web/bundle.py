"""Joins JavaScript modules into one script, so that publishing needs no Node.

It knows only the forms that our own modules use: `import { a, b } from "./x.js";`,
`import * as x from "./x.js";`, and `export` before a function, a class or a const.
"""

import re
from functools import cache
from pathlib import Path
from string import ascii_letters

from rjsmin import jsmin

_IMPORT = re.compile(r'^import (?:\* as (\w+)|\{([^}]*)\}) from "(\.[^"]+)";\n', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=(?:async )?(?:function\*?|class|const) (\w+))", re.MULTILINE)
_PRIVATE = re.compile(r"^  (?:get |async |\*)?(#\w+)", re.MULTILINE)  # where a class declares one
_NEEDLESS = re.compile(r"[;,](?=\n *})|,(?=\n *[)\]])")  # before a bracket that closes
_LOCAL_CONST = re.compile(r"(^ +|for \()const ", re.MULTILINE)  # for which `let` is shorter
_LONE_PARAMETER = re.compile(r"\((?:/\*\*[^*]*\*/ )?(\w+)\) =>")


@cache
def bundle(entry: Path) -> str:
    """An expression whose value is an object of a module's exports."""
    names: dict[Path, str] = {}
    modules: list[str] = []

    def include(path: Path) -> str:
        if path not in names:
            text = path.read_text(encoding="utf-8")
            if imports := [binding(path, found) for found in _IMPORT.finditer(text)]:
                text = f"const {', '.join(imports)};\n{_IMPORT.sub('', text)}"
            exports = ", ".join(_EXPORT.findall(text))
            body = _shortened(_EXPORT.sub("", text))
            names[path] = f"${len(names)}"
            # Browsers compile `(function` at once; an arrow they would parse twice.
            modules.append(
                f"const {names[path]} = (function () {{\n{body}return {{ {exports} }};\n}})();"
            )
        return names[path]

    def binding(importer: Path, found: re.Match[str]) -> str:
        whole, listed, relative = found.groups()
        target = whole or f"{{{listed.replace(' as ', ': ')}}}"
        return f"{target} = {include((importer.parent / relative).resolve())}"

    name = include(entry.resolve())
    script = jsmin(f'(function () {{"use strict";{"".join(modules)}return {name};}})()')
    # One wide character makes a browser hold the whole page at two bytes each, which is slower.
    return re.sub(r"[\x80-\uffff]", lambda found: f"\\u{ord(found[0]):04x}", script)


def _shortened(text: str) -> str:
    """In ways that the minifier does not know, since it only removes spaces and comments."""
    text = _NEEDLESS.sub("", text)
    text = _LONE_PARAMETER.sub(r"\1 =>", _LOCAL_CONST.sub(r"\1let ", text))
    private = dict.fromkeys(_PRIVATE.findall(text))
    short = {name: f"#{ascii_letters[number]}" for number, name in enumerate(private)}
    return re.sub(r"#\w+", lambda found: short.get(found[0], found[0]), text)
