"""Run inside Pyodide when the static site is made: zips the packages, ready to start quickly.

Pyodide would otherwise compile every module at every visit. Each module that the engine imports is
stored compiled, in place of its source. The rest stay as source, which is smaller.
"""

import marshal
import os
import sys
import zipfile
from collections.abc import Iterable
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_PACKAGES = Path("/packages")
_FIRST_NEEDED = ("requests", "look", "sharing", "testing", "balance")
_READS_ITSELF = "wutherwyld/syntax/lalr.py"


def main() -> None:
    sys.dont_write_bytecode = True
    for name in _FIRST_NEEDED:
        import_module(f"wutherwyld.editor.engine.{name}")
    import_module("wutherwyld.web.publish")
    # This also leaves the parser's table in a file, for the zip to take.
    import_module("wutherwyld").load("wenora").start(1).dumps()
    files = (path for path in sorted(_PACKAGES.rglob("*")) if path.is_file())
    contents = [(path.relative_to(_PACKAGES).as_posix(), path.read_bytes()) for path in files]
    _write(Path("/work/python.zip"), str(_PACKAGES), contents)
    with zipfile.ZipFile(library := os.path.dirname(os.__file__)) as archive:
        contents = [(name, archive.read(name)) for name in archive.namelist()]
    _write(Path("/work/pyodide/python_stdlib.zip"), library, contents)


def _write(target: Path, top: str, contents: Iterable[tuple[str, bytes]]) -> None:
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    with zipfile.ZipFile(target, "w") as archive:
        for name, content in contents:
            is_wanted = f"{top}/{name}" in imported or name.startswith("wutherwyld/")
            if name.endswith(".py") and is_wanted and name != _READS_ITSELF:
                code = compile(content, f"{top}/{name}", "exec", dont_inherit=True)
                name, content = f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    main()
