"""How far `solve` reaches, and how quick random games are, as ratios taken in one run.

    python tests/benchmarks/solving.py [house | book | gamebook | fight | games]...

Times are CPU seconds. All of it takes about ten minutes, half of them for `book`.
"""

import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from against_commit import CHECKOUT, Versions
from gamebook import RULES, gamebook

import wutherwyld
from wutherwyld.runtime.inside import linked_of
from wutherwyld.simulation.simulator import simulate
from wutherwyld.solving import solve_story
from wutherwyld.solving.answering import card_from
from wutherwyld.solving.arrivals import Arrivals
from wutherwyld.solving.question import rigged

SWITCHES = ("two_paths", "short_menus", "short_exchanges", "chosen_costs")
FIRST_CHOICE = "import wutherwyld; wutherwyld.load('lyretta').start(0)"
GAMEBOOK_POSITIONS = 4_000_000
DUEL = RULES.replace("goto s1", "fight troll\n    end victory") + (
    "item sword\nfoe troll:\n    skill: 10\n    stamina: 14\n"
)
EARLIER, USUAL_GAMES = "81f5ad6", 200
# Both are long enough for `simulate` to slice the story, so that they differ only in games.
FEW_GAMES, MANY_GAMES = 800, 2_400


def timed(function, *arguments):
    start = time.process_time()
    return function(*arguments), time.process_time() - start


def child(*arguments, **options):
    """A process's output, CPU seconds and peak megabytes."""
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        output = process.stdout.read()
        _, _, usage = os.wait4(process.pid, 0)
    return output, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def encounters(house_rules):
    """Each encounter's card from one arrival, with its time."""
    story = wutherwyld.load("lyretta")
    linked = linked_of(story)
    scenes = linked.every(next(kind for kind in linked.kinds if kind.name == "encounter"))
    arrivals = Arrivals(linked, scenes, 1)
    rules = [f"{switch} = {str(house_rules).lower()}" for switch in SWITCHES]
    cards = []
    for scene in scenes:
        cards.append(timed(card_from, story, scene, [rigged(story, *arrivals.at(scene), rules)]))
        card, seconds = cards[-1]
        if seconds > 3 or not card["exact"]:
            how = "exact" if card["exact"] else "estimated"
            print(f"  {scene}: {how}, {card['positions']:,} positions, {seconds:.0f} s", flush=True)
    exact = sum(card["exact"] for card, _ in cards)
    median = statistics.median(seconds for _, seconds in cards)
    return f"{exact} of {len(cards)} exact; median {median:.2f} s"


def house(folder):
    _, start, _ = child("-c", FIRST_CHOICE, env={**os.environ, "WUTHERWYLD_HOME": str(folder)})
    print(f"House rules: {encounters(True)}; a start with no cache {start:.2f} s")


def book(_):
    print(f"By the book: {encounters(False)}")


def long_gamebook(folder):
    (path := folder / "gamebook.wyld").write_text(gamebook(), encoding="utf-8")
    options = ("--positions", GAMEBOOK_POSITIONS, "--format=json")
    output, seconds, megabytes = child("-m", "wutherwyld", "solve", path, *options)
    found = json.loads(output)
    least, most = found["best_win_bounds"]
    print(
        f"Gamebook: {'exact' if found['exact'] else 'estimated'}, wins {least:.4f} to {most:.4f}; "
        f"{found['positions']:,} positions, {seconds:.0f} s, {megabytes:,.0f} MB"
    )


def fight(folder):
    (path := folder / "duel.wyld").write_text(DUEL, encoding="utf-8")
    found, solving = timed(solve_story, wutherwyld.load(path))
    chance = found["random_win"]
    games = round(chance * (1 - chance) * (1.96 / 0.005) ** 2)
    tally, playing = timed(simulate, wutherwyld.load(path), "random", 0, games, 1, lambda _: None)
    print(
        f"A fight: {chance:.4f} in {solving:.3f} s; simulated, {tally.wins / games:.4f} from "
        f"{games:,} games in {playing:.2f} s; ratio {solving / playing:.3f}"
    )


def random_games(folder):
    """The two versions run at the same time, so that the machine's drift falls on both."""
    versions = Versions(EARLIER, folder)

    def both(verb, games):
        def run(code):
            story = versions.stories / "lyretta"
            arguments = (verb, story, f"--runs={games}", "--jobs=1")
            arguments += ("--format=json",) * (verb == "simulate")
            return child("-m", "wutherwyld", *arguments, cwd=code, env=versions.environment)[:2]

        with ThreadPoolExecutor() as pool:
            (ours, our_time), (theirs, their_time) = pool.map(run, (CHECKOUT, versions.theirs))
        if not ours or ours != theirs:
            sys.exit(f"They do not report the same:\n{ours}{theirs}")
        return our_time, their_time

    for verb in ("simulate", "test"):
        both(verb, 1)  # which fills the cache
        usual, few, many = (both(verb, games) for games in (USUAL_GAMES, FEW_GAMES, MANY_GAMES))
        rates = [(MANY_GAMES - FEW_GAMES) / (b - a) for a, b in zip(few, many, strict=True)]
        print(
            f"{verb}: {rates[0]:.0f} games a second against {rates[1]:.0f}, ratio "
            f"{rates[0] / rates[1]:.2f}; the whole command is {usual[1] / usual[0]:.2f} times as "
            f"quick for {USUAL_GAMES} games, and {many[1] / many[0]:.2f} for {MANY_GAMES:,}"
        )


MEASURES = {
    "gamebook": long_gamebook,  # first, since a child's peak memory starts from its parent's
    "games": random_games,
    "fight": fight,
    "house": house,
    "book": book,
}

if __name__ == "__main__":
    if not MEASURES.keys() >= set(sys.argv[1:]):
        sys.exit(__doc__)
    gc.set_threshold(500_000)  # as the command does
    for name in sys.argv[1:] or MEASURES:
        with tempfile.TemporaryDirectory() as scratch:
            MEASURES[name](Path(scratch))
