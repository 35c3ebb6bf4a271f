"""Makes each `test` block a pytest item.

Projects with no story run these hooks too, so each imports the rest only when it has to.
"""

from fnmatch import fnmatch
from pathlib import Path

import pytest

# Folders that pytest would have skipped, and enters only for their story files.
_OPENED = pytest.StashKey[set[Path]]()


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".wyld" or file_path.name.startswith("."):
        return None
    from wutherwyld.testing.pytest_items import StoryFile

    return StoryFile.from_parent(parent, path=file_path)


@pytest.hookimpl(tryfirst=True)
def pytest_ignore_collect(collection_path: Path, config: pytest.Config) -> bool | None:
    """A story's tests count even in a folder that pytest skips by its name, such as `build`."""
    path, opened = collection_path, config.stash.setdefault(_OPENED, set())
    if path in (Path(ignored).absolute() for ignored in config.getoption("ignore") or ()):
        return None
    skipped = any(fnmatch(path.name, pattern) for pattern in config.getini("norecursedirs"))
    if skipped and path.is_dir() and any((above / "main.wyld").exists() for above in path.parents):
        from wutherwyld.testing.pytest_items import holds_story_files

        if holds_story_files(path):
            opened.add(path)
            return False
    if opened and not opened.isdisjoint(path.parents):
        return True if path.is_file() and path.suffix.lower() != ".wyld" else None
    return None


@pytest.hookimpl(tryfirst=True)
def pytest_collection(session: pytest.Session) -> None:
    """An argument that names a story's main.wyld stands for all its files."""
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
