"""A correction excuses only what it names."""

import re
from pathlib import Path

import pytest

from tests.released import archive


@pytest.mark.parametrize("change", archive.CHANGES, ids=lambda change: change["recording"])
def test_a_correction_changes_something_that_was_recorded(change):
    recorded = archive.as_recorded(change["release"], change["recording"])
    assert archive.corrected(recorded, {change["was"]: change["now"]}) != recorded


def test_a_correction_replaces_whole_lines_and_never_part_of_one():
    recorded = {"text": "Go.\nGo. Now.", "options": [["Go.", ""]], "Go.": 1}
    expected = {"text": "Run.\nGo. Now.", "options": [["Run.", ""]], "Go.": 1}
    assert archive.corrected(recorded, {"Go.": "Run."}) == expected


@pytest.mark.parametrize("edit", archive.EDITS, ids=lambda edit: edit["file"])
def test_an_edit_changes_some_file(edit):
    files = (each for version in archive.VERSIONS for each in archive.files(version).items())
    pattern = re.compile(edit["pattern"].encode())
    assert any(Path(name).match(edit["file"]) and pattern.search(data) for name, data in files)
