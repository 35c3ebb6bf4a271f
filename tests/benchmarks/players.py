"""Random games of the gauntlet, through each runtime's public API, with all text produced."""

import itertools
import random
import time
from collections import Counter

import wutherwyld


def ours(path):
    """A function that plays one game, and one that also tallies its work."""
    story, seeds = wutherwyld.load(path), itertools.count()

    def play():
        game = story.start(seed=next(seeds))
        while True:
            _text, labels = game.text, [option.label for option in game.options]
            if not labels:
                return
            game.choose(random.randrange(len(labels)))

    def tally(work):
        game = story.start(seed=next(seeds))
        while True:
            work["paragraphs"] += sum(event.kind == "prose" for event in game.events)
            if game.over:
                break
            game.choose(random.randrange(len(game.options)))
            work["decisions"] += 1
        work.update(gold=game.value("gold"), health=game.value("health"))

    return play, tally


def inkcpp(path):
    import inkcpp_py

    inkcpp_py.compile_json(str(path), f"{path}.bin")
    story = inkcpp_py.Story.from_file(f"{path}.bin")

    def play():
        runner = story.new_runner()
        while True:
            _text = runner.getall()
            labels = [runner.get_choice(i).text() for i in range(runner.num_choices())]
            if not labels:
                return
            runner.choose(random.randrange(len(labels)))

    def tally(work):
        variables = story.new_globals()
        runner = story.new_runner(variables)
        variables.seed = inkcpp_py.Value(random.randrange(2**31))
        while True:
            work["paragraphs"] += sum(map(bool, runner.getall().splitlines()))
            if not runner.num_choices():
                break
            runner.choose(random.randrange(runner.num_choices()))
            work["decisions"] += 1
        work.update(gold=variables.gold.as_int(), health=variables.health.as_int())

    return play, tally


def work_of(tally, games):
    work = Counter(games=games)
    for _ in range(games):
        tally(work)
    return work


def rate(job, seconds=0.3):
    """How many times a CPU second."""
    start, times = time.process_time(), 0
    while (spent := time.process_time() - start) < seconds:
        for _ in range(20):
            job()
        times += 20
    return times / spent
