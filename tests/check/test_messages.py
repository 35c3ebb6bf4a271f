"""Mistakes that writers make: each costs one message, at the right place, saying what to do."""

import re

import pytest

from wutherwyld.diagnostics.diagnostic import span_of

STORY = """\
kind item:
    def weight = 1
item sword
enum grade: good, bad
var gold = 0
var lit = false
var pack: list of item = []
scene glade
procedure act -> grade:
    return good
procedure heal(amount: int):
    gold += amount
story tale:
    pass
"""

# What was written, with ⏎ for a new line; what is underlined; and part of what is said.
IN_A_SCENE = [
    ("The wind blows cold.", "The wind blows cold.", "Start prose with >"),
    ("You have {gold} coins.", "You have {gold} coins.", "Start prose with >"),
    ('"Hello," she said.', '"Hello," she said.', "Start prose with >"),
    ('A 6" nail lies here.', 'A 6" nail lies here.', "Start prose with >"),
    ("the wind", "the", "start it with >"),
    ("> One line⏎and it goes on⏎and ends here.", "and it goes on", "Start prose with >"),
    ("> One line⏎  and it goes on", "and it goes on", "Each line of prose starts with >"),
    (">Hello", ">", "`> Hello`"),
    ("*Go north⏎    > You go.", "*", "`* Go north`"),
    ("- Go north", "- Go north", "Start an option with *"),
    ("1. Go north", "1. Go north", "Start an option with *"),
    ("-> glade", "-> glade", "`play glade`"),
    ("[[Go north->glade]]", "[[Go north->glade]]", "`play glade`"),
    ("<<set $gold to 3>>", "<<set $gold to 3>>", "`gold = 3`"),
    ("glade", "glade", "`play glade`"),
    ('play "glade"', '"glade"', "Leave out the quotes"),
    ("play Glade", "Glade", "Did you mean `glade`?"),
    ("play glade:", ":", "Remove the colon"),
    ("end glade", "glade", "`play glade`"),
    ("gold++", "++", "`gold += 1`"),
    ("gold + 1", "+", "`gold += 1`"),
    ("gold - 1", "gold", "`gold -= 1`"),
    ("gold == 3", "==", "`gold = 3`"),
    ("gold *= 2", "*=", "`gold = gold * 2`"),
    ("gold –= 1", "–", "Write `-`"),
    ("gold += 1.5", "5", "Numbers are whole"),
    ("gold = 1,000", ",", "`1000`"),
    ("gold = 2 d6", "d6", "`2d6`"),
    ("gold = D6", "D6", "`d6`"),
    ("gold\u200b = 1", "\u200b", "cannot be seen"),
    ("\x1b[31mplay glade\x1b[0m", "\x1b[", "colour code"),
    ("glod += 1", "glod", "Did you mean `gold`?"),
    ("silver += 1⏎> {silver}", "silver", "`var silver = 0`, say. It is also on line 16."),
    ("var x = 3⏎> {x}", "var x = 3", "`let x = ...`"),
    ("let my gold = 3", "gold", "`my_gold`"),
    ("if gold = 3:⏎    pass", "=", "write `==`"),
    ("if gold => 3:⏎    pass", "=>", "Write `>=`"),
    ("if lit && lit:⏎    pass", "&&", "Write `and`"),
    ("if lit： ⏎    pass", "：", "Write `:`"),
    ("if 1 < gold < 3:⏎    pass", "<", "do not chain"),
    ("if gold == 1 or 2:⏎    pass", "2", "`gold == 2`"),
    ("if gold:⏎    pass", "gold", "`gold > 0`"),
    ("if sword:⏎    pass", "sword", "`sword in LIST`"),
    ("if pack has sword:⏎    pass", "pack has sword", "`sword in LIST`"),
    ("if lit == True:⏎    pass", "True", "`true`"),
    ("if lit: play glade", ":", "on the next line"),
    ("if (gold > 3:⏎    pass⏎> On.", "(", "Add the )"),
    ("If lit:⏎    pass⏎else:⏎    pass", "If", "Write `if`"),
    ("if lit:⏎    pass⏎elseif lit:⏎    pass⏎else:⏎    pass", "elseif", "`elif`"),
    ("if lit:⏎    pass⏎endif", "endif", "Remove this line"),
    ("for i in range(3):⏎    pass", "range", "`1..3`"),
    ("repeat 3:⏎    > Again.", "repeat", "`for turn in 1..3:`"),
    ("> You have {gold coins}.", "coins", "Put other words outside"),
    ('> {gold coins, she says "so".', "{", "Close it with }"),
    ("> You see {a|b}.", "|", "vary("),
    ("> You roll {d6}.", "d6", "`let result = d6`"),
    ("> {sword.wieght}", "wieght", "Did you mean `weight`?"),
    ("> {sword.title}", "title", "`{sword}`"),
    ("* [gold > 1] Buy", "[gold > 1]", "`[if gold > 1]`"),
    ("* [pay 2 gld] Buy", "gld", "Did you mean `gold`?"),
    ("* [pay 2] Buy", "2", "[pay 2 supply]"),
    ("? What now?⏎    * Go⏎    * Stay", "* Go", "Options line up"),
    ("act:⏎    good:⏎        pass", "act:", "no branch for `bad`"),
    ("act:⏎good:⏎    pass⏎bad:⏎    pass", "act:", "Indent its lines"),
    ("act:⏎    good or bad:⏎        pass", "good or bad", "`good, bad:`"),
    ("lose 1 gold", "lose 1 gold", "`gold -= 1`"),
    ("* [if has sword] Cut", "sword", "`THING in LIST`"),
    ('pack += "old rope"', '"old rope"', '`item old_rope "old rope"`'),
    ("let got: grade = great", "great", "This takes `good` or `bad`."),
    ("lett x = 1⏎> {x}", "lett", "Did you mean `let`?"),
    ("heal 2:", "heal 2:", "Remove any colon"),
    ("? What now?⏎Go north.⏎    > On.", "Go north.", "Start prose with >"),
    ("heal(2)", "(2)", "`heal 2`"),
    ("heal 1 2", "2", "comma"),
    ("pack.append(sword)", "(sword)", "`pack += sword`"),
    ("pack = sword", "sword", "`+=`"),
    ("// a comment", "//", "with #"),
    ("scene inner:⏎    > Inside.", "scene", "left margin"),
]
AT_THE_MARGIN = [
    ("scene Dark Wood:⏎    > Trees.", "Dark Wood", "`scene dark_wood`"),
    ('scene "Dark Wood":⏎    > Trees.', '"Dark Wood"', '`scene dark_wood "Dark Wood":`'),
    ("scene wood The Wood:⏎    > Trees.", "The Wood", '`scene wood "The Wood":`'),
    ('scene wood: "The Wood"⏎    > Trees.', ":", '`scene wood "The Wood":`'),
    ("scene wood 'The Wood':⏎    > Trees.", "'", "straight double quotes"),
    ("scene wood:⏎> Trees.⏎* Go⏎    > On.", "scene wood:", "Indent its lines"),
    ("=== dark wood ===", "=== dark wood ===", "`scene dark_wood:`"),
    ('item Old Axe "Axe" in loot 3:⏎    pass', "Old Axe", "`item old_axe`"),
    ("Enum mood: calm, cross⏎def now = calm", "Enum", "Write `enum`"),
    ("wood:⏎    > Trees.", "wood:", "`scene wood:`"),
    ("silver = 3⏎def rich = silver > 1", "silver = 3", "`var silver = 3`"),
    ("var silver: number = 3", "number", "`int`"),
    ("def rich:⏎    return true", "def rich:", "`procedure rich:`"),
    ("table t: d6 of scene⏎scene a in t 1 - 6", "1 - 6", "`1..6`"),
    ("import lyretta⏎encounter hare", "import", "`use lyretta`"),
    ("use lyreta⏎encounter hare", "use lyreta", "`lyretta`"),
    ("use ../mine⏎encounter hare", "../mine", '`use "../mine"`'),
    ("item axe:⏎    weight = 3", "weight", "`weight: ...`"),
    ('test "it":⏎    choose Go north', "Go north", '`choose "Go north"`'),
    ('test "it":⏎    expect said "hi"', 'said "hi"', '`said("hi")`'),
    ("<<<<<<< HEAD", "<<<<<<< HEAD", "merge"),
]


