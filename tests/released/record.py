"""Freezes a release into an archive beside this file. Run it with that release's own Python:

    RELEASE/.venv/bin/python tests/released/record.py RELEASE

where RELEASE is a checkout of it, installed with `pip install -e`.
"""

import json
import re
import shutil
import sys
import tarfile
import tempfile
from pathlib import Path

import wutherwyld

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1]))  # last, so that `wutherwyld` stays the release's

from tests.released import recording_games  # noqa: E402


def main(checkout):
    if not Path(wutherwyld.__file__).is_relative_to(checkout):
        sys.exit(f"This Python runs {wutherwyld.__file__}, not the release in {checkout}.")
    with tempfile.TemporaryDirectory() as temporary:
        root = Path(temporary)
        for name in freeze_stories(checkout / "stories", root / "stories"):
            games = recording_games.record(name, root / "saves" / name)
            write_json(root / "games" / f"{name}.json", games)
        pack(root, HERE / f"{wutherwyld.__version__}.tar.xz")


def freeze_stories(source, target):
    """Copies the stories so that they use one another by path. Returns the names of the games."""
    shutil.copytree(source, target)
    games = []
    for main_file in sorted(target.glob("*/main.wyld")):
        text = main_file.read_text("utf-8")
        main_file.write_text(re.sub(r"(?m)^use (\w+)", r'use "../\1"', text), "utf-8")
        if re.search(r"(?m)^story ", text):
            games.append(main_file.parent.name)
    return games


def write_json(path, data):
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(data, ensure_ascii=False), "utf-8")


def pack(root, target):
    """With no times or owners, so that the same recording gives the same bytes."""
    with tarfile.open(target, "w:xz") as archive:
        for path in sorted(path for path in root.rglob("*") if path.is_file()):
            entry = tarfile.TarInfo(path.relative_to(root).as_posix())
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                archive.addfile(entry, file)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
