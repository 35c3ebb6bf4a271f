"""One story, seed and list of choices give the same text everywhere."""

import os
import subprocess
import sys

import pytest

from wutherwyld.search.rng import Rng
from wutherwyld.testing.random_run import play_random_games


@pytest.mark.parametrize(("seed", "faces"), [(0, "6 3 1 6 1 2 2 5"), (7, "3 1 6 4 3 2 3 2")])
def test_the_dice_vectors(start, seed, faces):
    game = start('story s:\n    let faces = pool(8, 6)\n    > {join(faces, " ")}', seed)
    assert game.text == faces


def test_the_tools_own_random_numbers_are_pinned():
    rng = Rng(0, 1)
    assert [rng.seed(), rng.below(6), rng.shuffled("abcd")] == [
        580359231,
        0,
        ["d", "c", "a", "b"],
    ]


MARKET = """
    kind ware
    ware çay "Çay"
    ware iris "İris"
    ware salt
    var pack "Pack": list of ware = []
    var coins "Coins" = 3
    def prospects = coins + 2 * len(pack)
    always coins < 9
    ending rich:
        won: true
    story market:
        for day in 1..4:
            let stall = shuffle(every(ware))
            > {vary("Dawn", "Fog")}: {stall}, and 1234567 is {1234567}.
            * [for w in stall] [pay 2 coins] Buy {w}
                pack += w
            * Gamble
                coins += d6 - 3
        if len(pack) > 1:
            end rich
"""


def test_the_random_games_of_a_seed_are_pinned(load):
    """Each panel and each choice depends on what all before it cost."""
    panel = "    panel stall:\n        for w in pack:\n            | {w}\n"
    found, _ = play_random_games(load(MARKET + panel), 3, 60, 1, lambda _: None)
    met = [(fault.games, fault.seed, len(fault.picks)) for fault in found.faults.values()]
    assert (found.choices, found.cost, met) == (208, 10044, [(16, 329821945, 4)])


SCRIPT = """
import sys, wutherwyld
from wutherwyld.cli import main
game = wutherwyld.load(sys.argv[1]).start(7)
while not game.over:
    print(ascii(game.text))
    game.choose(len(game.options) - 1)
for command in ("test --runs=20", "simulate --player=careful --runs=1 --format=json"):
    try:
        main([*command.split(), sys.argv[1]])
    except SystemExit:
        pass
"""


def test_hash_seeds_and_locales_change_nothing(write):
    def output(**settings):
        command = [sys.executable, "-c", SCRIPT, write(MARKET)]
        return subprocess.check_output(command, env={**os.environ, "PYTHONUTF8": "1", **settings})

    first = output(PYTHONHASHSEED="1", LC_ALL="C")
    assert b"error[no-ending]" in first
    assert b"win_rate" in first
    assert first == output(PYTHONHASHSEED="2", LC_ALL="tr_TR.UTF-8")