@pytest.mark.parametrize(
    ("written", "underlined", "said"),
    [("    " + text.replace("⏎", "⏎    "), *rest) for text, *rest in IN_A_SCENE] + AT_THE_MARGIN,
)
def test_one_mistake_costs_one_useful_message(findings, written, underlined, said):
    (error,) = (d for d in findings(STORY + written.replace("⏎", "\n")) if d.severity == "error")
    assert span_of(error).text == underlined
    assert said in f"{error.message} {error.hint}"


SOUND = """\
enum grade: bad, fair, good
kind thread is scene:
    def ready = true
    on lapse:
        > It comes to nothing.
var luck "Luck" = 0
procedure act -> grade:
    let faces = pool(2, 6)
    if luck > 0:
        * Keep the roll
        * Reroll
            faces[1] = d6
            luck -= 1
    return good if sum(faces) > 7 else bad
story tale:
    play grudge
thread grudge:
    ready: luck > 1
    act:
        bad:
            > You slip.
        fair, good:
            let gain = d6
            luck += gain
    on lapse:
        pass
""".splitlines()
SLIPS = {
    "one space more": lambda line: f" {line}",
    "one space less": lambda line: line.removeprefix(" "),
    "one step more": lambda line: f"    {line}",
    "one step less": lambda line: line.removeprefix("    "),
    "two steps less": lambda line: line.removeprefix("        "),
    "a tab": lambda line: line.replace("    ", "\t", 1),
    "no colon": lambda line: line.removesuffix(":"),
    "a stray colon": lambda line: line if line.endswith(":") else f"{line}:",
    "a misspelt first word": lambda line: re.sub(r"(?<=\w)", "q", line, count=1),
    "a capital": lambda line: re.sub(r"[a-z]", lambda letter: letter[0].upper(), line, count=1),
}


