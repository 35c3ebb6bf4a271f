"""Our speed beside the first release's, as ratios taken in one run.

    python tests/benchmarks/against_release.py [games | lint | test | careful]...

Both versions play the release's own stories, which come from git with its code. Run it on an idle
machine with two cores: `test` is judged by the clock, since it uses both.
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

RELEASE = "2548e2a"
CHECKOUT = Path(__file__).resolve().parents[2]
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
    def __init__(self, folder):
        self.release, self.stories = folder / "release", folder / "stories"
        self.release.mkdir()
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
        subprocess.run(["tar", "-x", "-C", self.release], input=archive, check=True)
        shutil.copytree(self.release / "stories", self.stories)
        for file in self.stories.rglob("*.wyld"):
            # By its bare name, a story would use today's rules.
            text = re.sub(r"(?m)^use (\w+)", r'use "../\1"', file.read_text(encoding="utf-8"))
            file.write_text(text, encoding="utf-8")
        for code in (CHECKOUT, self.release):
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
        output = subprocess.check_output(command, cwd=code, env=self.environment, text=True)
        return Run(output, time.perf_counter() - start, children_cpu_seconds() - cpu_start)

    def both(self, *arguments):
        return self.run(CHECKOUT, *arguments), self.run(self.release, *arguments)


def children_cpu_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def report(measure, ours, release, target=""):
    print(f"{measure:56}{ours:10.2f}{release:10.2f}{ours / release:9.3f}  {target}", flush=True)


def compare_test(versions):
    for story in TESTED:
        ours, release = versions.both("test", story)
        if ours.output != release.output:
            sys.exit(f"They do not report the same:\n{ours.output}{release.output}")
        report(f"test {story}, seconds", ours.seconds, release.seconds, "under 0.333")
        report("  CPU seconds", ours.cpu_seconds, release.cpu_seconds)


def compare_careful(versions):
    for story, games in CAREFUL_GAMES.items():
        options = ("--player=careful", f"--runs={games}", "--jobs=1", "--format=json")
        rounds = [versions.both("simulate", story, *options, f"--seed={n}") for n in range(ROUNDS)]
        sides, played = list(zip(*rounds, strict=True)), games * ROUNDS
        rates = [played / sum(run.cpu_seconds for run in runs) for runs in sides]
        wins = [sum(json.loads(run.output)["wins"] for run in runs) for runs in sides]
        report(f"Careful games of {story} a CPU second", *rates, "over 2")
        report(f"  wins in {played}", *wins, "at least 1")


def compare_games(versions):
    story = versions.gauntlet(36)
    command = [sys.executable, "-c", GAMES_A_SECOND, story]
    environment = {**versions.environment, "PYTHONPATH": str(Path(__file__).parent)}

    def rate(code):
        return float(subprocess.check_output(command, cwd=code, env=environment))

    pairs = [(rate(CHECKOUT), rate(versions.release)) for _ in range(9)]
    report("Gauntlet games a CPU second", *middle(pairs), "over 0.9")


def compare_lint(versions):
    for story in (versions.gauntlet(360), "lyretta"):
        versions.both("lint", story)  # the first lint stores the parser's table
        pairs = [[run.cpu_seconds for run in versions.both("lint", story)] for _ in range(9)]
        report(f"lint {Path(story).stem}, CPU seconds", *middle(pairs), "under 1.1")


def middle(pairs):
    """The pair with the median ratio."""
    return sorted(pairs, key=lambda pair: pair[0] / pair[1])[len(pairs) // 2]


COMPARISONS = {
    "games": compare_games,
    "lint": compare_lint,
    "test": compare_test,
    "careful": compare_careful,
}

if __name__ == "__main__":
    if not COMPARISONS.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        versions = Versions(Path(folder))
        print(f"{'':56}{'ours':>10}{'release':>10}{'ratio':>9}  target")
        for name in sys.argv[1:] or COMPARISONS:
            COMPARISONS[name](versions)
