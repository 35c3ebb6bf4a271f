"""A frozen release: its stories, what they gave, and the corrections made since."""

import json
import re
import tarfile
import tomllib
from functools import cache
from pathlib import Path

import wutherwyld

HERE = Path(__file__).parent
VERSIONS = sorted(path.name.removesuffix(".tar.xz") for path in HERE.glob("*.tar.xz"))
CORRECTIONS = tomllib.loads((HERE / "corrections.toml").read_text("utf-8"))["correction"]
CHANGES = [change for correction in CORRECTIONS for change in correction.get("changes", ())]
EDITS = [edit for correction in CORRECTIONS for edit in correction.get("edits", ())]
DROPPED = [name for correction in CORRECTIONS for name in correction.get("dropped", ())]
RENAMED = {old: new for each in CORRECTIONS for old, new in each.get("renamed", {}).items()}
RESETS = {save: was for each in CORRECTIONS for save, was in each.get("resets", {}).items()}
GOES_BACK = {
    save: json.loads(values)
    for correction in CORRECTIONS
    for save, values in correction.get("goes_back", {}).items()
}

load = cache(wutherwyld.load)


@cache
def files(version):
    with tarfile.open(HERE / f"{version}.tar.xz") as archive:
        return {entry.name: archive.extractfile(entry).read() for entry in archive}


def names_in(folder):
    """(version, name) for everything directly inside that folder of each release."""
    return sorted(
        {
            (version, Path(path).relative_to(folder).parts[0].partition(".")[0])
            for version in VERSIONS
            for path in files(version)
            if path.startswith(f"{folder}/")
        }
    )


def unpack(version, folder):
    for name, data in files(version).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(upgraded(name, data))


def upgraded(name, data):
    """A file, after the steps that its author must take on upgrading."""
    for edit in EDITS:
        if Path(name).match(edit["file"]):
            data = re.sub(edit["pattern"].encode(), edit["now"].encode(), data)
    return data


def renamed(code):
    """With today's spelling of each private name that has been changed."""
    return re.sub(r"\b_\w+", lambda name: RENAMED.get(name[0], name[0]), code)


def as_recorded(version, name):
    return json.loads(files(version)[f"{name}.json"])


@cache
def recording(version, name):
    """What the release gave, with the corrections applied."""
    ours = [c for c in CHANGES if (c["release"], c["recording"]) == (version, name)]
    return corrected(as_recorded(version, name), {c["was"]: c["now"] for c in ours})


def corrected(data, changes):
    if not changes:
        return data
    if isinstance(data, str):  # `game.text` holds an event on each line
        lines = "\n".join(changes.get(line, line) for line in data.split("\n"))
        return changes.get(data, lines)
    if isinstance(data, list):
        return [corrected(item, changes) for item in data]
    if isinstance(data, dict):
        return {key: corrected(value, changes) for key, value in data.items()}
    return data