@pytest.mark.parametrize("slip", SLIPS)
def test_a_slip_on_any_line_costs_at_most_one_message(findings, slip):
    assert findings("\n".join(SOUND)) == []
    counts = []
    for place, line in enumerate(SOUND):
        found = findings("\n".join([*SOUND[:place], SLIPS[slip](line), *SOUND[place + 1 :]]))
        assert len(found) <= 1, "\n".join([line, *map(str, found)])
        counts.append(len(found))
    assert sum(counts) > 8


@pytest.mark.parametrize(
    ("number", "indent", "said"),
    [
        (20, 4, "Nothing is indented under this line"),
        (20, 12, "too far. Indent it one step further than line 19."),
        (21, 4, "Nothing is indented under this line"),
        (22, 4, "not lined up with the others"),
        (17, 4, "too far. Move it to the left margin."),
        (23, 0, "Nothing is indented under this line"),
    ],
)
def test_a_slipped_line_is_blamed_and_not_those_that_it_upsets(findings, number, indent, said):
    slipped = " " * indent + SOUND[number - 1].lstrip()
    (error,) = findings("\n".join([*SOUND[: number - 1], slipped, *SOUND[number:]]))
    assert said in f"{error.message} {error.hint}"
    assert error.line == number - (error.code == "missing-block")


def test_a_slipped_line_hides_no_other_fault(marked):
    found = marked("""
        enum grade: bad, good
        procedure act -> grade:
            return good
        story tale:
            act:
                bad:
                    play celar  <- unknown-name
            good:               <- indentation
                    end won
        ending won
        test "it is won":
            expect true
        play tale               <- indentation
            expect true
    """)
    assert (found[1].message, found[1].hint) == (
        "This line is indented too little.",
        "Line it up with line 6.",
    )


def test_a_statement_at_the_margin_declares_nothing(marked):
    marked("""
        procedure visit(where: scene):
            play where
        scene cellar
        story tale:
            > Down you go.
        visit cellar            <- misplaced
        end won                 <- misplaced
        ending won
    """)


def test_a_call_that_reads_like_a_sentence_is_no_option(marked):
    marked(
        """
        procedure Rest:
            > You rest.
        story tale:
            ? What now?         <- missing-block
            Rest
        """,
        "error",
    )


def test_two_slips_in_one_scene_cost_two(marked):
    marked("""
        story tale:
            > One.
              > Two.            <- indentation
            > Three.
            > Four.
            if true:            <- missing-block
            > Five.
            play cellar         <- unknown-name
    """)
