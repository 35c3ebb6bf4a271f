"""Opens a release's saves in today's bundled games, and says how each differs from what was saved.

To print what `corrections.toml` must say of a game, from the top of the repository:

    python -m tests.released.opening lyretta
"""

import json
import re
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import wutherwyld
from tests.released import archive, observing
from tests.released.comparing import states
from wutherwyld.compiled.words import ENGLISH


class Opened(NamedTuple):
    name: str  # as `corrections.toml` has it
    game: wutherwyld.Game
    saved: dict
    now: dict
    losses: list[str]  # its notices of them, less the one that `dropped` explains
    gone: set[str]  # the private names that it has, and the story has not

    @property
    def went_back(self):
        return any("has changed where this game was saved" in each for each in self.game.notices)

    @property
    def changes(self):
        return {key: now for key, now in self.now.items() if repr(now) != repr(self.saved[key])}


def saves(folder, version, name):
    """Each save's path, the steps of its game, and the number of the step that it holds."""
    games = archive.recording(version, f"games/{name}")
    for path in sorted((folder / "saves" / name).iterdir()):
        seed, number = path.stem.split("-")
        yield path, games[seed], int(number)


def opened_saves(folder, version, name):
    story = archive.load(name)
    for path, steps, number in saves(folder, version, name):
        game, screen = story.restore(path), steps[number]["screen"]
        *_, state = states(steps[: number + 1])
        state = json.loads(archive.renamed(json.dumps(state)))
        # A private name may be renamed, so it is compared only if it is still there.
        kept = [key for key in state if not re.search(r"\b_", key) or observing.can_read(game, key)]
        saved = {key: state[key] for key in kept} | {key: screen[key] for key in ("over", "ending")}
        now = observing.state(game, kept) | {"over": game.over, "ending": game.ending}
        losses = [notice for notice in game.notices if re.search("dropped|reset", notice)]
        if any(gone in path.read_text(encoding="utf-8") for gone in archive.DROPPED):
            losses = [notice for notice in losses if notice != ENGLISH["save_private"]]
        gone = {re.findall(r"\b_\w+", key)[-1] for key in state.keys() - kept}
        yield Opened(f"{version}/{name}/{path.stem}", game, saved, now, losses, gone)


def print_corrections(name):
    every = []
    for version in (version for version, game in archive.names_in("saves") if game == name):
        with tempfile.TemporaryDirectory() as folder:
            archive.unpack(version, Path(folder))
            every += opened_saves(Path(folder), version, name)
    gone = sorted({each for save in every for each in save.gone})
    print(f"dropped = {json.dumps(gone)}\n\n[correction.resets]")
    for save in every:
        explained = [ENGLISH["save_private"]] * bool(save.gone)
        if losses := [notice for notice in save.losses if notice not in explained]:
            print(f'"{save.name}" = {json.dumps(losses)}')
    print("\n[correction.goes_back]")
    for save in every:
        if save.went_back:
            print(f"# {save.game.notices[-1].partition(', so ')[2]}")
            print(f"\"{save.name}\" = '''{json.dumps(save.changes)}'''")
        elif save.changes:
            print(f"# No correction excuses this: {save.name} has {json.dumps(save.changes)}")


if __name__ == "__main__":
    print_corrections(sys.argv[1])
