"""Makes each `test` block a pytest item.

Every pytest run on a machine where Wutherwyld is installed imports this, so it imports the rest
only once it has met a story file.
"""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".wyld" or file_path.name.startswith("."):
        return None
    from wutherwyld.testing.pytest_items import StoryFile

    return StoryFile.from_parent(parent, path=file_path)
