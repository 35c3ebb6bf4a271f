"""Spares the tests from repeating work. What a test writes for itself is always read afresh."""

import gc
import os
from dataclasses import replace
from pathlib import Path

import pytest

from wutherwyld.check import packages
from wutherwyld.loading import cache, from_source
from wutherwyld.project.bundled import STORIES
from wutherwyld.syntax.declarations import parse_file

_trees = {}
_own_entry = cache._entry


def pytest_configure():
    # Or each subprocess would compile the whole package again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    gc.set_threshold(500_000)  # as the command does


def pytest_runtest_setup():
    """What outlives a test is mostly there for good, so the collector need not search it again."""
    gc.collect()
    gc.freeze()


@pytest.fixture(scope="session", autouse=True)
def shared_entry(tmp_path_factory):
    """Gives a story's place in one cache for the whole run, with all its workers."""
    folder = tmp_path_factory.getbasetemp()
    shared = (folder.parent if "PYTEST_XDIST_WORKER" in os.environ else folder) / "shared"

    def shared_entry(home, language):
        name = _own_entry(home, language).name
        return shared / name / name  # alone in its folder, so that none is thrown out for another

    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("WUTHERWYLD_JOBS", "1")  # workers cost more than a test's few games do
        patch.setattr(cache, "_entry", shared_entry)
        patch.setattr(packages, "parse_file", _parsed_once_if_bundled)
        patch.setattr(from_source, "parse_file", _parsed_once_if_bundled)
        yield shared_entry


@pytest.fixture(autouse=True)
def _own_stories_have_their_own_cache(shared_entry, tmp_path, monkeypatch):
    def entry(home, language):
        return (_own_entry if home.path.is_relative_to(tmp_path) else shared_entry)(home, language)

    monkeypatch.setattr(cache, "_entry", entry)


def _parsed_once_if_bundled(source, *, tests=True):
    """Many small stories `use` Lyretta or the rules. Nothing changes a tree once it is read."""
    if not Path(source.path).absolute().is_relative_to(STORIES):
        return parse_file(source, tests=tests)
    if (key := (source.path, source.text, tests)) not in _trees:
        _trees[key] = parse_file(source, tests=tests)
    return replace(_trees[key], diagnostics=[*_trees[key].diagnostics])
