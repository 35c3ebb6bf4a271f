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


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session: pytest.Session) -> None:
    """To name a story's main.wyld is to name all its files."""
    config = session.config
    if any(argument.lower().endswith("main.wyld") for argument in config.args):
        from wutherwyld.testing.pytest_items import files_named

        here = config.invocation_params.dir
        config.args = [file for argument in config.args for file in files_named(argument, here)]


def pytest_collection_modifyitems(items: list[pytest.Item]) -> None:
    """A test that was named twice, or reached through a link as well, runs once."""
    unique: dict[object, pytest.Item] = {}
    for place, item in enumerate(items):
        unique.setdefault(getattr(item, "wyld_identity", place), item)
    items[:] = unique.values()
