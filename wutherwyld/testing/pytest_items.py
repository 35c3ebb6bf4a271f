"""What the pytest plugin collects.

A test belongs to the file that it is written in, so pytest's own ways of naming files and
folders apply. Each story is loaded once, however many files it has.
"""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import pytest

from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.project.files import Home, home_of, story_files
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.symbols import Routine
from wutherwyld.testing.runner import run_test
from wutherwyld.testing.stories import load_with_tests


def files_named(argument: str, here: Path) -> list[str]:
    path = here / argument
    if path.name.lower() == "main.wyld" and path.is_file() and (home := home_of(path)):
        with suppress(StoryError):  # which is reported when the story is loaded
            return list(map(str, story_files(home)))
    return [argument]


class _Loaded:
    """A story, with its tests by file, or the error that it will not load for."""

    def __init__(self, home: Home) -> None:
        self.tests: dict[Path, list[tuple[str, Routine]]] = {}
        self.story: LinkedStory | StoryError
        try:
            self.story = load_with_tests(home)._linked
        except StoryError as error:
            self.story = error
            return
        for title, test in self.story.tests:
            self.tests.setdefault(Path(test.span.source.path).resolve(), []).append((title, test))


_STORIES = pytest.StashKey[dict[Home, _Loaded]]()


class StoryFile(pytest.File):
    def collect(self) -> Iterator[pytest.Item]:
        stories = self.config.stash.setdefault(_STORIES, {})
        home = home_of(self.path)
        assert home is not None
        if home not in stories:
            stories[home] = _Loaded(home)
        loaded = stories[home]
        if isinstance(loaded.story, StoryError):
            yield BrokenStory.from_parent(self, name=f"{home.name} loads", error=loaded.story)
            return
        times = Counter[str]()
        for title, test in loaded.tests.get(self.path.resolve(), []):
            # pytest cannot select a name with `::` in it, nor tell equal names apart.
            name = re.sub(":+", ":", printable(title)) or "untitled"
            times[name] += 1
            name += f" ({times[name]})" if times[name] > 1 else ""
            yield StoryTest.from_parent(self, name=name, story=loaded.story, test=test)


class StoryTest(pytest.Item):
    def __init__(self, *, story: LinkedStory, test: Routine, **rest: Any) -> None:
        super().__init__(**rest)
        self._story, self._test = story, test
        self.wyld_identity = test

    def runtest(self) -> None:
        if failure := run_test(self._story, self._test):
            pytest.fail(str(failure), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, self._test.span.line - 1, self.name


class BrokenStory(pytest.Item):
    """A failing item, since an error in collection would stop every other test from running."""

    def __init__(self, *, error: StoryError, **rest: Any) -> None:
        super().__init__(**rest)
        self._error = self.wyld_identity = error

    def runtest(self) -> None:
        pytest.fail("\n\n".join(map(render, self._error.diagnostics)), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name
