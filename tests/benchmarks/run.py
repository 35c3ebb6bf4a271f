"""Our speed beside two ink runtimes, as ratios taken in one run.

    pip install -e . inkcpp-py pexpect && npm install --prefix PEERS inkjs
    python tests/benchmarks/run.py PEERS

Times are CPU seconds. Each pair of measures is taken in turn, several times, and the median of
the pairs' ratios is reported, since a shared machine's speed drifts.
"""

import compileall
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import gauntlet
import pexpect
import players

import wutherwyld

DRIVER = Path(__file__).with_name("ink_driver.mjs").resolve()
# What a random game of the gauntlet averages, and how far a fair sample may stray from it.
WORK = {
    "paragraphs": (49, 0),
    "decisions": (13.775, 0.3),
    "gold": (3.173, 0.3),
    "health": (15.607, 0.3),
}
BARE_PROMPT = "from prompt_toolkit import PromptSession; PromptSession().prompt('> ')"
FIRST_CHOICE = "import sys, wutherwyld; print(wutherwyld.load(sys.argv[1]).start(0).text)"
SIX_ODDS = """
import sys, time, wutherwyld
game, start = wutherwyld.load(sys.argv[1]).start(0), time.process_time()
assert all(game.odds(n) for n in range(6))
print(time.process_time() - start)
"""
EXACT = [
    "10d6 > 37",
    "max(pool(10, 6)) == 6",
    "len([f for f in pool(6, 10) if f >= 8]) > 1",
    "sorted(pool(6, 10))[5] > 7",
    "3d20 > 33",
    "2d100 > 120",
]
ESTIMATED = [f"sum([d6 for n in 1..{count}]) > 30" for count in (8, 10, 12)]
ESTIMATED += ["pool(12, 6)[5] > 4", "d1000000 > 250000", "1000d6 > 3500"]
SIX_ROLLS = {
    name: [f"return good if {test} else bad" for test in tests]
    for name, tests in (("exact", EXACT), ("estimated", ESTIMATED))
}


def usage_of(pid):
    """A finished process's CPU seconds and peak megabytes."""
    _, status, usage = os.wait4(pid, 0)
    return status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def measure(*command, cwd=None):
    child = subprocess.Popen(list(map(str, command)), cwd=cwd, stdout=subprocess.DEVNULL)
    child.returncode, seconds, megabytes = usage_of(child.pid)
    if child.returncode:
        sys.exit(f"This failed: {command}")
    return seconds, megabytes


def to_prompt(*arguments, home):
    """CPU seconds until a prompt on a real terminal asks where its cursor is."""
    environment = {**os.environ, "TERM": "xterm", "WUTHERWYLD_HOME": str(home)}
    child = pexpect.spawn(sys.executable, list(arguments), env=environment)
    child.expect_exact("\x1b[6n")
    os.kill(child.pid, 9)
    child.ptyproc.terminated = True  # we reap it, to read its usage
    return usage_of(child.pid)[1]


def in_turn(one, other, times):
    return [(one(), other()) for _ in range(times)]


def report(measure, pairs, unit, target):
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"{measure:56}{ours:10.2f}{theirs:10.2f} {unit:4}{ratio:7.3f}  {target}", flush=True)


def check_work(name, work):
    averages = {key: work[key] / work["games"] for key in WORK}
    print(f"{name:10}" + "".join(f"  {key} {value:.3f}" for key, value in averages.items()))
    for key, (expected, slack) in WORK.items():
        if abs(averages[key] - expected) > slack:
            sys.exit(f"{name} is not doing the same work: its {key} should be {expected}.")


