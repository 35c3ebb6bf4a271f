"""Finds the folder that holds a story's saves, and follows a story that has been moved."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from wutherwyld import SaveError, Story
from wutherwyld.project.files import Home, names_in
from wutherwyld.runtime.inside import written_title_of
from wutherwyld.terminal import files

_LABEL = "story.json"
_SAVES = (".toml", ".json")
_LONGEST_NAME = 40
_SAVES_TRIED = 5


class Label(NamedTuple):
    """Which story a folder is for."""

    path: str
    title: str
    names: list[str]  # all that the story's own folder or file has had; the last is current


class StoryFolder(NamedTuple):
    path: Path
    story: Label | None  # None for a bundled story, which is known by its name alone

    def label(self) -> None:
        """Write the label if it has changed. Play needs none, so a failure is passed over."""
        if self.story and self.story != _label_in(self.path):
            with suppress(SaveError):
                files.write(self.path / _LABEL, json.dumps({"format": 1, **self.story._asdict()}))

    def current_key(self, key: str) -> str:
        """An ending's key begins with the name that its story had then."""
        name, _, ending = key.rpartition(".")
        names = self.story.names if self.story else []
        return f"{names[-1]}.{ending}" if name in names else key


def story_folder(home: Home, story: Story) -> StoryFolder:
    if home.bundled:
        return StoryFolder(_data_folder() / home.name, None)
    path = _data_folder() / _folder_name(home.path)
    if not os.path.lexists(path):
        path = _under_another_spelling(home) or path
    old = _label_in(path) if os.path.lexists(path) else _adopt(path, home, story)
    names = [name for name in (old.names if old else []) if name != story.name]
    folder = StoryFolder(path, Label(str(home.path), written_title_of(story), [*names, story.name]))
    if os.path.isdir(path):
        folder.label()
    return folder


def _data_folder() -> Path:
    if chosen := os.environ.get("WUTHERWYLD_HOME"):
        # Saves that are already in a folder called `~` are still found.
        return Path(chosen) if Path(chosen).is_dir() else Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("wutherwyld", appauthor=False)


def _folder_name(story_path: Path) -> str:
    # Two stories may share a name, but not a path.
    return f"{Home(story_path).name[:_LONGEST_NAME]}-{crc32(os.fsencode(story_path)):08x}"


def _under_another_spelling(home: Home) -> Path | None:
    """Some systems take `Wolf` and `wolf`, or an accent typed two ways, as one path."""
    for name in sorted(names_in(_data_folder())):
        with suppress(OSError, ValueError):
            if (label := _label_in(_data_folder() / name)) and home.path.samefile(label.path):
                return _data_folder() / name
    return None


def _label_in(folder: Path) -> Label | None:
    with suppress(OSError, ValueError, TypeError, LookupError, RecursionError):
        if (folder / _LABEL).is_file():
            kept = json.loads((folder / _LABEL).read_bytes())
            return Label(str(kept["path"]), str(kept["title"]), [*map(str, kept["names"])])
    return None


def _adopt(path: Path, home: Home, story: Story) -> Label | None:
    """Move to `path` the folder that this story had before it was moved, if there is one."""
    others = [path.parent / name for name in names_in(path.parent)]
    for folder in sorted(others, key=lambda folder: files.modified(folder) or 0, reverse=True):
        label = _label_in(folder) or _worked_out_label(folder, home, story)
        if label and label.title == written_title_of(story) and not os.path.lexists(label.path):
            if _opens_saves(story, folder, exactly=story.name not in label.names):
                with suppress(OSError):
                    folder.rename(path)
                    return label
    return None


def _worked_out_label(folder: Path, home: Home, story: Story) -> Label | None:
    """A folder of format 1 has no label, but its name can confirm a guess at its story's path."""
    name = folder.name.rpartition("-")[0]
    for parent in home.path.parents:
        for path in (parent / name, parent / f"{name}.wyld"):
            if _folder_name(path) == folder.name:
                return Label(str(path), written_title_of(story), [name])
    return None


def _opens_saves(story: Story, folder: Path, exactly: bool) -> bool:
    """Two add-ons to one story can open each other's saves, but seldom with no notice."""
    for path in sorted(_saves_in(folder), key=lambda p: files.modified(p) or 0)[-_SAVES_TRIED:]:
        with suppress(SaveError):
            if not (story.restore(path).notices and exactly):
                return True
    return False


def _saves_in(folder: Path) -> Iterator[Path]:
    for part in (folder / "journeys", folder / "saves"):
        yield from (part / name for name in names_in(part) if name.endswith(_SAVES))
