"""Freezes a release into an archive beside this file. Run it with that release's own Python:

    RELEASE/.venv/bin/python tests/released/record.py RELEASE VERSION

where RELEASE is a checkout of it, installed with `pip install -e ".[dev,browser]"`.
"""

import json
import re
import shutil
import sys
import tarfile
import tempfile
import tomllib
from pathlib import Path

import wutherwyld

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parents[1]))  # last, so that `wutherwyld` stays the release's

from tests.released import (  # noqa: E402
    recording_games,
    recording_names,
    recording_page,
    recording_terminal,
    small_games,
    surface,
)
from tests.released.recording_terminal import run  # noqa: E402

LIBRARIES = ["wutherwyld", "lyretta", "tabletop"]  # the stories that are made to be used
TEMPLATES = {"new": [], "new_journey": ["--journey"]}  # those that use one


def main(checkout, version):
    if not Path(wutherwyld.__file__).is_relative_to(checkout):
        sys.exit(f"This Python runs {wutherwyld.__file__}, not the release in {checkout}.")
    with tempfile.TemporaryDirectory() as kept, tempfile.TemporaryDirectory() as temporary:
        root, scratch, games = Path(kept), Path(temporary), {}
        for folder in ("games", "small", "addons", "names"):
            (root / folder).mkdir()
        record_small_stories(root)
        freeze_addons(checkout, root / "addons")
        for name in LIBRARIES:
            text = recording_names.story_using_every_name(
                name, checkout / "stories", scratch / "trial.wyld"
            )
            (root / "names" / f"uses_{name}.wyld").write_text(text, "utf-8")
        record_surface(root, scratch)
        for name in freeze_stories(checkout / "stories", root / "stories"):
            games[name] = recording_games.record(name, root / "saves" / name)
            write_json(root / "games" / f"{name}.json", games[name])
        write_json(root / "home.json", recording_terminal.record(games["lyretta"], root / "home"))
        write_json(root / "browser.json", recording_page.record(root / "stories", scratch))
        pack(root, HERE / f"{version}.tar.xz")


def record_small_stories(root):
    for name, text in tomllib.loads((HERE / "small_stories.toml").read_text("utf-8")).items():
        is_addon = text.startswith("use ")
        path = root / ("addons" if is_addon else "small") / f"{name}.wyld"
        path.write_text(text, "utf-8")
        run("test", path, "--runs", 0)
        if not is_addon:
            write_json(path.with_suffix(".json"), small_games.each_option(path))


def freeze_addons(checkout, folder):
    """The manual's examples and `new`'s templates that use a bundled story and have tests."""
    for page in [checkout / "README.md", *sorted(checkout.glob("docs/*.md"))]:
        blocks = re.findall(r"(?ms)^```wyld\n(use \w.*?)^```$", page.read_text("utf-8"))
        for number, text in enumerate((b for b in blocks if "\ntest " in b), 1):
            (folder / f"{page.stem.lower()}_{number}.wyld").write_text(text, "utf-8")
    for name, flags in TEMPLATES.items():
        run("new", name, *flags, folder=folder)
    run("test", folder, "--runs", 0)


def record_surface(root, scratch):
    recorded = {
        "api": surface.api(),
        "commands": surface.commands(run),
        "codes": re.findall(r"(?m)^ *([a-z-]+)  ", run("explain")),
        "typed": recording_terminal.typed_lines(root / "typed.wyld", scratch),
    }
    write_json(root / "surface.json", recorded)


def freeze_stories(source, target):
    """Copies the stories so that they use one another by path. Returns the names of the games."""
    shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__"))
    games = []
    for main_file in sorted(target.glob("*/main.wyld")):
        text = main_file.read_text("utf-8")
        main_file.write_text(re.sub(r"(?m)^use (\w+)", r'use "../\1"', text), "utf-8")
        if re.search(r"(?m)^story ", text):
            games.append(main_file.parent.name)
    return games


def write_json(path, data):
    path.write_text(json.dumps(data, ensure_ascii=False), "utf-8")


def pack(root, target):
    """Leaves out the files' times and owners."""
    with tarfile.open(target, "w:xz") as archive:
        for path in sorted(path for path in root.rglob("*") if path.is_file()):
            entry = tarfile.TarInfo(path.relative_to(root).as_posix())
            entry.size = path.stat().st_size
            with path.open("rb") as file:
                archive.addfile(entry, file)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve(), sys.argv[2])
