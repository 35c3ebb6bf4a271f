"""A story that passes the checker raises nothing but our own errors, and runs the same however
it is compiled and however often it is saved. The stories are made at random, well typed."""

import json
import random
from pathlib import Path

import pytest

from tests.runtime.story_generator import Author
from wutherwyld import PlayError
from wutherwyld.check.checker import check
from wutherwyld.compiler.story import compile_story
from wutherwyld.diagnostics.source import Source
from wutherwyld.loading.from_source import link_program
from wutherwyld.project.files import Home
from wutherwyld.runtime.linking import link
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.odds import odds_of
from wutherwyld.runtime.saves.reading import opened, parsed
from wutherwyld.runtime.saves.writing import document_of, text_of
from wutherwyld.syntax.declarations import parse_file


def transcript(story, seed, between=lambda machine: machine):
    shown, chance, machine = [], random.Random(seed), Machine(story, seed)
    try:
        machine.begin(story.to_play)
        for _ in range(8):
            machine = between(machine)
            shown += (machine.events, machine.options, repr(machine.values), machine.dice)
            if not machine.over:
                machine = machine.after(chance.choice(machine.options))
    except PlayError as error:
        shown.append(str(error))
    return shown


def saved_and_opened(machine):
    for option in machine.options[:2]:
        odds = odds_of(machine, option)
        assert odds is None or sum(odds.chances.values()) == 1
    return opened(machine.story, parsed(text_of(document_of(machine), as_json=False)))[0]


@pytest.mark.parametrize("seed", range(15))
def test_a_checked_story(seed):
    source = Source("story.wyld", Author(random.Random(seed)).story())
    home = Home(Path("unsaved", source.path))
    program = check(home, read=lambda _path, _tests: parse_file(source))
    story = link_program(program)
    expected = transcript(story, seed)
    from_json = link(json.loads(json.dumps(compile_story(program))), story.sources)
    assert transcript(from_json.rebuilt(traced=True), seed) == expected
    assert transcript(story, seed, saved_and_opened) == expected
    # Splitting into blocks must change nothing, so split even what never waits.
    for routine in program.routines:
        routine.pauses = routine.formula is None
    assert transcript(link_program(program), seed) == expected
