"""Run inside Pyodide when the static site is made: packs the modules, ready to start quickly.

Pyodide would otherwise compile every module at every visit. Each module that the first game needs
is stored compiled, in place of its source. The rest stay as source, which is smaller.
"""

import io
import marshal
import os
import re
import sys
import tarfile
import zipfile
from collections.abc import Iterable, Iterator
from importlib import import_module
from importlib.util import MAGIC_NUMBER
from pathlib import Path

_PACKAGES = Path("/packages")
_READS_ITSELF = "wutherwyld/syntax/lalr.py"
# The larger parts of the standard library that are left out, unless they come to be imported.
_UNUSED = {
    *(
        "_pyrepl",
        "_pydatetime",
        "_pydecimal",
        "_pyio",
        "bdb",
        "cProfile",
        "curses",
        "dbm",
        "doctest",
    ),
    *(
        "ftplib",
        "http",
        "imaplib",
        "mailbox",
        "optparse",
        "pdb",
        "pickletools",
        "poplib",
        "profile",
    ),
    *("pstats", "pydoc", "pydoc_data", "smtplib", "sqlite3", "trace", "unittest", "wsgiref", "xml"),
    *("xmlrpc", "email", "plistlib", "socketserver", "wave"),
}


def main() -> None:
    sys.dont_write_bytecode = True
    import_module("wutherwyld.editor.engine.requests")
    import_module("wutherwyld.editor.engine.look")
    # This also leaves the parser's table in a file, to be packed too.
    import_module("wutherwyld").load("wenora").start(1).dumps()
    paths = (path for path in sorted(_PACKAGES.rglob("*")) if path.is_file())
    files = [(path.relative_to(_PACKAGES).as_posix(), path.read_bytes()) for path in paths]
    with zipfile.ZipFile(library := os.path.dirname(os.__file__)) as archive:
        ours = b"\n".join(content for name, content in files if name.startswith("wutherwyld/"))
        named = {name.decode() for name in re.findall(rb"(?m)^ *(?:from|import) (\w+)", ours)}
        unused = _UNUSED - named - sys.modules.keys()
        names = (name for name in archive.namelist() if re.split("[./]", name)[0] not in unused)
        standard = [(name, archive.read(name)) for name in names]
    with zipfile.ZipFile("/site/pyodide/python_stdlib.zip", "w") as archive:
        for name, content in _compiled(library, standard):
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, 9)
    # Half the size of a zip. The standard library must be one, as Python imports from it.
    with tarfile.open("/site/python.tar.xz", "w:xz", preset=6) as packed:
        for name, content in _compiled(str(_PACKAGES), files):
            member = tarfile.TarInfo(name)
            member.size = len(content)
            packed.addfile(member, io.BytesIO(content))


def _compiled(top: str, files: Iterable[tuple[str, bytes]]) -> Iterator[tuple[str, bytes]]:
    imported = {getattr(module, "__file__", None) for module in list(sys.modules.values())}
    for name, content in files:
        if name.endswith(".py") and f"{top}/{name}" in imported and name != _READS_ITSELF:
            code = compile(content, f"{top}/{name}", "exec", dont_inherit=True, optimize=2)
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, content


if __name__ == "__main__":
    main()
