"""What the pytest plugin collects.

A test belongs to the file that it is written in, so pytest's own ways of naming files and
folders apply. Each story is loaded once, however many files it has.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from wutherwyld.check.checker import check
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.render import render
from wutherwyld.loading.with_tests import under_test
from wutherwyld.project.files import Home, home_of, story_files
from wutherwyld.testing.suite import Case, Suite


def files_named(argument: str, here: Path) -> list[str]:
    path = here / argument
    if path.name.lower() == "main.wyld" and path.is_file():
        return list(map(str, _files_of_story_at(path))) or [argument]
    return [argument]


def holds_story_files(folder: Path) -> bool:
    """Whether any file of the story that a folder is in lies below it."""
    real = folder.resolve()
    return any(real in file.parents for file in _files_of_story_at(folder.parent))


def _files_of_story_at(path: Path) -> list[Path]:
    with suppress(StoryError):  # which is reported when the story is loaded
        if home := home_of(path):
            return story_files(home)
    return []


class _LoadedStory:
    def __init__(self, home: Home) -> None:
        self.suite = Suite(under_test(check(home)).tests)
        self.cases_by_file: dict[Path, list[Case]] = defaultdict(list)
        for case in self.suite.cases:
            self.cases_by_file[Path(case.test.span.source.path).resolve()].append(case)


_STORIES = pytest.StashKey[dict[Home, _LoadedStory | StoryError]]()


class StoryFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        stories = self.config.stash.setdefault(_STORIES, {})
        home = home_of(self.path)
        assert home is not None
        if home not in stories:
            try:
                stories[home] = _LoadedStory(home)
            except StoryError as error:
                stories[home] = error
        story = stories[home]
        if isinstance(story, StoryError):
            yield BrokenStory.from_parent(self, name=f"{home.name} loads", error=story)
            return
        for case in story.cases_by_file[self.path.resolve()]:
            yield StoryTest.from_parent(self, name=case.name, suite=story.suite, case=case)


class StoryTest(pytest.Item):
    def __init__(self, *, suite: Suite, case: Case, **rest: Any) -> None:
        super().__init__(**rest)
        self._suite, self._case = suite, case
        self.wyld_identity = case.test

    def runtest(self) -> None:
        if failure := self._suite.run(self._case):
            pytest.fail(str(failure), pytrace=False)
        if self._case.is_unrecorded:
            pytest.skip("This playthrough is not recorded. Run `wutherwyld test` with --update.")

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._case.test.span.line - 1, self.name


class BrokenStory(pytest.Item):
    """A failing item, since an error in collection would stop every other test from running."""

    def __init__(self, *, error: StoryError, **rest: Any) -> None:
        super().__init__(**rest)
        self._error = self.wyld_identity = error

    def runtest(self) -> None:
        pytest.fail("\n\n".join(map(render, self._error.diagnostics)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
