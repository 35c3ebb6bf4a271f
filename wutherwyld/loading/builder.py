"""Builds one story again and again while it is edited, doing as little as each edit allows.

If only bodies and words in quotes changed, they alone are read, checked and compiled. Otherwise
the whole story is checked and linked again, from the trees and the generated code that are kept.
"""

from collections.abc import Iterable, Mapping
from pathlib import Path

from wutherwyld.check.checker import check
from wutherwyld.check.packages import gather
from wutherwyld.check.program import Program
from wutherwyld.compiler.numbering import media_in
from wutherwyld.diagnostics.source import Source
from wutherwyld.loading.drafts import Draft, Recipe
from wutherwyld.loading.following import Following
from wutherwyld.loading.stories import language_code
from wutherwyld.loading.trees import Trees
from wutherwyld.project.files import Home, real, shown, stamp
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.runtime.python.building import CodeCache
from wutherwyld.syntax import nodes
from wutherwyld.syntax.declarations import parse_file
from wutherwyld.translation.finding import po_files


class Builder:
    """It looks at the disk only when it first needs a file, and after `reload`."""

    def __init__(self, home: Home, *, tests: bool = True, language: str | None = None) -> None:
        self.homes = [home]  # of the stories that it last used, and then its own
        code = "" if language is None else language_code(language)
        self._home, self._recipe = home, Recipe(tests, code, CodeCache().build)
        self._trees = Trees()
        self._unsaved: set[Path] = set()
        self._media: dict[Path, object] = {}  # the stamp of each picture and sound
        self._translations: dict[Path, object] = {}  # and of each .po file
        self._must_look = False
        self._last: tuple[Following, Draft] | None = None

    def reload(self) -> None:
        """Note that any file may have been changed, added or removed on disk."""
        self._must_look = True

    @gc_paused()
    def draft(self, texts: Mapping[Path, str], unsaved: Iterable[Path] = ()) -> Draft:
        """The story as it now reads: the last draft, or else one that supersedes it.

        `texts` are those of open files, by their real paths, and `unsaved` are new files.
        """
        unsaved = set(unsaved)
        looks = self._must_look or unsaved != self._unsaved
        self._must_look, self._unsaved = False, unsaved
        if self._last and not looks and texts == self._trees.texts:
            return self._last[1]
        edits = self._trees.update(texts, looks)
        if self._last is None:
            return self._drafted(self._checked())
        following, draft = self._last
        if edits is None or draft.program.incomplete or (looks and self._has_moved(draft.program)):
            edits = None
        elif not edits and not (looks and draft.errors):  # a picture may have been found
            return draft
        draft.supersede()
        self._last = None  # so that if this fails, nothing is built on what it leaves
        if edits is None or not following.follow(edits):
            following = self._checked()
        return self._drafted(following)

    def checked_with(self, texts: Mapping[Path, str]) -> Program:
        """The last draft, if some files had other text. It is good until the next draft."""

        def read(path: Path, tests: bool) -> nodes.File:
            if (text := texts.get(real(path))) is None:
                return self._trees.read(path, tests)
            return parse_file(Source(shown(path), text), tests=tests)

        return check(self._home, tests=self._recipe.tests, read=read, unsaved=self._unsaved)

    def _checked(self) -> Following:
        self._media, tests = {}, self._recipe.tests
        program = check(self._home, tests=tests, read=self._trees.read, unsaved=self._unsaved)
        self._trees.keep_only({source for package in program.packages for source in package.paths})
        self.homes = [package.home for package in program.packages if package.home]
        self._translations = self._translations_now()
        return Following(program)

    def _drafted(self, following: Following) -> Draft:
        for media in media_in(following.program):
            if media.path not in self._media:
                self._media[media.path] = stamp(media.path)
        self._last = following, Draft(following, self._trees.files, self._recipe)
        return self._last[1]

    def _has_moved(self, program: Program) -> bool:
        """Whether it is now made of other files, or one has changed that is not its source."""
        now = gather(self._home, self._recipe.tests, self._trees.read, self._unsaved)
        changed = any(stamp(path) != known for path, known in self._media.items())
        changed |= self._translations != self._translations_now()
        return changed or now.incomplete or _parts(now) != _parts(program)

    def _translations_now(self) -> dict[Path, object]:
        return {path: stamp(path) for home in self.homes for path in po_files(home)}


def _parts(program: Program) -> list[object]:
    return [(p.home, [*p.paths.values()], [u.home for u in p.uses]) for p in program.packages]
