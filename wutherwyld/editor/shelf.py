"""The stories that one `wutherwyld write` may open or make."""

import os
from pathlib import Path

from wutherwyld.authoring.new import make_story
from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.editor.file_names import is_story_part
from wutherwyld.editor.folder import Folder, Outside
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import Home, home_of, is_story_file, locate, on_disk


class Shelf:
    """One story, which may be yet to make; or else any in the working folder."""

    def __init__(self, typed: str | None) -> None:
        """Raises Error."""
        path = on_disk(Path(typed or "."))
        if typed in bundled_stories() and not path.exists():
            raise Error(
                f"`{typed}` is a bundled story, which cannot be changed. To add to it, run "
                "`wutherwyld write` and start a new story."
            )
        self.home = home_of(path.resolve()) if path.is_dir() else None
        if path.is_file() or (is_story_file(path) and not self.home):
            self.home = locate(path)
            if not (self.home.path.is_dir() or is_story_file(self.home.path)):
                raise Error(f"{typed} is not a .wyld file, nor a story's folder.")
        elif not (self.home or path.exists()):
            self.home = Home(path.resolve())
        self.place = self.home.path if self.home else path.resolve()

    def stories(self) -> dict[str, Home]:
        if self.home:
            return {self.home.name: self.home} if self.home.path.exists() else {}
        paths = (path for path in sorted(self.place.iterdir(), reverse=True) if path.name[0] != ".")
        homes = (Home(path) for path in paths if path.is_dir() or is_story_file(path))
        # Of a folder and a file with one name, the folder.
        found = {home.name: home for home in homes if home_of(home.path) == home}
        return dict(sorted(found.items()))

    def folder(self, name: str) -> Folder:
        if not (home := self.stories().get(name)):
            raise Outside(f"There is no story called “{name}” here.")
        return Folder(home)

    def make(self, name: str, texts: dict[str, str]) -> None:
        if self.home and name != self.home.name:
            raise Outside(f"Only {self.home.name} can be made here.")
        if name in bundled_stories():
            raise Error(f"“{name}” is the name of a bundled story. Pick another name.")
        names = [f"{name}.wyld", *texts]
        if not all(is_story_part(each) and "/" not in each for each in names):
            raise Outside(f"“{name}” cannot be a story's name. Use letters, digits and spaces.")
        path = self.home.path if self.home else self.place / name
        if os.path.lexists(path) or name in self.stories():
            raise Error(f"There is already something called “{name}” here. Pick another name.")
        make_story(str(path), texts)
