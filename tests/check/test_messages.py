"""Mistakes that writers make: each costs one message, at the right place, saying what to do."""

import re

import pytest

from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.source import Source
from wutherwyld.syntax import mistakes
from wutherwyld.syntax.declarations import parse_file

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

# What was written, with ⏎ for a new line; what is underlined; and part of what is said. Where
# the hint cannot simply be pasted in, the last is what a writer who followed it would have.
IN_A_SCENE = [
    (
        "The wind blows cold.",
        "The wind blows cold.",
        "Start prose with >",
        "> The wind blows cold.",
    ),
    (
        "You have {gold} coins.",
        "You have {gold} coins.",
        "Start prose with >",
        "> You have {gold} coins.",
    ),
    ('"Hello," she said.', '"Hello," she said.', "Start prose with >", '> "Hello," she said.'),
    (
        'A 6" nail lies here.',
        'A 6" nail lies here.',
        "Start prose with >",
        '> A 6" nail lies here.',
    ),
    ("the wind", "the", "start it with >", "> the wind"),
    (
        "> One line⏎and it goes on⏎and ends here.",
        "and it goes on",
        "Start prose with >",
        "> One line⏎> and it goes on⏎> and ends here.",
    ),
    (
        "> One line⏎  and it goes on",
        "and it goes on",
        "Each line of prose starts with >",
        "> One line⏎> and it goes on",
    ),
    (">Hello", ">", "`> Hello`"),
    ("*Go north⏎    > You go.", "*", "`* Go north`"),
    ("- Go north", "- Go north", "Start an option with *", "* Go north"),
    ("1. Go north", "1. Go north", "Start an option with *", "* Go north"),
    ("-> glade", "-> glade", "`goto glade`"),
    ("[[Go north->glade]]", "[[Go north->glade]]", "`goto glade`"),
    ("<<set $gold to 3>>", "<<set $gold to 3>>", "`gold = 3`"),
    ("glade", "glade", "`play glade`"),
    ('play "glade"', '"glade"', "Leave out the quotes"),
    ("play Glade", "Glade", "Did you mean `glade`?"),
    ("play glade:", ":", "Remove the colon", "play glade"),
    ("end glade", "glade", "`play glade`"),
    ("gold++", "++", "`gold += 1`"),
    ("gold + 1", "+", "`gold += 1`"),
    ("gold - 1", "gold", "`gold -= 1`"),
    ("gold == 3", "==", "`gold = 3`"),
    ("gold *= 2", "*=", "`gold = gold * 2`"),
    ("gold –= 1", "–", "Write `-`"),
    ("gold += 1.5", "5", "Numbers are whole", "gold += 15"),
    ("gold = 1,000", "1,000", "`1000`"),
    ("gold = 10 000", "10 000", "`10000`"),
    ("gold = pick(1–6)", "1–6", "`1..6`"),
    ("gold = 2 d6", "2 d6", "`2d6`"),
    ("gold = D6", "D6", "`d6`"),
    ("gold\u200b = 1", "\u200b", "cannot be seen", "gold = 1"),
    ("\x1b[31mplay glade\x1b[0m", "\x1b[", "colour code", "play glade"),
    ("glod += 1", "glod", "Did you mean `gold`?"),
    (
        "silver += 1⏎> {silver}",
        "silver",
        "`var silver = 0`, say. It is also on line 16.",
        "silver += 1\nvar silver = 0",
    ),
    ("var x = 3⏎> {x}", "var x = 3", "`let x = ...`", "let x = 3⏎> {x}"),
    ("let my gold = 3", "my gold", "`my_gold`"),
    ("if gold = 3:⏎    pass", "=", "write `==`"),
    ("if gold => 3:⏎    pass", "=>", "Write `>=`"),
    ("if lit && lit:⏎    pass", "&&", "Write `and`"),
    ("if lit： ⏎    pass", "：", "Write `:`"),
    ("if 1 < gold < 3:⏎    pass", "<", "do not chain", "if 1 < gold and gold < 3:⏎    pass"),
    ("if gold == 1 or 2:⏎    pass", "2", "`gold == 2`"),
    ("if gold:⏎    pass", "gold", "`gold > 0`"),
    ("if sword:⏎    pass", "sword", "`sword in LIST`"),
    ("if pack has sword:⏎    pass", "pack has sword", "`sword in pack`"),
    ("if lit == True:⏎    pass", "True", "`true`"),
    ("if lit: play glade", ":", "on the next line", "if lit:⏎    play glade"),
    ("if (gold > 3:⏎    pass⏎> On.", "(", "Add the )", "if (gold > 3):⏎    pass"),
    ("If lit:⏎    pass⏎else:⏎    pass", "If", "Write `if`"),
    ("if lit:⏎    pass⏎elseif lit:⏎    pass⏎else:⏎    pass", "elseif", "`elif`"),
    ("if lit:⏎    pass⏎endif", "endif", "Remove this line", "if lit:⏎    pass"),
    ("for i in range(3):⏎    pass", "range", "`1..3`", "for i in 1..3:⏎    pass"),
    ("repeat 3:⏎    > Again.", "repeat", "`for turn in 1..3:`"),
    ("> You have {gold coins}.", "coins", "Put other words outside", "> You have {gold} coins."),
    ('> {gold coins, she says "so".', "{", "Close it with }", '> {gold} coins, she says "so".'),
    ("> You see {a|b}.", "|", "vary(", '> You see {vary("a", "b")}.'),
    ("> You roll {d6}.", "d6", "`let result = d6`"),
    ("> {sword.wieght}", "wieght", "Did you mean `weight`?"),
    ("> {sword.title}", "title", "`{sword}`", "> {sword}"),
    ("* [gold > 1] Buy", "[gold > 1]", "`[if gold > 1]`"),
    ("* [pay 2 gld] Buy", "gld", "Did you mean `gold`?"),
    ("* [pay 2] Buy", "2", "[pay 2 supply]", "* [pay 2 gold] Buy"),
    ("? What now?⏎    * Go⏎    * Stay", "* Go", "Options line up", "? What now?⏎* Go⏎* Stay"),
    (
        "act:⏎    good:⏎        pass",
        "act:",
        "no branch for `bad`",
        "act:⏎    good, bad:⏎        pass",
    ),
    (
        "act:⏎good:⏎    pass⏎bad:⏎    pass",
        "act:",
        "Indent its lines",
        "act:⏎  good:⏎    pass⏎  bad:⏎    pass",
    ),
    ("act:⏎    good or bad:⏎        pass", "good or bad", "`good, bad:`"),
    ("lose 1 gold", "lose 1 gold", "`gold -= 1`"),
    ("* [if has sword] Cut", "sword", "`THING in LIST`", "* [if sword in pack] Cut"),
    (
        'pack += "old rope"',
        '"old rope"',
        '`item old_rope "old rope"`',
        'pack += old_rope\nitem old_rope "old rope"',
    ),
    ("let got: grade = great", "great", "This takes `good` or `bad`."),
    ("lett x = 1⏎> {x}", "lett", "Did you mean `let`?"),
    ("heal 2:", "heal 2:", "Remove any colon", "heal 2"),
    (
        "? What now?⏎Go north.⏎    > On.",
        "Go north.",
        "Start prose with >",
        "? What now?⏎* Go north.⏎    > On.",
    ),
    ("heal(2)", "(2)", "`heal 2`"),
    ("gold = max(1 2)", "2", "comma", "gold = max(1, 2)"),
    ("pack.append(sword)", "(sword)", "`pack += sword`"),
    ("pack = sword", "sword", "`+=`"),
    ("// a comment", "//", "with #", "# a comment"),
    ("* One⏎** Two", "**", "indent"),
    ("*Quite* so, she says.", "*", "Start prose with >", "> *Quite* so, she says."),
    ('> {"X" if lit}', "lit", '`lit else ""`'),
    ("gold = 1 if lit", "lit", "needs an `else`", "gold = 1 if lit else 0"),
    ('if "a" in "cat":⏎    pass', '"a" in "cat"', '`mentions("cat", "a")`'),
    (">>and so on", ">>", "`>> and so`"),
    ("||/\\", "||", "`|| /\\`"),
    (">>", ">>", "Nothing follows", ">> and so on"),
    ("gold = d%", "d%", "`d100`"),
    ("gold = 3d6 x 10", "x", "`*`"),
    (
        "gold = d6!",
        "d6!",
        "`exploding(6)`",
        "gold = exploding(6)\nprocedure exploding(sides: int) -> int:⏎return 1",
    ),
    ("gold = dF", "dF", "`4dF`"),
    ("gold = d6kh3", "d6kh3", "`4d6kh3`"),
    ("gold = 2d20kh", "2d20kh", "`2d20kh1`"),
    ("gold = 4d6k3", "4d6k3", "`4d6kh3`"),
    ("gold = 4d6dl1", "4d6dl1", "`4d6kh3`"),
    ("gold = 3d6kh4", "3d6kh4", "keeps 4 of 3"),
    ("gold = 2nd", "2nd", "neither a number nor a name", "gold = 2"),
    ("gold = ٣", "٣", "digits 0 to 9", "gold = 3"),
    ("gold = £3", "£", "Delete it", "gold = 3"),
    ("gold = 3;", ";", "a line of its own", "gold = 3"),
    ("gold = {gold}", "{", "by itself", "gold = gold"),
    ("gold = 1 \\", "\\", "round brackets", "gold = (1⏎+ 2)"),
    ("gold = 3)", ")", "closes nothing", "gold = 3"),
    ("gold = 3 +", "+", "Finish it here", "gold = (3 +⏎1)"),
    ("let x", "x", "let total = 0", "let x = 0"),
    ("let in = 3", "in", "`my_in`"),
    ("let x = “a”", "“", "straight quote", 'let x = "a"'),
    ("> {}", "{}", "empty", "> \\{}"),
    ("~ act", "~", "no marker", "act"),
    ("```wyld", "```wyld", "Markdown", ""),
    ("play Old Glade", "Old Glade", "`play old_glade`", "play old_glade\nscene old_glade"),
    ("gain 2 gold", "gain 2 gold", "`gold += 2`"),
    ("for each x in pack:⏎    pass", "each", "`for x in pack:`"),
    ("if lit then⏎    pass", "then", "with a colon", "if lit:⏎    pass"),
    ("if lit⏎    pass", "lit", "Add `:`", "if lit:⏎    pass"),
    ("if gold >:⏎    pass", ":", "missing after `>`", "if gold > 2:⏎    pass"),
    ("if gold > 1 and < 5:⏎    pass", "<", "in full", "if gold > 1 and gold < 5:⏎    pass"),
    ("if lit:⏎    pass⏎else lit:⏎    pass", "lit", "`elif`", "if lit:⏎    pass⏎elif lit:⏎    pass"),
    ("act:⏎    good, bad⏎        pass", "bad", "Add `:`", "act:⏎    good, bad:⏎        pass"),
    ("heal gold 2", "2", "If this line is prose", "> heal gold 2"),
    ("gold = * 2", "*", "`gold = 3`"),
    ("* [Once] Knock", "Once", "`once`"),
    ("* [twice] Knock", "[twice]", "[no odds]", "* \\[twice] Knock"),
    ("* [label knock] Knock", "[label knock]", "`[as knock]`"),
    ("* [as knock once] Knock", "once", "`[as knock] [once]`", "* [as knock] [once] Knock"),
    ('* [as "knock"] Knock', '"knock"', "no quotes", "* [as knock] Knock"),
    ("* [noodds] Knock", "[noodds]", "`[no odds]`"),
    ('* [need lit, "a lamp"] Read', '[need lit, "a lamp"]', '`[needs lit, "a lamp"]`'),
    ("* [needs lit] Read", "[needs lit]", '`[needs lit, "a key"]`'),
    ("* [needs lit, a lamp] Read", "a lamp", '`"a lamp"`'),
    ('* [needs lit "a lamp"] Read', '"a lamp"', "comma", '* [needs lit, "a lamp"] Read'),
    ('* [needs gold, "gold"] Buy', "gold", "`gold > 0`"),
    ('let name = ask "Who?", "Ash"', 'ask "Who?", "Ash"', '`ask("Who?", "Ash")`'),
    ('let name = ask("Who?")', 'ask("Who?")', '`ask("QUESTION", "DEFAULT")`'),
    ('gold = ask("How many?", "1")', 'ask("How many?", "1")', '`number(ask("How many?", "1"), 0)`'),
    ('> {ask("Who?", "Ash")}', 'ask("Who?", "Ash")', "on a line above"),
    ('answer "Ada"', "answer", "belongs in a test", 'ask "Who?", "Ada"'),
    (
        '> {plural(gold, "coin")}',
        'plural(gold, "coin")',
        '"coins"',
        '> {plural(gold, "coin", "coins")}',
    ),
    ("goto act", "act", "`act`"),
    ('goto "glade"', '"glade"', "Leave out the quotes"),
    ("jump glade", "jump", "`goto NAME`", "goto glade"),
    ("original", "original", "only inside an `amend`", "heal 1"),
    ('picture "cart.png"', 'picture "cart.png"', "needs a description", 'picture "cart.png", ""'),
    ("scene inner:⏎    > Inside.", "scene", "left margin", "\nscene inner:⏎> Inside."),
]
AT_THE_MARGIN = [
    ("scene Dark Wood:⏎    > Trees.", "Dark Wood", "`scene dark_wood`"),
    ('scene "Dark Wood":⏎    > Trees.', '"Dark Wood"', '`scene dark_wood "Dark Wood":`'),
    ("scene wood The Wood:⏎    > Trees.", "The Wood", '`scene wood "The Wood":`'),
    ('scene wood: "The Wood"⏎    > Trees.', ":", '`scene wood "The Wood":`'),
    (
        "scene wood 'The Wood':⏎    > Trees.",
        "'",
        "straight double quotes",
        'scene wood "The Wood":⏎    > Trees.',
    ),
    (
        "scene wood:⏎> Trees.⏎* Go⏎    > On.",
        "scene wood:",
        "Indent its lines",
        "scene wood:⏎  > Trees.⏎  * Go⏎    > On.",
    ),
    ("=== dark wood ===", "=== dark wood ===", "`scene dark_wood:`", "scene dark_wood:⏎    pass"),
    (
        'item Old Axe "Axe" in loot 3:⏎    pass',
        "Old Axe",
        "`item old_axe`",
        'item old_axe "Axe":⏎    pass',
    ),
    ("Enum mood: calm, cross⏎def now = calm", "Enum", "Write `enum`"),
    ("wood:⏎    > Trees.", "wood:", "`scene wood:`"),
    ("silver = 3⏎def rich = silver > 1", "silver = 3", "`var silver = 3`"),
    ("var silver: number = 3", "number", "`int`"),
    ("def rich:⏎    pass", "def rich:", "`procedure rich:`"),
    ("table t: d6 of scene⏎scene a in t 1 - 6", "1 - 6", "`1..6`"),
    ("import lyretta⏎encounter hare", "import", "`use lyretta`"),
    ("use lyreta⏎encounter hare", "use lyreta", "`lyretta`", "use lyretta⏎encounter hare"),
    ("use ./mine⏎encounter hare", "./mine", '`use "./mine"`', 'use "./mine"'),
    ("item axe:⏎    weight = 3", "weight", "`weight: ...`", "item axe:⏎    weight: 3"),
    ('test "it":⏎    choose Go north', "Go north", '`choose "Go north"`'),
    ('test "it":⏎    expect said "hi"', 'said "hi"', '`said("hi")`'),
    ("{\\rtf1 story", "{", "word processor", ""),
    ("scene d20:⏎    pass", "d20", "`roll_d20`"),
    ("amend kind item:⏎    pass", "kind", "`kind my_item is item:`"),
    (
        "amend table t: d6 of text⏎    1-6: 1",
        "table",
        "Remove `amend`",
        'table t: d6 of text⏎    1-6: "a"',
    ),
    ("use wenora⏎amend story wenora:⏎    pass", "story", "`amend wenora:`"),
    ("scene 23:⏎    pass", "23", "A name cannot be a number"),
    ('scene 23 "The Bridge"', "23", "`scene_23`"),
    ("var 3 = 1", "3", "`var_3`"),
    ("scene a:⏎    goto 23", "23", "A name cannot be a number", "scene scene_23"),
    ("new item", "new", "Every thing is declared", "item axe"),
    ("scene a:⏎    new item", "new", "Every thing is declared", "item axe"),
    ("scene a:⏎    let it = new item", "new item", "`item NAME`", "item axe"),
    ('var it = new item("axe")', "new item", "every thing is declared", "item axe"),
    ('var costs = {"a": 1}', '{"a": 1}', "no maps", "var costs = [1]"),
    ('var costs = ["a": 1]', '["a": 1]', "no maps", "var costs = [1]"),
    ("scene a:⏎    let costs = {}", "{}", "no maps", "var costs = [1]"),
    ("var costs = {1, 2}", "{1, 2}", "`[1, 2]`"),
    ("var silver: 3", "var silver: 3", "`var silver = 3`"),
    ("var silver", "var silver", "`var silver = 0`"),
    ("added var silver = 0", "added", "Delete this word", "var silver = 0"),
    (
        "kind k:⏎    added def ready = true⏎    var seen = 0⏎k it:⏎    ready: false",
        "added",
        "Delete this word",
        "kind k:⏎    def ready = true",
    ),
    ("kind k:⏎    added on lapse:⏎        pass", "added", "Delete this word", "kind k"),
    ("test it works:⏎    expect true", "it works", '`test "it works":`'),
    ("rename coins to gold", "rename coins to gold", "`renamed coins to gold`"),
    ("renamed coins -> gold", "renamed coins -> gold", "`renamed coins to gold`"),
    ("renamed coins to glod", "glod", "Did you mean `gold`?"),
    ("renamed coins to gold⏎def rich = coins > 1", "coins", "Write `gold`"),
    ("renamed grade.fine to grade.good", "grade", "`renamed fine to good`"),
    ("renamed sword.mass to weight", "renamed sword.mass to weight", "sword.weight`"),
    ("table t: d6 of scene⏎scene a in t", "in t", "`in t 1..6`"),
    ('table t: d6 of scene⏎scene a in t 1-6 "A"', '"A"', '`scene a "A" in t 1-6`'),
    (
        'table t: d6 of text:⏎    1-6: "a"',
        ":",
        "Remove this one",
        'table t: d6 of text⏎    1-6: "a"',
    ),
    ('table t: d6⏎    1-6: "a"', "table t: d6", "`table t: d6 of text`"),
    ('table t: D6 of text⏎    1-6: "a"', "D6", "`d6`"),
    ('table t: d% of text⏎    1-00: "a"', "d%", "`d100`"),
    (
        'table t: d66 of text⏎    11-36: "a"⏎    41-66: "b"',
        "t",
        "`d6 * 10 + d6`",
        'table t: d6 * 10 + d6 of text⏎    11-36: "a"⏎    41-66: "b"',
    ),
    ("table t: d6 of text⏎    1-6: Light fog", "1-6: Light fog", '`1-6: "Light fog"`'),
    ('table t: d6 of text⏎    1-6 "Fog"', '1-6 "Fog"', '`1-6: "Fog"`'),
    ('table t: d6 of text⏎    1 – 6: "Fog"', "1 – 6", "`1..6`"),
    ('table t: d6 of text⏎    1-3: "a"⏎    4+: "b"', "4+", "`4-6`"),
    (
        'table t: d6 of text⏎    1-3: "a"',
        "t",
        '`4..6: "..."`',
        'table t: d6 of text⏎    1-3: "a"⏎    4..6: "..."',
    ),
    ('table t: d100 of text⏎    00-49: "a"⏎    50-99: "b"', "00-49", "`1..49, 00`"),
    (
        'table t: d6 of scene⏎    1-6: "a"',
        '1-6: "a"',
        "`of text`",
        'table t: d6 of text⏎    1-6: "a"',
    ),
    ("always:⏎    * Eat", "always:", "`anytime:`"),
    ("anytime if lit:⏎    * Eat", "if lit", "`* [if lit] ...`", "anytime:⏎    * [if lit] Eat"),
    ("<<<<<<< HEAD", "<<<<<<< HEAD", "merge", ""),
]


