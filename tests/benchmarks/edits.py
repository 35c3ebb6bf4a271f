"""From an edit to its errors and the new view, beside inkjs, as ratios taken in one run.

    pip install pexpect && npm install --prefix PEERS inkjs
    python tests/benchmarks/edits.py PEERS [COMMIT]

With a commit, `play --watch` is also timed beside that commit's, on Linux. Times are CPU
milliseconds. Each edit gives a text that has not been seen before, so that no cache can hold it.
"""

import gc
import itertools
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gauntlet
import pexpect
from against_commit import CHECKOUT, Versions

from wutherwyld import StoryError
from wutherwyld.loading.builder import Builder
from wutherwyld.project.files import locate
from wutherwyld.session.play import Settings
from wutherwyld.session.session import Session
from wutherwyld.terminal.store import FolderStore
from wutherwyld.terminal.story_folder import story_folder

DRIVER = Path(__file__).with_name("ink_driver.mjs").resolve()
ROUNDS, EDITS = 5, 3  # the sides take turns, because a machine's speed drifts
ENCOUNTER = """\
encounter wolf "The Wolf from the Door" in underbrush 2:
    sign: "something grey, lying in the way"
    > A wolf is lying across the path with his chin on a door knocker.
    * Tell him there are other doors.
        > "Not like hers," he says, and moves his tail to let you by.
    * [pay 1 supply] Give him what he always came for.
        > He eats it out of habit.
        momentum += 1
    * Ask him what he saw that night. (Insight)
        speak insight:
            breakthrough:
                > He was under the water butt throughout.
            tradeoff:
                > He will talk, but only over a meal.
                supply -= 1
            setback:
                > He tells you instead what she went without.
                spirit -= 1
"""
# Each is what to find in a file, and what to put before it. N stands for the edit's number.
IN_WOLF = ("lying across the path", "N ")
OPTION = ("    * Tell him there", "    * Whistle N times.\n        spirit += 1\n")


class Author:
    """Has a story open, with a game in play."""

    def __init__(self, story, *, at="", moves=0, assignments=()):
        self.builder, self.texts, self.count = Builder(locate(story)), {}, itertools.count(1)
        self.session = self._played(locate(story), Settings(0, at, assignments, watch=True), moves)

    def _played(self, home, settings, moves):
        """The first game that is not over after some random moves."""
        story, seed = self.builder.draft({}).story(), 0
        store = FolderStore(story_folder(home, story))
        while True:
            session = Session(story, store, settings._replace(seed=(seed := seed + 1)))
            question, choices = session.open().question, random.Random(seed)
            for _ in range(moves):
                if not question.over:
                    choice = choices.randint(1, len(question.offers) or 1)
                    question = session.send(str(choice)).question
            if not question.over:
                return session

    def edit(self, file, found, put, *, broken=False, warnings=False):
        """How long one edit takes. It replaces the last one in that file."""
        text = file.read_text(encoding="utf-8")
        assert found in text
        self.texts[file] = text.replace(found, put.replace("N", str(next(self.count))) + found, 1)
        start = time.process_time()
        draft = self.builder.draft(self.texts)
        assert bool(draft.errors) == broken, draft.errors
        view = self.session.edited(StoryError(draft.errors) if broken else draft.story())
        assert broken or (view.question.offers or view.question.default)
        assert not warnings or draft.diagnostics is not None
        return 1000 * (time.process_time() - start)

    def undo(self):
        self.texts.clear()
        self.session.edited(self.builder.draft({}).story())


def ten_lyrettas(folder):
    """A story that uses Lyretta and nine copies of her, each with its own copy of the rules."""
    for n in range(9):
        shutil.copytree(CHECKOUT / "stories/wutherwyld", folder / f"rules{n}")
        main = shutil.copytree(CHECKOUT / "stories/lyretta", folder / f"copy{n}") / "main.wyld"
        text = main.read_text(encoding="utf-8").replace("use wutherwyld", f'use "../rules{n}"')
        main.write_text(text, encoding="utf-8")
    return written(folder / "ten.wyld", *(f'use "copy{n}"' for n in range(9)), "use lyretta")


def written(file, *lines):
    file.write_text("\n".join(lines) + "\n", encoding="utf-8")
    return file


