"""Finds the story that a `use` line names."""

import os
from pathlib import Path

from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import Home, home_of, is_story_file, on_disk


def resolve(target: str, is_path: bool, beside: Path) -> Home | None:
    """A bundled story by its name, or any story by its path from the file `beside`."""
    if not is_path:
        folder = bundled_stories().get(target)
        return None if folder is None else Home(folder)
    written = target.replace("\\", "/")
    for path in (on_disk(beside.parent / name) for name in (written, f"{written}.wyld")):
        # Nothing but a story is ever opened, so a message cannot quote some other file.
        if os.path.isdir(path) or (os.path.exists(path) and is_story_file(path)):
            home = home_of(path.resolve())
            if home and (home.path.is_dir() or is_story_file(home.path)):
                return home
    return None
