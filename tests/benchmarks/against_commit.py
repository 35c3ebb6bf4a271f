"""Our speed beside another commit's, as ratios taken in one run.

    python tests/benchmarks/against_commit.py COMMIT [games | start | lint | test | careful]...

Both play that commit's stories, which come from git with its code. Run it on an idle machine with
two cores: `test` is judged by the clock, since it uses both.
"""

import compileall
import json
import os
import re
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import gauntlet

sys.path.append(str(CHECKOUT := Path(__file__).resolve().parents[2]))

from tests.released.archive import upgraded

TESTED = ("forest_of_radgost", "fearsome_wilderness")
# Games in each round. The versions take turns, because a machine's speed drifts.
CAREFUL_GAMES = {"lyretta": 200}
ROUNDS = 3
GAMES_A_SECOND = """
import sys, players
play, _ = players.ours(sys.argv[1])
print(max(players.rate(play) for _ in range(3)))
"""


class Run(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float


class Versions:
    def __init__(self, commit, folder):
        self.theirs, self.stories = folder / "theirs", folder / "stories"
        self.theirs.mkdir()
        archive = subprocess.check_output(["git", "archive", commit], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", self.theirs], input=archive, check=True)
        shutil.copytree(self.theirs / "stories", self.stories)
        for file in self.stories.rglob("*.wyld"):
            # By its bare name, a story would use today's rules.
            text = re.sub(r"(?m)^use (\w+)", r'use "../\1"', file.read_text(encoding="utf-8"))
            file.write_bytes(upgraded(file.name, text.encode()))
        for code in (CHECKOUT, self.theirs):
            compileall.compile_dir(code / "wutherwyld", quiet=1)  # as installing it does
        self.environment = {**os.environ, "WUTHERWYLD_HOME": str(folder / "home")}
        self.environment.pop("WUTHERWYLD_JOBS", None)

    def gauntlet(self, size):
        path = self.stories / f"gauntlet{size}.wyld"
        path.write_text("\n".join(gauntlet.TARGETS["wyld"](size)) + "\n", encoding="utf-8")
        return path

    def run(self, code, verb, story, *options):
        command = [sys.executable, "-m", "wutherwyld", verb, self.stories / story, *options]
        start, cpu_start = time.perf_counter(), children_cpu_seconds()
        output = subprocess.check_output(
            command, cwd=code, env=self.environment, text=True, input=""
        )
        return Run(output, time.perf_counter() - start, children_cpu_seconds() - cpu_start)

    def both(self, *arguments):
        return self.run(CHECKOUT, *arguments), self.run(self.theirs, *arguments)


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(measure, ours, theirs):
    print(f"{measure:56}{ours:10.2f}{theirs:10.2f}{ours / theirs:9.3f}", flush=True)


def compare_test(versions):
    for story in TESTED:
        ours, theirs = versions.both("test", story)
        if ours.output != theirs.output:
            sys.exit(f"They do not report the same:\n{ours.output}{theirs.output}")
        report(f"test {story}, seconds", ours.seconds, theirs.seconds)
        report("  CPU seconds", ours.cpu_seconds, theirs.cpu_seconds)


def compare_careful(versions):
    for story, games in CAREFUL_GAMES.items():
        options = ("--player=careful", f"--runs={games}", "--jobs=1", "--format=json")
        rounds = [versions.both("simulate", story, *options, f"--seed={n}") for n in range(ROUNDS)]
        sides, played = list(zip(*rounds, strict=True)), games * ROUNDS
        rates = [played / sum(run.cpu_seconds for run in runs) for runs in sides]
        wins = [sum(json.loads(run.output)["wins"] for run in runs) for runs in sides]
        report(f"Careful games of {story} a CPU second", *rates)
        report(f"  wins in {played}", *wins)


def compare_games(versions):
    story = versions.gauntlet(36)
    command = [sys.executable, "-c", GAMES_A_SECOND, story]
    environment = {**versions.environment, "PYTHONPATH": str(Path(__file__).parent)}

    def rate(code):
        return float(subprocess.check_output(command, cwd=code, env=environment))

    pairs = [(rate(CHECKOUT), rate(versions.theirs)) for _ in range(9)]
    report("Gauntlet games a CPU second", *middle(pairs))


def compare_lint(versions):
    for story in (versions.gauntlet(360), "lyretta"):
        versions.both("lint", story)  # the first lint stores the parser's table
        pairs = [[run.cpu_seconds for run in versions.both("lint", story)] for _ in range(9)]
        report(f"lint {Path(story).stem}, CPU seconds", *middle(pairs))


def compare_start(versions):
    versions.both("play", "lyretta", "--seed=1")  # which fills the cache
    pairs = [
        [run.cpu_seconds for run in versions.both("play", "lyretta", "--seed=1")] for _ in range(15)
    ]
    report("Lyretta's first question in a pipe, CPU seconds", *middle(pairs))


def middle(pairs):
    """The pair with the median ratio."""
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]


COMPARISONS = {
    "games": compare_games,
    "start": compare_start,
    "lint": compare_lint,
    "test": compare_test,
    "careful": compare_careful,
}

if __name__ == "__main__":
    if len(sys.argv) < 2 or not COMPARISONS.keys() >= set(sys.argv[2:]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        versions = Versions(sys.argv[1], Path(folder))
        print(f"{'':56}{'ours':>10}{'theirs':>10}{'ratio':>9}")
        for name in sys.argv[2:] or COMPARISONS:
            COMPARISONS[name](versions)
