"""A story's tests, as `wutherwyld test` and pytest both run them."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from wutherwyld.diagnostics.printable import printable
from wutherwyld.loading.with_tests import LinkedTest
from wutherwyld.project.outputs import Written
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.symbols import Lookup, Routine
from wutherwyld.testing import playthroughs
from wutherwyld.testing.playthroughs import Recording
from wutherwyld.testing.runner import Failure, run_test


class Case(NamedTuple):
    title: str
    name: str  # its title, made unique in its file and fit for pytest to select
    test: Routine
    story: LinkedStory
    recording: Path | None  # if it is a playthrough

    @property
    def is_unrecorded(self) -> bool:
        return self.recording is not None and not self.recording.exists()


class Suite:
    def __init__(self, tests: list[LinkedTest]) -> None:
        self._recordings = Lookup[Path, Recording](
            lambda file: playthroughs.read(file) if file.exists() else {}
        )
        self.cases: list[Case] = []
        times = Counter[tuple[object, str]]()
        for title, test, story in tests:
            name = re.sub(":+", ":", printable(title)).strip() or "untitled"
            times[test.span.source, name] += 1
            if (count := times[test.span.source, name]) > 1:
                name += f" ({count})"
            self.cases.append(Case(title, name, test, story, playthroughs.recording_file(test)))

    def run(self, case: Case) -> Failure | None:
        """A playthrough whose file has no recording yet fails only as any other test would."""
        if case.recording is None:
            return run_test(case.story, case.test)
        played = playthroughs.play_through(case.story, case.test)
        if isinstance(played, Failure):
            return played
        if case.is_unrecorded:
            return None
        recorded = self._recordings[case.recording].get(case.name, [])
        return playthroughs.difference(case.test, case.recording, recorded, played)

    def update_recordings(self, cases: list[Case]) -> list[Written]:
        """Record these playthroughs anew, and give the files that changed.

        A test that fails keeps its old text. Text whose test has gone is dropped.
        """
        changed = []
        for file in dict.fromkeys(case.recording for case in cases if case.recording):
            old, new = self._recordings[file], Recording()
            for case in (case for case in self.cases if case.recording == file):
                played = case in cases and playthroughs.play_through(case.story, case.test)
                if isinstance(played, list):
                    new[case.name] = played
                elif case.name in old:
                    new[case.name] = old[case.name]
            if list(new.items()) != list(old.items()):
                changed.append(playthroughs.write(file, new))
                self._recordings[file] = new
        return changed