def cases(folder):
    """By name: an author, the edit, and its options."""
    big = written(folder / "gauntlet.wyld", *gauntlet.wyld(360))
    wolf = written(folder / "wolf.wyld", "use lyretta", ENCOUNTER)
    wolf_of_ten = written(folder / "wolf10.wyld", f'use "{ten_lyrettas(folder).name}"', ENCOUNTER)
    in_gauntlet, at_wolf = Author(big, moves=10), Author(wolf, at="wolf")
    middle = (big, gauntlet.encounter(180).intro[0], "N ")
    lyretta = shutil.copytree(CHECKOUT / "stories/lyretta", folder / "lyretta")
    in_lyretta = Author(lyretta, at="light_bees")
    bees = (lyretta / "meadows/bees.wyld", "There is no nectar", "N ")
    return {
        "gauntlet(360), ten moves in": (in_gauntlet, middle, {}),
        "  with lines added near the top": (in_gauntlet, (big, "    let die1", "    > N.\n\n"), {}),
        "  with a syntax error": (
            in_gauntlet,
            (big, "    let die1", "    if N +\n"),
            {"broken": True},
        ),
        "  with a new scene": (in_gauntlet, (big, "procedure act", "scene sN:\n    > Hm.\n"), {}),
        "  and its warnings too": (in_gauntlet, middle, {"warnings": True}),
        "One encounter, with `use lyretta`": (at_wolf, (wolf, *IN_WOLF), {}),
        "  using ten Lyrettas": (Author(wolf_of_ten, at="wolf"), (wolf_of_ten, *IN_WOLF), {}),
        "  40 moves in": (Author(wolf, moves=40), (wolf, *IN_WOLF), {}),
        "  with a value set": (
            Author(wolf, at="wolf", assignments=["gold = 2"]),
            (wolf, *IN_WOLF),
            {},
        ),
        "  with a new option": (at_wolf, (wolf, *OPTION), {}),
        "  with a field reworded": (at_wolf, (wolf, "something grey", "N "), {}),
        "  with an unknown name": (at_wolf, (wolf, "momentum += 1", "xN"), {"broken": True}),
        "  with a new variable": (at_wolf, (wolf, "encounter wolf", "var vN = 0\n"), {}),
        "  with its warnings too": (at_wolf, (wolf, *IN_WOLF), {"warnings": True}),
        "An encounter inside Lyretta": (in_lyretta, bees, {}),
    }


def report(measure, pairs):
    ours, theirs = (statistics.median(side) for side in zip(*pairs, strict=True))
    ratio = statistics.median(a / b for a, b in pairs)
    print(f"{measure:48}{ours:10.1f}{theirs:10.1f}{ratio:8.3f}", flush=True)


def beside_ink(peers, folder):
    ink = written(folder / "gauntlet.ink", *gauntlet.ink(360))
    all_cases, pairs = cases(folder), {}
    gc.collect()
    gc.freeze()  # as the language server does
    for _ in range(ROUNDS):
        theirs = json.loads(subprocess.check_output(["node", DRIVER, "edit", ink], cwd=peers))
        for name, (author, edit, options) in all_cases.items():
            ours = statistics.median(author.edit(*edit, **options) for _ in range(EDITS))
            pairs.setdefault(name, []).append((ours, theirs))
            author.undo()
    for name, measured in pairs.items():
        report(name, measured)


def beside_commit(commit, folder):
    versions = Versions(commit, folder)
    wolf = written(versions.stories / "wolf.wyld", 'use "lyretta"', ENCOUNTER)

    text = wolf.read_text(encoding="utf-8")

    def reload(code):
        """All that the real command does from one save to the next, its polling included."""
        command = ["-m", "wutherwyld", "play", str(wolf), "--at=wolf", "--watch"]
        environment = versions.environment | {"TERM": "dumb"}
        with pexpect.spawn(sys.executable, command, cwd=code, env=environment, timeout=120) as game:
            used = []
            for _ in range(EDITS + 2):
                game.expect(r"that night(?s:.*)> ")
                used.append(int(Path(f"/proc/{game.pid}/schedstat").read_text().split()[0]) / 1e6)
                written(wolf, text.replace("lying across", f"{time.time_ns()} lying across"))
        return statistics.median(b - a for a, b in itertools.pairwise(used))

    pairs = [(reload(CHECKOUT), reload(versions.theirs)) for _ in range(3)]
    report(f"`play --watch` on that encounter, beside {commit}", pairs)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["WUTHERWYLD_HOME"] = temporary
        print(f"{'':48}{'ours':>10}{'theirs':>10}{'ratio':>8}")
        beside_ink(sys.argv[1], Path(temporary).resolve())
        for commit in sys.argv[2:]:
            beside_commit(commit, Path(temporary).resolve())
