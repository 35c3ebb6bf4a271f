"""Writes the editor as a static site, whose engine is this package in Pyodide."""

import json
import shutil
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.editor import libraries
from wutherwyld.editor.assets import editor_files
from wutherwyld.project.bundled import GRAMMAR, STORIES
from wutherwyld.project.inputs import digest
from wutherwyld.project.writing import replace_file

_HERE = Path(__file__).parent
_SCRIPTS = _HERE / "page" / "site"
# What the engine imports. All can do without compiled code.
_MODULES = (
    *("anyascii", "babel", "bs4", "filetype", "jinja2", "lark", "markupsafe", "polib", "rjsmin"),
    *("soupsieve", "tinycss2", "tomli_w", "typing_extensions", "wcwidth", "webencodings"),
)
# Babel's data on each locale is 10 MB, and we read only its table of all languages.
_LEFT_OUT = shutil.ignore_patterns(
    *("__pycache__", "*.so", "*.pyd", "*.c", "*.pyi", "node_modules", "locale-data"),
    *("_docs", "_grammar", "_stories", "tests"),
)
_LISTING = "files.json"


def write_site(folder: Path, say: libraries.Say) -> None:
    """It replaces only the files that it wrote, if they are unchanged. Raises Error."""
    files = editor_files("site", say)
    files["editor/page/site/worker.js"] = (_SCRIPTS / "worker.js").read_bytes()
    old = _written_before(folder)
    _refuse_others(folder, [*files, *old], old)
    say("Preparing Python for the browser.")
    files |= _python(libraries.fetched(say) / "pyodide")
    hashes = {name: digest(content) for name, content in sorted(files.items())}
    site = json.dumps({"version": digest(str(hashes).encode())[:16], "files": [*hashes]})
    files["offline.js"] = f"self.site = {site};\n".encode() + (_SCRIPTS / "offline.js").read_bytes()
    _refuse_others(folder, [*files], old)
    hashes["offline.js"] = digest(files["offline.js"])
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Written first, and with the old hashes, so that a run that is cut short can be run again.
        both = {name: [*old.get(name, ()), hashes.get(name)] for name in {*old, *hashes}}
        replace_file(folder / _LISTING, json.dumps({"wutherwyld": both}).encode())
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            replace_file(folder / name, content)
        for name in old.keys() - files.keys():
            (folder / name).unlink(missing_ok=True)
        listing = {"wutherwyld": {name: [each] for name, each in hashes.items()}}
        replace_file(folder / _LISTING, json.dumps(listing).encode())
    except OSError as error:
        raise Error(f"{folder} could not be written: {str(error.strerror).lower()}.") from None


def _written_before(folder: Path) -> dict[str, list[str]]:
    """The hashes that each file of an earlier site may have."""
    if not (path := folder / _LISTING).exists():
        return {}
    with suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        listed = json.loads(path.read_bytes())["wutherwyld"].items()
        inside = folder.resolve()
        return {n: [*h] for n, h in listed if (folder / n).resolve().is_relative_to(inside)}
    raise _not_ours(path)


def _refuse_others(folder: Path, names: list[str], old: dict[str, list[str]]) -> None:
    for name in names:
        if (path := folder / name).exists():
            if not (path.is_file() and digest(path.read_bytes()) in old.get(name, ())):
                raise _not_ours(path)


def _not_ours(path: Path) -> Error:
    return Error(
        f"{path} was not made by `wutherwyld write --site`, or has been changed since, so nothing "
        "was written. Move it, or give another folder."
    )


def _python(pyodide: Path) -> dict[str, bytes]:
    """Pyodide, and an archive of the packages. What the engine imports is compiled beforehand."""
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        packages = work / "packages"
        shutil.copytree(_HERE.parent, packages / "wutherwyld", ignore=_LEFT_OUT)
        for unused in ("cli", "terminal", "editor/page"):
            shutil.rmtree(packages / "wutherwyld" / unused)
        for name, folder in (("_grammar", GRAMMAR), ("_stories", STORIES)):
            shutil.copytree(folder, packages / "wutherwyld" / name, ignore=_LEFT_OUT)
        for name in _MODULES:
            spec = find_spec(name)
            assert spec
            assert spec.origin
            if spec.submodule_search_locations:
                shutil.copytree(Path(spec.origin).parent, packages / name, ignore=_LEFT_OUT)
            else:
                shutil.copy(spec.origin, packages)
        shutil.copytree(pyodide, work / "pyodide")
        shutil.copy(_SCRIPTS / "precompile.js", work)
        shutil.copy(_HERE / "precompile.py", work)
        failure = "Python could not be prepared for the browser."
        libraries.run_deno(
            work, failure, "run", "--allow-read=.", "--allow-write=.", "precompile.js"
        )
        # Some hosts do not know that a file ending in .mjs is a script.
        (work / "pyodide" / "pyodide.mjs").rename(work / "pyodide" / "pyodide.js")
        (work / "pyodide" / "pyodide.asm.mjs").rename(work / "pyodide" / "pyodide.asm.js")
        made = [work / "python.tar.xz", *sorted((work / "pyodide").iterdir())]
        return {path.relative_to(work).as_posix(): path.read_bytes() for path in made}
