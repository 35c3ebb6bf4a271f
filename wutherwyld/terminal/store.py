"""Keeps one story's journeys, named saves and endings in a folder.

A journey's file is never rewritten. Each version has a new name, and the version that it replaces
is removed afterwards. So two games cannot overwrite each other, and no lock is needed. A kill
between the two steps leaves both versions, and the older is listed as a journey of its own.
"""

import os
import re
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from wutherwyld import SaveError
from wutherwyld.project.files import names_in
from wutherwyld.project.writing import DRAFTS
from wutherwyld.session.store import Entry, Stored, save_name
from wutherwyld.terminal import files
from wutherwyld.terminal.export import Exporter
from wutherwyld.terminal.story_folder import StoryFolder
from wutherwyld.text.sentences import tr

# The journey's number, the order of writing, and random digits. Order does not depend on a clock.
_VERSION = re.compile(r"([0-9]{1,15})-([0-9]{1,15})-[0-9a-f]+(-over)?\.(?:json|toml)")
_PART = re.compile("[0-9a-z]{1,32}")
_OLD_SLOTS = {"previous.toml": 1, "autosave.toml": 2}  # of format 1, as journeys' numbers
_ENDINGS_FORMAT = 1
_ABANDONED_SECONDS = 60  # a draft of this age was left by a game that was killed


class _Version(NamedTuple):
    order: int
    number: int
    path: str
    over: bool


class FolderStore:
    def __init__(self, folder: StoryFolder) -> None:
        self._folder = folder
        self._journeys, self._saves = folder.path / "journeys", folder.path / "saves"
        self._parts = folder.path / "parts"
        self._endings = folder.path / "endings.toml"
        self._prepared: set[Path] = set()
        self.location = str(folder.path)
        self.export = Exporter().export

    def journeys(self) -> list[Entry]:
        entries, seen = [], Counter[int]()
        for version in self._versions():
            name = f"#{version.number}{'b' * seen[version.number]}"
            entries.append(Entry(name, version.path, version.over))
            seen[version.number] += 1
        return entries

    def _versions(self) -> list[_Version]:
        found = [
            _Version(
                int(match[2]), int(match[1]), f"{self._journeys}{os.sep}{match[0]}", bool(match[3])
            )
            for match in map(_VERSION.fullmatch, names_in(self._journeys))
            if match
        ]
        for name, number in _OLD_SLOTS.items():
            if os.path.lexists(self._saves / name):
                found.append(_Version(0, number, str(self._saves / name), False))
        return sorted(found, reverse=True)

    def saves(self) -> list[Entry]:
        entries = [
            Entry(name, str(self._saves / file))
            for file in sorted(names_in(self._saves))
            if file not in _OLD_SLOTS and (name := _name_of_save(file))
        ]
        return sorted(entries, key=lambda entry: -(self.written_at(entry) or 0))

    def file(self, path: str) -> Entry | None:
        for candidate in (path, os.path.expanduser(path.strip("\"'"))):
            if os.path.lexists(candidate):
                return Entry(path, candidate)
        return None

    def read(self, entry: Entry) -> Stored:
        path = Path(entry.key)
        text = files.read(path) if path.parent == self._journeys else files.read_edited(path)
        with suppress(SaveError):
            if os.path.lexists(moves := _moves_of(entry.key)):
                return Stored(text, files.read(moves))
        return Stored(text)

    def written_at(self, entry: Entry) -> float | None:
        return files.modified(Path(entry.key))

    def write_journey(self, text: str, over: bool, replacing: Entry | None) -> Entry:
        versions = self._versions()
        unused = max((version.number for version in versions), default=0) + 1
        number = next((v.number for v in versions if replacing and v.path == replacing.key), unused)
        order = versions[0].order + 1 if versions else 1
        path = self._journeys / f"{number}-{order}-{os.urandom(4).hex()}{'-over' * over}.json"
        self._write(path, text)
        if replacing:
            with suppress(SaveError):
                self.delete(replacing)
        return Entry(f"#{number}", str(path), over)

    def read_part(self, entry: Entry, name: str) -> str:
        # The entry may be a file in another story's folder.
        return files.read(_part(Path(entry.key).parent.parent / self._parts.name, name))

    def has_part(self, name: str) -> bool:
        return os.path.lexists(_part(self._parts, name))

    def write_part(self, name: str, text: str) -> None:
        self._write(_part(self._parts, name), text)

    def delete_part(self, name: str) -> None:
        files.remove(_part(self._parts, name))

    def write_save(self, name: str, text: str) -> None:
        path = self._saves / f"{save_name(name)}.toml"
        self._write(path, text)
        with suppress(SaveError):
            files.remove(_moves_of(str(path)))

    def delete(self, entry: Entry) -> None:
        files.remove(Path(entry.key))
        files.remove(_moves_of(entry.key))

    def endings(self) -> list[str]:
        import tomllib

        path = self._endings
        if not os.path.lexists(path):
            return []
        try:
            kept = tomllib.loads(files.read(path))
        except (ValueError, RecursionError):
            kept = {}
        version, found = kept.get("format"), kept.get("found")
        if type(version) is int and version > _ENDINGS_FORMAT:
            raise SaveError(tr("{path} was written by a newer Wutherwyld.", path=path))
        if version != _ENDINGS_FORMAT or not isinstance(found, list):
            raise SaveError(
                tr("{path} is damaged. Mend it, or remove it to start a new list.", path=path)
            )
        return [self._folder.current_key(key) for key in found if isinstance(key, str)]

    def write_endings(self, found: list[str]) -> None:
        import tomli_w

        self._write(self._endings, tomli_w.dumps({"format": _ENDINGS_FORMAT, "found": found}))

    def _write(self, path: Path, text: str) -> None:
        files.make_folder(path.parent)
        if path.parent not in self._prepared:
            self._prepared.add(path.parent)
            self._folder.label()
            _remove_abandoned_drafts(path.parent)
        files.write(path, text)


def _part(folder: Path, name: str) -> Path:
    if not _PART.fullmatch(name):
        raise SaveError(tr("It is damaged."))
    return folder / f"{name}.json"


def _name_of_save(file: str) -> str | None:
    with suppress(SaveError):
        return save_name(file.removesuffix(".toml")) if file.endswith(".toml") else None
    return None


def _moves_of(save: str) -> Path:
    return Path(f"{os.path.splitext(save)[0]}.moves")


def _remove_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(DRAFTS):
        if time.time() - (files.modified(draft) or 0) > _ABANDONED_SECONDS:
            with suppress(SaveError):
                files.remove(draft)
