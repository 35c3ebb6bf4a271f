"""Spares the tests from repeating work. What a test writes for itself is always read afresh."""

import gc
import json
import os
from dataclasses import replace
from pathlib import Path

import pytest

from wutherwyld.check import packages
from wutherwyld.compiler import blocks
from wutherwyld.compiler.outlines import Outline
from wutherwyld.loading import cache, from_source
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.runtime.python import building
from wutherwyld.syntax.declarations import parse_file

_BUNDLED = frozenset(bundled_stories())  # the frozen copies of releases have these names too
_trees, _outlines, _code = {}, {}, {}
_own_entry, _generated = cache._entry, building._generated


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
        patch.setattr(blocks, "Outline", _outlined_once_if_bundled)
        patch.setattr(building, "_generated", _generated_once_if_bundled)
        yield shared_entry


@pytest.fixture(autouse=True)
def _own_stories_have_their_own_cache(shared_entry, tmp_path, monkeypatch):
    def entry(home, language):
        return (_own_entry if home.path.is_relative_to(tmp_path) else shared_entry)(home, language)

    monkeypatch.setattr(cache, "_entry", entry)


def _parsed_once_if_bundled(source, *, tests=True):
    """Many small stories `use` Lyretta or the rules. Nothing changes a tree once it is read."""
    if _BUNDLED.isdisjoint(Path(source.path).parts):
        return parse_file(source, tests=tests)
    if (key := (source.path, source.text, tests)) not in _trees:
        _trees[key] = parse_file(source, tests=tests)
    return replace(_trees[key], diagnostics=[*_trees[key].diagnostics])


def _outlined_once_if_bundled(routine):
    if routine.package.name not in _BUNDLED:
        return Outline(routine)
    if (key := tuple(routine.code)) not in _outlines:
        _outlines[key] = Outline(routine)
    return _outlines[key]


def _generated_once_if_bundled(body, *way):
    if body.routine.declared["name"].partition(".")[0] not in _BUNDLED:
        return _generated(body, *way)
    if (key := (json.dumps(body.compiled), *way)) not in _code:
        _code[key] = _generated(body, *way)
    return _code[key]