CASES = [("    " + text.replace("⏎", "⏎    "), *rest) for text, *rest in IN_A_SCENE] + AT_THE_MARGIN


def errors_of(findings, text):
    return [found for found in findings(text) if found.severity == "error"]


def followed(text, error):
    """Each way to take a hint at its word: some code in it, in place of what was written."""
    span = span_of(error)
    indent = len(line := span.source.line(span.line)) - len(line.lstrip())
    start = span.start - span.column + 1
    stretches = [span[1:], (start + indent, start + len(line)), (start + indent, span.end)]
    for code in re.findall(r"`([^`]+)`", error.hint):
        yield from (text[:before] + code + text[after:] for before, after in stretches)


@pytest.mark.parametrize(
    ("written", "underlined", "said", "mended"), [(*c, None)[:4] for c in CASES]
)
def test_one_mistake_costs_one_message_whose_hint_works(
    findings, write, written, underlined, said, mended
):
    text = STORY + written.replace("⏎", "\n")
    (error,) = errors_of(findings, text)
    assert span_of(error).text == underlined
    assert said in f"{error.message} {error.hint}"
    write("", "cart.png")
    write("scene mine", "mine.wyld")
    ways = followed(text, error)
    if mended is not None:
        new_line = "\n    " if written.startswith(" ") else "\n"
        ways = [STORY + f"⏎{mended}".replace("⏎", new_line)]
    assert any(not errors_of(findings, way) for way in ways), error.hint


def test_every_row_of_the_table_of_mistakes_has_a_case(monkeypatch):
    used, worded = set(), mistakes._worded
    monkeypatch.setattr(
        mistakes, "_worded", lambda row, *more: used.add(row[1:3]) or worded(row, *more)
    )
    for written, *_ in CASES:
        parse_file(Source("story.wyld", STORY + written.replace("⏎", "\n")))
    table = mistakes._table()
    assert {(row["message"], row["hint"]) for row in table["line"] + table["token"]} == used


def test_the_hint_for_an_exploding_die_works(findings, start):
    (error,) = errors_of(findings, "story tale:\n    let total = d6!")
    procedure = error.hint.partition("\n")[2]
    faces = iter([[6], [6], [2]])
    story = f"{procedure}\nstory tale:\n    let total = exploding(6)\n    > {{total}}"
    assert start(story, roller=lambda *_: next(faces)).text == "14"
