"""What the rules' panels show, in the middle of a fight."""

FIGHT = """
use wutherwyld

story scrap "Scrap":
    abilities += raging_flames
    lose_for_today fury
    inventory += sword
    companions += odd_crow
    conditions += blessed_water
    queue letter
    play ford

table lands: d6 of region
table places: d6 of encounter

region fen "The Fen" in lands 1..6:
    encounters: places

encounter ford "The Ford" in places 1..3:
    fight wolf

encounter mill "The Mill" in places 4..6

thread letter "A letter":
    ready: day > 1

foe wolf "the wolf":
    health: 4
    limit: 2
"""

PANELS = {
    "status": ["Health 3  Spirit 3  Supply 3  Gold 0", "Foe: Health 4, yields at 1"],
    "sheet": ["Fury +0 (lost until dawn)", "Raging Flames (lost", "Blessed water: one"],
    "inventory": ["Pack 1 of 6", "Sword: A deadly weapon", "Odd Crow: Once a day"],
    "threads": ["1. A letter (not yet)"],
    "rules": ["Camp. Each night you eat"],
    "map": ["The Fen: 1 of 2", "The Ford (you are here)"],
    "summary": ["Places found: 1 of 2", "1 left hanging", "Sword and Odd Crow"],
}


def test_the_panels_show_her_state_and_nothing_unfound(write, cli):
    asked = "".join(f"/{panel}\n" for panel in PANELS)
    shown = cli("play", write(FIGHT), "--plain", "--seed", 0, input=asked).output
    assert "The Mill" not in shown
    for panel, lines in PANELS.items():
        for line in lines:
            _, found, shown = shown.partition(line)
            assert found, (panel, line)
