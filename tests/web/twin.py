"""Plays the same games in both engines, and records all that a player or a story could see.

To compare many more games than the tests do:  python -m tests.web.twin GAMES
"""

import json
import random
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from tests.runtime.story_generator import Author
from wutherwyld import PlayError, Story
from wutherwyld.check.checker import check
from wutherwyld.compiler.story import compile_story
from wutherwyld.diagnostics import limits
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import locate
from wutherwyld.runtime.linking import link
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.scripted import ScriptedMachine
from wutherwyld.runtime.symbols import Symbol
from wutherwyld.translation.translating import translate
from wutherwyld.web.bundle import bundle
from wutherwyld.web.story_script import story_script

DRIVER = Path(__file__).with_name("driver.js")
TYPED = ["", "\u200e Zo\u00ade\u0308 {x} *y* ", "a\r\nb\ufdd0\U0001f989"]


def in_node(expression):
    """The value of a JavaScript expression, in which `driver` is driver.js."""
    script = f"const driver = {bundle(DRIVER)};\nconsole.log(JSON.stringify({expression}));"
    ran = subprocess.run(["node", "-"], input=script.encode(), capture_output=True, check=False)
    assert ran.returncode == 0, ran.stderr.decode()[-2000:]
    return json.loads(ran.stdout)


def games(seeds, moves=400, closely=1, own_dice=False):
    """`closely` says at every how many moves to compare the panels, the help and every value."""
    return [
        {"seed": str(seed), "moves": moves, "closely": closely, "own_dice": own_dice}
        for seed in seeds
    ]


def compare(*jobs, tests=False, language=""):
    """Each job is a story's name or path, and its games. Gives what both engines recorded."""
    jobs = [(_compiled(story, tests, language), played) for story, played in jobs]
    calls = (f"driver.run({story_script(c)},{json.dumps({'games': g})})" for c, g in jobs)
    records = in_node(f"[{','.join(calls)}]")
    for (compiled, played), theirs in zip(jobs, records, strict=True):
        ours = json.loads(json.dumps(_run(compiled, played)))
        _assert_same(ours, theirs, compiled["packages"][-1]["name"])
    return records


def _compiled(story, tests, language):
    program = check(locate(story), tests=tests)
    translate(program, language)
    return compile_story(program, tests=tests)


def _assert_same(ours, theirs, where):
    if ours != theirs and type(ours) is type(theirs) and isinstance(ours, list | dict):
        keys = ours if isinstance(ours, dict) else range(min(len(ours), len(theirs)))
        for key in keys:
            with suppress(KeyError):
                _assert_same(ours[key], theirs[key], f"{where}.{key}")
    assert ours == theirs, f"At {where}:\n    Python: {ours!r:.900}\nJavaScript: {theirs!r:.900}"


def _run(compiled, played):
    linked = link(compiled)
    story = Story(linked, None, [], [])
    return {
        "title": [story.name, story.title, story.title_page.author, story.title_page.blurb],
        "games": [_play(story, **game) for game in played],
        "tests": [{"title": title, **_run_test(linked, test)} for title, test in linked.tests],
    }


def _run_test(linked, test):
    machine, passed = ScriptedMachine.of(Machine(linked)), False
    with suppress(PlayError):
        machine.run_script(test)
        machine.conclude(test)
        passed = True
    shown = [getattr(each, "text", each) for each in machine.history]
    return {"passed": passed, "shown": shown, "dice": str(machine.dice)}


def _play(story, seed, moves, closely, own_dice):
    views, pick = [], int(seed) % 1000 + 1

    def play():
        nonlocal pick
        game = story.start(int(seed), own_dice=own_dice)
        while True:
            views.append(_view(game, len(views) % closely == 0))
            if game.over or len(views) > moves:
                return
            pick = pick * 48271 % 2147483647
            if roll := game.wants_dice:
                game.roll(
                    [1 + pick % roll.sides if roll.sides else -1] * roll.dice if pick % 3 else None
                )
            elif game.wants_text:
                game.answer(TYPED[pick % len(TYPED)])
            else:
                game.choose(pick % len(game.options))

    fault = _or_fault(play)
    return [*views, {"fault": fault}]


def _view(game, closely):
    machine = game._machine
    seen = {
        "events": _events(machine.events),
        "rolls": [each._asdict() for each in machine.rolls or ()],
        "options": [[option._marked, option.price, option.anytime] for option in game.options],
        "locked": [[each.label, each.reason, each.after, each.anytime] for each in game.locked],
        "asks": [game.routine, game.wants_text, game.wants_dice and game.wants_dice[:2]],
        "dice for": game.wants_dice_for,
        "steps": limits.STEPS - machine.steps,
        "odds": [_odds(game.odds(n)) for n in range(len(game.options[:6]))],
        "dice": str(machine.dice),
        "ending": [game.over, game.ending],
    }
    if not closely:
        return seen
    return seen | {
        "values": _plain(machine.values),
        "panels": [[n, _or_fault(lambda n=n: _events(game.panel(n)))] for n in game.panels],
        "record": None if game.wants_dice else game._record().move,
        "place": game.place,
        "endings": [[ending.key, ending.title, ending.reached] for ending in game.endings],
        "topics": _or_fault(
            lambda: [[topic.title, topic.kind, topic.text] for topic in game.topics]
        ),
    }


def _events(shown):
    return [[event.kind, event._marked, event.file] for event in shown]


def _odds(odds):
    return odds and [
        str(odds),
        [[n, f"{c.numerator}/{c.denominator}"] for n, c in odds.chances.items()],
    ]


def _plain(value):
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    if isinstance(value, Symbol):
        return f"@{value.qualified}"
    return f"#{value}" if type(value) is int else value


def _or_fault(work):
    try:
        return work()
    except PlayError as error:
        return str(error)


def generated(folder, seeds):
    for seed in seeds:
        path = Path(folder, f"story{seed}.wyld")
        path.write_text(Author(random.Random(seed)).story(), encoding="utf-8")
        yield path


def playable():
    return [name for name in bundled_stories() if name not in ("tabletop", "wutherwyld")]


if __name__ == "__main__":
    count, records = int(sys.argv[1]), []
    for start in range(0, count // 10, 100):  # half of the games are of the five bundled ones
        for name in playable():
            found = compare((name, games(range(start, start + 100), moves=300, closely=100)))
            records += [len(game) - 1 for game in found[0]["games"]]
        with tempfile.TemporaryDirectory() as scratch:
            paths = generated(scratch, range(start, start + 100))
            found = compare(*((path, games(range(5), moves=12)) for path in paths))
            records += [len(game) - 1 for story in found for game in story["games"]]
        print(f"{len(records):,} games and {sum(records):,} questions were the same.", flush=True)
