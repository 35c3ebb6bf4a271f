"""Fetches the page's JavaScript libraries with deno, and bundles them into the user's cache, once.

`lock/deno.lock` holds the hash of every package. The bundler that deno fetches is not among them,
so `lock/bundles.json` holds the hash of each bundle. After a change to `lock/package.json` or to a
bundled module, `python -m wutherwyld.editor.libraries` writes both again.
"""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from deno import find_deno_bin

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.loading import cache
from wutherwyld.project.inputs import digest

_HERE = Path(__file__).parent
_LOCK = _HERE / "lock"
BUNDLED = ("libraries.js", "graphviz.js")
_MOST_SECONDS = 600
Say = Callable[[str], object]


def fetched(say: Say) -> Path:
    """A folder with each bundle, and with Pyodide's files in `pyodide`. Raises Error."""
    key = digest(b"".join(path.read_bytes() for path in sorted(_LOCK.iterdir())))
    folder = cache.folder() / "editor" / key[:16]
    wanted = json.loads((_LOCK / "bundles.json").read_bytes())
    if _hashes(folder) == wanted:
        return folder
    say("Fetching the editor's libraries. This is needed only once.")
    folder.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
    with tempfile.TemporaryDirectory(dir=folder.parent) as work:
        made = _make(Path(work), "--frozen")
        if _hashes(made) != wanted:
            raise Error("The editor's libraries are not as they should be, so they were not used.")
        shutil.copytree(made, folder, dirs_exist_ok=True)
    return folder


def run_deno(folder: Path, failure: str, *arguments: str) -> None:
    """Raises Error, which begins with `failure`."""
    # The system's certificates too, for a network that has its own.
    settings = {"DENO_TLS_CA_STORE": "system,mozilla", **os.environ, "NO_COLOR": "1"}
    settings |= {"DENO_DIR": str(folder / ".deno"), "DENO_NO_UPDATE_CHECK": "1"}
    try:
        subprocess.run(
            [find_deno_bin(), *arguments],
            cwd=folder,
            env=settings,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_MOST_SECONDS,
            check=True,
        )
    except subprocess.TimeoutExpired:
        raise Error(f"{failure} It took over {_MOST_SECONDS // 60} minutes.") from None
    except subprocess.CalledProcessError as error:
        said = error.stderr.decode(errors="replace")
        raise Error(f"{failure}\n{said[max(said.find('error'), 0) :].strip()}") from None


def _make(work: Path, *options: str) -> Path:
    for path in [*_LOCK.iterdir(), *(_HERE / "page" / name for name in BUNDLED)]:
        shutil.copy(path, work)
    failure = "The editor's libraries could not be fetched. Check your connection, and try again."
    # `bundle` would fetch them too, but it reports a bad hash as a missing module.
    run_deno(work, failure, "install", "--quiet", *options)
    for name in BUNDLED:
        bundle = ("bundle", "--quiet", "--platform=browser", "--minify", f"--output=made/{name}")
        run_deno(work, failure, *bundle, name)
    unused = shutil.ignore_patterns("*.map", "*.ts", "*.html", "*.md", "*.js", "package.json")
    shutil.copytree(work / "node_modules" / "pyodide", work / "made" / "pyodide", ignore=unused)
    return work / "made"


def _hashes(folder: Path) -> dict[str, str]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): digest(path.read_bytes()) for path in files}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        hashes = json.dumps(_hashes(_make(Path(scratch))), indent=2)
        (_LOCK / "bundles.json").write_text(f"{hashes}\n", encoding="utf-8")
        shutil.copy(Path(scratch, "deno.lock"), _LOCK)
