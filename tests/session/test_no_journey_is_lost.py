"""Only the player ever deletes an unfinished journey, whatever happens and in whatever order.

Set KILLS or SEQUENCES in the environment for a longer run, and pass `-s` to see the counts.
"""

import json
import os
import random
import signal
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import pytest

from wutherwyld.session import saves
from wutherwyld.session.play import Settings
from wutherwyld.session.session import Session
from wutherwyld.terminal.store import FolderStore
from wutherwyld.terminal.story_folder import StoryFolder

# `trail` names a position: a number drawn at the start, and then a letter for each move.
TRIP = """
    var trail = ""
    var spare = 0
    story trip:
        let number = d1000000
        trail = "{number}:"
        play road
    scene road:
        while true:
            * [for way in ["a", "b", "c"]] Go {way}.
                trail = "{trail}{way}"
    panel status:
        | {trail}
"""
EDITS = [
    TRIP,
    TRIP.replace("Go {way}", "Take {way}"),
    TRIP.replace("spare = 0", 'spare = ""'),
    TRIP.replace("road", "lane").replace("while true", "for _ in 1..999"),
]


def store_in(folder):
    return FolderStore(StoryFolder(folder, None))


def trail_in(text):
    return json.loads(text)["state"]["variables"]["story.trail"]


def stored_trails(folder):
    return Counter(trail_in(Path(e.key).read_text("utf-8")) for e in store_in(folder).journeys())


class Killed(BaseException):
    pass


@dataclass(eq=False)
class Owed:
    """A position that must be in the store."""

    trail: str


@dataclass
class Terminal:
    session: Session
    # For each position that undo can reach, a list of its journey's latest `Owed`, if it has one.
    journeys: list = field(default_factory=list)
    wrote: set = field(default_factory=set)


class World:
    """Two terminals, and a model of what the rule promises them."""

    def __init__(self, folder, stories, chance, monkeypatch):
        self.folder, self.stories, self.chance = folder, stories, chance
        self.story, self.terminals, self.owed, self.patch = stories[0], {}, [], monkeypatch

    def act(self):
        seat = self.chance.randrange(2)
        if seat not in self.terminals:
            return self.open(seat)
        actions = [self.move] * 5 + [self.restart, self.undo, self.restore, self.edit]
        return self.chance.choice([*actions, self.quit, self.kill])(seat)

    def open(self, seat):
        store = store_in(self.folder)
        terminal = self.terminals[seat] = Terminal(Session(self.story, store, Settings()))
        terminal.journeys = [[]]
        if terminal.session.open().question.text == "You have an unfinished journey.":
            latest = store.journeys()[0]
            text = store.read(latest).text
            opened = saves.opened(self.story, latest, saves.contents_of(store, latest))
            answer = self.chance.choice("1112")
            terminal.session.send(answer)
            if answer == "1" and not opened.game.notices:
                terminal.journeys = [[o for o in self.owed if o.trail == trail_in(text)][-1:]]

    def send(self, seat, line):
        """A line that saves the terminal's journey, in place of the version that it came from."""
        terminal = self.terminals[seat]
        self.owe(terminal, terminal.session.send(line).question.status[0].text)

    def owe(self, terminal, trail):
        journey = terminal.journeys[-1]
        self.owed = [owed for owed in self.owed if owed not in journey] + [Owed(trail)]
        journey[:] = self.owed[-1:]
        terminal.wrote.add(self.owed[-1])

    def move(self, seat):
        self.terminals[seat].journeys += self.terminals[seat].journeys[-1:]
        self.send(seat, self.chance.choice("123"))

    def restart(self, seat):
        self.terminals[seat].session.send("restart")
        self.terminals[seat].journeys.append([])

    def undo(self, seat):
        if (depth := len(journeys := self.terminals[seat].journeys)) > 1:
            steps = self.chance.randint(1, min(depth - 1, 3))
            del journeys[-steps:]
            self.send(seat, f"undo {steps}")

    def restore(self, seat):
        if entries := store_in(self.folder).journeys():
            self.terminals[seat].journeys.append([])
            self.send(seat, f"restore {self.chance.choice(entries).name}")

    def edit(self, _):
        self.story = self.chance.choice(self.stories)

    def quit(self, seat):
        terminal = self.terminals.pop(seat)
        said = " ".join(passage.text for passage in terminal.session.close().passages)
        for owed in terminal.wrote.intersection(terminal.journeys[-1]):
            assert "Your journey is saved" in said
            if owed not in self.owed:  # the other terminal had moved it on
                self.owed.append(owed)

    def kill(self, seat):
        """Stop at one of the steps of saving a move. Either position may then be the one kept."""
        terminal, before = self.terminals.pop(seat), stored_trails(self.folder)

        def stop(*_, **__):
            raise Killed

        with self.patch.context() as patch, suppress(Killed):
            patch.setattr(
                *self.chance.choice([(os, "fsync"), (os, "replace"), (Path, "unlink")]), stop
            )
            terminal.session.send("1")
        assert not before - stored_trails(self.folder)
        self.owed += [Owed(trail) for trail in stored_trails(self.folder) - before]


@pytest.mark.parametrize("seed", range(int(os.environ.get("SEQUENCES", 12))))
def test_random_sequences_keep_exactly_the_journeys_that_are_owed(
    load, tmp_path, monkeypatch, seed
):
    chance = random.Random(seed)
    monkeypatch.setattr("wutherwyld.session.play.random_seed", lambda: chance.randrange(10**9))
    world = World(tmp_path / "saves", [*map(load, EDITS)], chance, monkeypatch)
    for _ in range(40):
        world.act()
        assert stored_trails(world.folder) == Counter(owed.trail for owed in world.owed)


def play_until_killed(story, folder, pipe):
    session = Session(story, store_in(folder), Settings())
    session.open()
    while True:
        view = session.send("1")
        os.write(pipe, f"{view.question.status[0].text}\n".encode())


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_real_kills_lose_no_move_that_was_shown_and_keep_its_history(load, tmp_path):
    story, chance, counts = load(TRIP), random.Random(0), Counter()
    story.start().dumps()  # imported once here, rather than in every child
    for kill in range(int(os.environ.get("KILLS", 15))):
        folder, (reading, writing) = tmp_path / str(kill // 5), os.pipe()
        if not (child := os.fork()):
            try:
                play_until_killed(story, folder, writing)
            finally:
                os._exit(1)
        os.close(writing)
        with open(reading) as pipe:
            lines = [pipe.readline(), pipe.readline()]
            time.sleep(chance.random() / 100)
            os.kill(child, signal.SIGKILL)
            assert os.waitpid(child, 0)[1] == signal.SIGKILL
            shown = [*lines, *pipe][-1].strip()
        store = store_in(folder)
        latest, *others = store.journeys()
        opened = saves.opened(story, latest, saves.contents_of(store, latest))
        trail = opened.game.value("trail")
        assert trail in (shown, shown + "a")
        assert opened.position.step.number == 1 + trail.count("a")
        counts.update(kills=1, spare_journeys=len(others), drafts=len([*folder.glob("*/.sav*")]))
        for path in [*folder.glob("*/.sav*"), *(Path(entry.key) for entry in others)]:
            path.unlink()
    print(dict(counts))
