"""Writes a gamebook in the manner of Fighting Fantasy: sections, fights, Luck, and ten items."""

import random

ITEMS = ("rope", "lamp", "key", "sword", "map", "bell", "cloak", "coin", "chalk", "mirror")
RULES = """
var skill "Skill" = 9
var stamina "Stamina" = 18:
    on change(wanted):
        stamina = min(wanted, 18)
        if stamina <= 0:
            end slain
var luck "Luck" = 9
kind item
var pack "Pack": list of item = []
kind foe:
    var skill = 6
    var stamina = 6

procedure lucky -> bool:
    let held = 2d6 <= luck
    luck = max(luck - 1, 7)
    return held

procedure fight(enemy: foe):
    while enemy.stamina > 0:
        let hers = 2d6 + skill + (1 if sword in pack else 0)
        let its = 2d6 + enemy.skill
        ! You roll {hers}, and {enemy} rolls {its}.
        if hers > its:
            enemy.stamina -= 2
        elif hers < its:
            stamina -= 2

ending slain:
    > Your adventure ends here.
ending victory:
    won: true
story book:
    goto s1
"""
_STRIDE = 12  # how far ahead a section may lead


def gamebook(sections=400, span=130):
    """Each item is found in two sections and asked for in three, all within `span` of one another.

    The sword and the key matter to the end. Each item that matters at once doubles the positions.
    """
    chance = random.Random(0)
    lines = [RULES, *(f"item {item}" for item in ITEMS)]
    found_at, asked_at = {}, {}
    for item in ITEMS:
        first = chance.randrange(2, sections - span)
        places = chance.sample([n for n in range(first, first + span) if n not in found_at], 5)
        found_at |= dict.fromkeys(sorted(places)[:2], item)
        asked_at |= dict.fromkeys(sorted(places)[2:], item)
    for number in range(1, sections):

        def onward(number=number):
            return f"goto s{min(number + chance.randint(1, _STRIDE), sections)}"

        body, sort = [f"> Section {number}. Your Stamina is {{stamina}}."], chance.random()
        if number in found_at:
            body.append(f"pack += {found_at[number]}")
        elif sort < 0.1:
            lines += [f"foe f{number}:", f"    skill: {chance.randint(6, 10)}"]
            lines += [f"    stamina: {chance.choice([4, 6, 8, 10])}"]
            body.append(f"fight f{number}")
        elif sort < 0.17:
            body += ["if not lucky():", "    stamina -= 3"]
        elif sort < 0.27:
            body.append("stamina -= 2")
        elif sort < 0.32:
            body.append("stamina += 4")
        body += ["* Go left.", f"    goto s{number + 1}", "* Go right.", f"    {onward()}"]
        if item := asked_at.get(number):
            body += [f"* [if {item} in pack] Use the {item}.", f"    {onward()}"]
        lines += [f"scene s{number}:", *(f"    {line}" for line in body)]
    lines += ["foe warlock:", "    skill: 11", "    stamina: 14", f"scene s{sections}:"]
    lines += [
        "    if key not in pack:",
        "        end slain",
        "    fight warlock",
        "    end victory",
    ]
    return "\n".join(lines) + "\n"
