"""Plays Lyretta in a release's terminal player, and keeps the folder that it writes."""

import os
import re
import shutil
import subprocess
import sys

import pexpect

import wutherwyld
from tests.released import observing

NUMBERS = "[day, health, spirit, supply, gold, momentum, len(inventory), len(abilities)]"
NOTE = "Ask the crow about the café"

# Labels that begin with words which a command might take, and lines that might pick them.
LABELS = ["Note the time.", "Why not?", "Delete the entry.", "Answer him.", "Journal", "Go north."]
LINES = (
    "note, note the, note the time, why, why not, delete, answer, journal, go, north, n, w, d, j"
)


def run(*arguments, typed="", home=None, folder=None):
    """What the release's `wutherwyld` command prints. It must succeed."""
    command = [sys.executable, "-P", "-m", "wutherwyld", *map(str, arguments)]
    env = os.environ | ({"WUTHERWYLD_HOME": str(home)} if home else {})
    done = subprocess.run(command, input=typed, env=env, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def record(games, home):
    """Two finished games, a named save, and two unfinished journeys. Returns what each holds."""
    by_ending = {steps[-1]["screen"]["ending"]: (seed, steps) for seed, steps in games.items()}
    finished = [*by_ending.items()][:2]
    for _, (seed, steps) in finished:
        lines = [str(step["choice"] + 1) for step in steps[:-1]]
        lines.insert(20, "save By the ford")
        run("--seed", seed, typed="\n".join([*lines, "save finished", ""]), home=home)
    _play_at_a_terminal(["1"] * 9 + ["restart"] + ["1"] * 5 + [f"note {NOTE}", "1", "quit"], home)
    story, saves = wutherwyld.load("lyretta"), {}
    paths = {path.stem: path for path in sorted(home.glob("lyretta/saves/*.toml"))}
    paths |= zip(("previous", "autosave"), sorted(home.glob("lyretta/journeys/*")), strict=True)
    for name, path in paths.items():
        game, journal = story.restore(path), home / "journal.md"
        test = run("--load", name, typed=f"record\ntranscript {journal}\n", home=home)
        saves[name] = {
            "file": path.relative_to(home).as_posix(),
            "journal": journal.read_text("utf-8"),
            "screen": observing.screen(game),
            "seed": game.seed,
            "state": observing.state(game, [NUMBERS]),
            "choices": re.findall(r"(?m)^ +(choose .*)", test),
        }
        journal.unlink()
    shutil.rmtree(home / "cache")
    assert saves.keys() == {"autosave", "previous", "by the ford", "finished"}
    return {"saves": saves, "endings": [game.value(f'"{{{name}}}"') for name, _ in finished]}


def _play_at_a_terminal(lines, home):
    """Only a game at a terminal is saved by itself."""
    env = os.environ | {"WUTHERWYLD_HOME": str(home)}
    player = pexpect.spawn(sys.executable, ["-P", "-m", "wutherwyld", "--plain"], env=env)
    player.send("".join(f"{line}\n" for line in lines))
    player.expect(pexpect.EOF)


def typed_lines(path, home):
    """A story, and the option that each line picks in it, for the lines that pick one."""
    options = [f"    * {label}\n        > Picked {n}.\n" for n, label in enumerate(LABELS)]
    path.write_text("".join(["story typed:\n", *options]), "utf-8")
    shown = {line: run("play", path, typed=f"{line}\n", home=home) for line in LINES.split(", ")}
    picks = {line: re.search(r"Picked \d", text) for line, text in shown.items()}
    return {line: found[0] for line, found in picks.items() if found}
