"""What a move costs late in a journey in the terminal, beside what it cost early in the same one.

python tests/benchmarks/journeys.py
"""

import re
import statistics
import tempfile
import time
from pathlib import Path

import gauntlet
from run import report

import wutherwyld
from wutherwyld.journeys.documents import STEPS_IN_PART
from wutherwyld.session.play import Settings
from wutherwyld.session.session import Session
from wutherwyld.terminal import files
from wutherwyld.terminal.store import FolderStore
from wutherwyld.terminal.story_folder import StoryFolder

EARLY, LATE = 20, 8000


class Journey:
    def __init__(self, story, folder):
        self.written, self.moves, write = 0, 0, files.write

        def counted(path, text):
            self.written += len(text.encode())
            write(path, text)

        self.session = Session(story, FolderStore(StoryFolder(folder, None)), Settings())
        self.session.open()
        files.write, self.restore = counted, lambda: setattr(files, "write", write)

    def play_to(self, move):
        while self.moves < move:
            assert self.session.send("1").question.offers
            self.moves += 1

    def cost_at(self, move):
        """CPU milliseconds and kilobytes: the means of as many moves as fill one stored part."""
        self.play_to(move - STEPS_IN_PART // 2)
        start, written = time.process_time(), self.written
        self.play_to(move + STEPS_IN_PART // 2)
        spent = 1000 * (time.process_time() - start), (self.written - written) / 1000
        return [each / STEPS_IN_PART for each in spent]


def late_and_early(story):
    with tempfile.TemporaryDirectory() as folder:
        journey = Journey(story, Path(folder))
        early, late = journey.cost_at(EARLY), journey.cost_at(LATE)
        journey.restore()
        start = time.process_time()
        Session(story, FolderStore(StoryFolder(Path(folder), None)), Settings()).open()
        return late, early, time.process_time() - start


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        source = "\n".join(gauntlet.wyld(36))
        source = re.sub(rf"for \w+ in 1\.\.{gauntlet.ROUNDS}", "while true", source)
        (path := Path(scratch, "endless.wyld")).write_text(source, encoding="utf-8")
        endless = wutherwyld.load(path)
        runs = [late_and_early(endless) for _ in range(3)]
    for n, (what, unit) in enumerate([("takes", "ms"), ("writes", "KB")]):
        pairs = [(late[n], early[n]) for late, early, _ in runs]
        report(f"What the {LATE:,}th move {what}, against the {EARLY}th", pairs, unit, "at most 2")
    print(f"Opening that journey takes {statistics.median(run[2] for run in runs):.2f} s.")