class Bench:
    def __init__(self, peers, folder):
        self.peers, self.folder = peers, folder
        for size in (36, 360, 3600):
            for language, write in gauntlet.TARGETS.items():
                self.file(size, language).write_text("\n".join(write(size)) + "\n")
        self.node("compile", self.file(36, "ink"), self.file(36, "json"))

    def file(self, size, suffix):
        return self.folder / f"gauntlet{size}.{suffix}"

    def node(self, *arguments):
        return measure("node", DRIVER, *arguments, cwd=self.peers)

    def ask_node(self, mode):
        command = ["node", DRIVER, mode, self.file(36, "json")]
        return json.loads(subprocess.check_output(command, cwd=self.peers))

    def play(self):
        ours, our_tally = players.ours(self.file(36, "wyld"))
        theirs, _ = players.inkcpp(self.file(36, "json"))
        # inkcpp seeds itself from the clock, so a second's games all roll alike. To count its
        # work on a fair sample, and only for that, the story is given a line that seeds it.
        seeded = self.file("_seeded", "ink")
        seeded.write_text("VAR seed = 0\n~ SEED_RANDOM(seed)\n" + self.file(36, "ink").read_text())
        self.node("compile", seeded, seeded.with_suffix(".json"))
        _, their_tally = players.inkcpp(seeded.with_suffix(".json"))
        inkjs = self.ask_node("play")
        check_work("ours", players.work_of(our_tally, 3000))
        check_work("inkcpp-py", players.work_of(their_tally, 3000))
        check_work("inkjs", inkjs)
        pairs = in_turn(lambda: players.rate(ours), lambda: players.rate(theirs), 15)
        report("Games a second, against inkcpp-py", pairs, "", "over 3")
        report("Games a second, against inkjs", [(players.rate(ours), inkjs["rate"])], "", "")
        large, _ = players.ours(self.file(3600, "wyld"))
        for _ in range(20_000):  # until every encounter is built, and Python has tuned it
            large()
        pairs = in_turn(lambda: 1e6 / players.rate(large), lambda: 1e6 / players.rate(ours), 15)
        report("A game of gauntlet(3600), against gauntlet(36)", pairs, "us", "under 1.5")

    def first_choice(self, size, times):
        def uncached():
            command = (sys.executable, "-c", FIRST_CHOICE, self.file(size, "wyld"))
            return measure("env", f"WUTHERWYLD_HOME={self.new_home()}", *command)[0]

        pairs = in_turn(uncached, lambda: self.node("first", self.file(size, "ink"))[0], times)
        report(f"Source to first choice, gauntlet({size}), against inkjs", pairs, "s", "under 1")

    def lint(self, size, times):
        pairs = in_turn(
            lambda: measure(sys.executable, "-m", "wutherwyld", "lint", self.file(size, "wyld")),
            lambda: self.node("compile", self.file(size, "ink"), self.folder / "out.json"),
            times,
        )
        seconds, megabytes = ([(a[n], b[n]) for a, b in pairs] for n in (0, 1))
        report(f"Lint of gauntlet({size}), against inkjs compiling", seconds, "s", "under 0.5")
        report("  its memory", megabytes, "MB", "under 0.5" if size == 3600 else "")

    def start_up(self):
        pairs = in_turn(
            lambda: to_prompt("-m", "wutherwyld", home=self.new_home()), self.bare_prompt, 3
        )
        report("Lyretta's very first prompt, against a bare prompt", pairs, "s", "")
        pairs = in_turn(self.lyretta_prompt, self.bare_prompt, 15)
        report("  from the second start on", pairs, "s", "under 2")

    def new_home(self):
        return tempfile.mkdtemp(dir=self.folder)

    def bare_prompt(self):
        return to_prompt("-c", BARE_PROMPT, home=self.folder)

    def lyretta_prompt(self):
        return to_prompt("-m", "wutherwyld", home=self.folder / "home")

    def odds(self):
        for name, rolls in SIX_ROLLS.items():
            options = "".join(f"    * {n}\n        roll{n}\n" for n in range(6))
            rules = "".join(f"procedure roll{n} -> luck:\n    {r}\n" for n, r in enumerate(rolls))
            story = self.folder / "odds.wyld"
            story.write_text(f"enum luck: bad, good\nstory s:\n{options}{rules}")
            command = [sys.executable, "-c", SIX_ODDS, story]
            pairs = in_turn(
                lambda command=command: float(subprocess.check_output(command)),
                self.lyretta_prompt,
                5,
            )
            report(f"Six {name} odds, against starting the program", pairs, "s", "under 1")

    def fork(self):
        game = wutherwyld.load("lyretta").start(1)
        for _ in range(20):
            game.choose(0)
        theirs = 1e6 / self.ask_node("fork")
        pairs = [(1e6 / players.rate(game.fork), theirs)]
        report("A fork of Lyretta, against inkjs's save and load", pairs, "us", "under 0.1")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    compileall.compile_dir(Path(wutherwyld.__file__).parent, quiet=1)  # as installing it does
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WUTHERWYLD_HOME"] = str(Path(folder, "home"))
        wutherwyld_command = (sys.executable, "-m", "wutherwyld")
        measure(*wutherwyld_command, "lint", "wenora")  # which stores the parser's table
        to_prompt(*wutherwyld_command[1:], home=Path(folder, "home"))  # and this, Lyretta
        bench = Bench(Path(sys.argv[1]), Path(folder))
        # Processes first: a child's peak memory starts from its parent's.
        print(f"{'':56}{'ours':>10}{'other':>10} {'':4}{'ratio':>7}  target")
        bench.start_up()
        bench.odds()
        bench.first_choice(36, 9)
        bench.first_choice(3600, 3)
        bench.lint(360, 7)
        bench.lint(3600, 3)
        bench.fork()
        bench.play()
