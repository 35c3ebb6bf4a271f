"""The pytest plugin, in runs of pytest inside this one."""

import runpy
import subprocess
import sys

import pytest

from wutherwyld.testing import pytest_plugin

PLUGIN = "wutherwyld.testing.pytest_plugin"
HOOKS = "wutherwyld.testing.pytest_hooks"


class Reports(list):
    def pytest_runtest_logreport(self, report):
        if report.when == "call":
            self.append(report)


@pytest.fixture
def run(tmp_path, monkeypatch, write):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    write("var gold = 1\nstory s:\n    > Hello.\n", "tale/main.wyld")
    write('test "rich":\n    play s\n    expect gold == 2\n', "tale/tests/a.wyld")
    write('test "poor":\n    expect gold == 1\n', "tale/tests/b.wyld")

    def run(*arguments):
        reports = Reports()
        pytest.main(["-p", PLUGIN, "-p", "no:cacheprovider", *arguments], [reports])
        return reports

    return run


@pytest.mark.parametrize(
    "arguments",
    [
        (),
        ("tale",),
        ("tale/tests", "tale"),
        ("tale/main.wyld",),
        ("tale/tests/a.wyld", "tale/tests/b.wyld", "tale/main.wyld", "."),
        ("tale/main.wyld", "tale/tests/b.wyld"),
    ],
)
def test_each_test_comes_once(run, arguments):
    assert sorted((report.nodeid, report.outcome) for report in run(*arguments)) == [
        ("tale/tests/a.wyld::rich", "failed"),
        ("tale/tests/b.wyld::poor", "passed"),
    ]


@pytest.mark.parametrize(
    "arguments", [("-k", "poor"), ("tale/tests/b.wyld",), ("tale/tests/b.wyld::poor",)]
)
def test_tests_can_be_selected(run, arguments):
    assert [report.nodeid for report in run(*arguments)] == ["tale/tests/b.wyld::poor"]


def test_a_failure_reads_as_it_does_in_the_command(run):
    (report,) = run("-k", "rich")
    assert "gold is 1" in report.longreprtext
    assert "> Hello." in report.longreprtext
    assert ".py" not in report.longreprtext


def test_a_broken_story_is_one_failing_item(run, write):
    write("story s:\n    play nowhere\n", "broken/main.wyld")
    write('test "t":\n    expect true\n', "broken/more.wyld")
    reports = run()
    assert [report.outcome for report in reports] == ["failed", "failed", "passed"]
    assert "nowhere" in reports[0].longreprtext


def test_awkward_titles_can_be_selected(run, write):
    write('test "a::b":\n    expect 1 == 1\ntest "a:b":\n    expect 1 == 2\n', "lone.wyld")
    assert [report.outcome for report in run("lone.wyld::a:b (2)")] == ["failed"]


@pytest.mark.parametrize("arguments", [(), ("tale",), ("tale/tests",)])
def test_a_folder_that_pytest_skips_is_entered_for_story_files_alone(run, write, arguments):
    write('test "built":\n    expect gold == 1\n', "tale/tests/build/deep/c.wyld")
    write("def test_stale():\n    assert False\n", "tale/tests/build/test_stale.py")
    assert sorted(report.nodeid.split("::")[1] for report in run(*arguments)) == [
        "built",
        "poor",
        "rich",
    ]
    assert len(run(*arguments, "--ignore", "tale/tests/build")) == 2


def test_k_selects_a_title_by_its_words(run, write):
    write('test "a five finds the way out":\n    expect gold == 1\n', "tale/tests/c.wyld")
    assert [report.outcome for report in run("-k", "way and out")] == ["passed"]


def test_a_playthrough_is_skipped_until_recorded_and_then_compared(run, write, cli):
    write('test "hello":\n    play s\n', "tale/playthroughs/p.wyld")
    assert [report.outcome for report in run("-k", "hello")] == ["skipped"]
    cli("test", "tale", "--update")
    assert [report.outcome for report in run("-k", "hello")] == ["passed"]
    write("var gold = 1\nstory s:\n    > Goodbye.\n", "tale/main.wyld")
    assert [report.outcome for report in run("-k", "hello")] == ["failed"]


def test_it_stands_aside_for_pytest_6(monkeypatch):
    assert runpy.run_path(pytest_plugin.__file__)["pytest_plugins"]
    monkeypatch.delattr(pytest, "version_tuple")
    names = runpy.run_path(pytest_plugin.__file__)
    assert [name for name in names if name.startswith("pytest_") and names[name]] == []


def test_a_project_with_no_stories_pays_for_no_imports():
    script = f"import sys, {HOOKS}; print([m for m in sys.modules if 'wutherwyld.' in m])"
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "wutherwyld.check" not in output
