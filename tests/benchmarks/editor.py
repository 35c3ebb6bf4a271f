"""From a keystroke to the editor's answer, in CPython and in Pyodide, beside inkjs, in one run.

    pip install -e '.[write]' && npm install --prefix PEERS inkjs
    python tests/benchmarks/editor.py PEERS

The answer has the errors and all that the page draws. Times are CPU milliseconds. Pyodide runs in
deno, from the static site's own files.
"""

import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gauntlet
from deno import find_deno_bin
from edits import DRIVER, EDITS, ENCOUNTER, IN_WOLF, ROUNDS, report, written

from wutherwyld.editor.engine.requests import Engine
from wutherwyld.editor.site import write_site


def native(_site, story):
    said = []
    engine = Engine(str(story), said.append)

    def send(request):
        start = time.process_time()
        engine.receive(request)
        return 1000 * (time.process_time() - start), said.pop()

    return send


def pyodide(site, story):
    driver = Path(__file__).with_name("editor_driver.mjs")
    command = [find_deno_bin(), "run", "--no-config", "--allow-read", driver, site, story]
    engine = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def send(request):
        print(request, file=engine.stdin, flush=True)
        return json.loads(engine.stdout.readline())

    return send


class Author:
    def __init__(self, send, story, found, moves):
        self.send, self.found, self.count = send, found, itertools.count()
        self.text = (story / "main.wyld").read_text(encoding="utf-8")
        self.edit()
        self.ask("survey")
        for seed in itertools.count():  # the first game that is not over after so many moves
            view, choices = self.play("begin", {"seed": str(seed)}), random.Random(seed)
            while view["moves"] < moves and not view["game"]["over"]:
                view = self.play("choose", choices.randrange(len(view["game"]["menu"]["options"])))
            if not view["game"]["over"]:
                break

    def ask(self, method, **params):
        taken, answer = self.send(json.dumps({"id": 1, "method": method, "params": params}))
        return taken, json.loads(answer)["result"]

    def play(self, *action):
        return self.ask("play", memo=None, action=action, watches=None)[1]["view"]

    def edit(self):
        text = self.text.replace(self.found, f"{next(self.count)} {self.found}", 1)
        told, _ = self.ask("edit", texts={"main.wyld": text}, reload=False)
        played, answer = self.ask("play", memo=None, action=None, watches=None)
        assert answer["view"]["game"]["menu"]["options"]
        assert (answer["view"]["isStale"], answer["view"]["stop"]) == (False, None)
        return told + played


def main(peers, folder):
    write_site(site := folder / "site", lambda _: None)
    ink, authors, pairs = written(folder / "gauntlet.ink", *gauntlet.ink(360)), {}, {}
    for name, lines, found, moves in (
        ("gauntlet(360), ten moves in", gauntlet.wyld(360), gauntlet.encounter(180).intro[0], 10),
        ("One encounter, with `use lyretta`", ["use lyretta", ENCOUNTER], IN_WOLF[0], 0),
    ):
        (story := folder / str(moves)).mkdir()
        written(story / "main.wyld", *lines)
        authors[name] = Author(native(site, story), story, found, moves)
        authors[f"{name}, in Pyodide"] = Author(pyodide(site, story), story, found, moves)
    for _ in range(ROUNDS):
        theirs = json.loads(subprocess.check_output(["node", DRIVER, "edit", ink], cwd=peers))
        for name, author in authors.items():
            ours = statistics.median(author.edit() for _ in range(EDITS))
            pairs.setdefault(name, []).append((ours, theirs))
    print(f"{'':48}{'ours':>10}{'theirs':>10}{'ratio':>8}")
    for name, measured in pairs.items():
        report(name, measured)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as temporary:
        os.environ["WUTHERWYLD_HOME"] = temporary
        main(sys.argv[1], Path(temporary).resolve())
