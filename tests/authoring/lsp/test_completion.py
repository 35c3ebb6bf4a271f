"""Each case is a file as it stands in mid-keystroke, with the cursor at §."""

from textwrap import dedent

import pytest

from wutherwyld.authoring.lsp.completion import suggestions
from wutherwyld.authoring.lsp.cursor import Cursor
from wutherwyld.authoring.lsp.workspace import Workspace

RULES = """
enum grade: setback, tradeoff, breakthrough
kind attribute:
    var score = 0
kind item:
    var _weight = 1
    def worth = 2
    on found(where: scene):
        pass
kind encounter is scene:
    def fire = false
    def plants = false
    var prize: item = none
    on revisit:
        pass
attribute fury
item sword
ending perished
encounter ford in wood 1..6
table wood: d6 of encounter
table loot: d1 of item
item coin in loot 1
var bag: list of item = []
var _secret = 0
procedure act(using: attribute, with: item = none) -> grade:
    return setback
"""


@pytest.fixture
def offers(write):
    write(RULES, "rules.wyld")

    def offers(text):
        text = 'use "rules.wyld"\n' + dedent(text).lstrip("\n")
        path, workspace = write(""), Workspace()
        workspace.edit(path, text.replace("§", ""))
        return suggestions(Cursor(workspace.document(path), text.index("§")))

    return offers


@pytest.fixture
def labels(offers):
    return lambda text: [offer.label for offer in offers(text)]


@pytest.mark.parametrize(
    ("line", "first"),
    [
        ("fury.§", ["score"]),
        ("fury.sc§ += 1", ["score"]),
        ("if first(bag).§", ["worth", "found"]),
        ("let x = max(1, self.prize.§", ["worth", "found"]),
        ("> 🐉 It is worth {bag[1].wo§", ["worth", "found"]),
        ('> {vary("a", "b {fury.§', ["score"]),
        ("* [for b in bag] [if b.§", ["worth", "found"]),
        ("let xs = [b.§ for b in bag if true]", ["worth", "found"]),
        ("* [once] [§", ["as", "for", "if", "needs", "no odds", "once", "pay"]),
        ("* [no §", ["odds"]),
        ("* [needs fury.§", ["score"]),
        (">> and {fury.§", ["score"]),
        ("goto §", ["self", "inn", "ford"]),
        ("? [§", ["routine"]),
        ("act §", ["fury"]),
        ("act fury, §", ["coin", "sword"]),
        ("let g = act(§", ["fury"]),
        ("bag += sw§", ["coin", "sword"]),
        ("end §", ["perished"]),
        ("play §", ["self", "inn", "ford"]),
        ("let x: §", ["bool", "int", "list"]),
        ("on §", ["revisit:"]),
        ("pl§", ["fire:", "plants:", "prize:", "on revisit:"]),
    ],
)
def test_the_likeliest_come_first(labels, line, first):
    assert labels(f"encounter inn:\n    {line}\n    > Prose.\n")[: len(first)] == first


@pytest.mark.parametrize(
    "line",
    [
        "> The end.§",
        ">> The end.§",
        "|| {fu§",
        "> {fury} and fu§",
        "> \\{fu§",
        "* Go [fu§",
        "* [once] Go.§",
        'let x = "fu§',
        "act fury # fu§",
        "let §",
        "nothing.§",
    ],
)
def test_nothing_is_offered_in_prose_comments_or_new_names(labels, line):
    assert labels(f"encounter inn:\n    {line}\n") == []


@pytest.mark.parametrize(
    ("line", "among", "not_among"),
    [
        ("enc§", "encounter", "fury"),
        ("use §", "lyretta", "fury"),
        ('encounter inn "The Inn in Wood" in §', "wood", "loot"),
        ("kind inn is §", "encounter", "fury"),
        ("amend §", "perished", "act"),
        ("amend procedure §", "act(using: attribute, with: item = none):", "fury"),
        ("def rich = §", "bag", "_secret"),
        ("def all_of = every(§", "item", "sword"),
        ("item ring:\n    on §", "found(where: scene):", "revisit:"),
        ("item ring:\n    worth: 3\n    §", "on found(where: scene):", "worth:"),
        ("encounter inn:\n    > Prose.\n    §", "act", "fire:"),
        ("encounter inn:\n    on revisit:\n        pass\n    on §", "enter:", "revisit:"),
        ("scene inn:\n    sword.§", "worth", "_weight"),
        ("scene inn:\n    if §", "visits", "said"),
        ('test "t":\n    expect §', "said", "item"),
        ('test "t":\n    §', "choose", "len"),
        ("scene inn:\n    §", "goto", "answer"),
        ("scene inn:\n    let x = §", "ask", "goto"),
        ("scene inn:\n    > {§", "plural", "ask"),
        ("scene inn:\n    §", "picture", "original"),
        ("scene inn:\n    > {§", "stages", "original"),
        ("amend procedure act(using: attribute):\n    §", "original", "answer"),
        ('test "t":\n    §', "answer", "original"),
        ("story s:\n    §", "author:", "worth:"),
        ("ren§", "renamed", "to"),
        ("var cape = 0\nrenamed cloak §", "to", "cape"),
        ("var cape = 0\nrenamed cloak to §", "cape", "fury"),
        ("renamed item.cost to item.§", "worth", "fury"),
        ("table t: d6 of §", "text", "fury"),
        ("table t: d6 of int\n    1-6: §", "fury", "play"),
        ("var x = 0:\n    §", "spendable:", "act"),
        ("scene inn:\n    * [§", "as", "fury"),
        ("any§", "anytime:", "fury"),
        ("anytime:\n    * [as sup] Sup.\nscene inn:\n    > {picked(§", "sup", "fury"),
        ("scene inn:\n    * [as sup] Sup.\n    * [if picked(§", "sup", "fury"),
        ("procedure p:\n    * [as sup] Sup.\n    > {picked(§", "sup", "fury"),
        ("scene inn:\n    * [as sup] Sup.\ndef fed = picked(§", "inn", "sup"),
        ("scene inn:\n    * [as sup] Sup.\ndef fed = picked(inn.§", "sup", "enter"),
        ("procedure p:\n    * [as sup] Sup.\ndef fed = picked(p.§", "sup", "p"),
    ],
)
def test_the_place_decides_what_is_offered(labels, line, among, not_among):
    found = labels(line)
    assert among in found
    assert not_among not in found


def test_locals_are_those_in_scope(labels):
    found = labels("""
        procedure shop(purse: int):
            let before = 1
            if true:
                let gone = 2
            for ware in bag:
                * [for n in 1..3] Buy
                    # a comment at any indent
          # is passed over
                    purse -= (§
            let after = 3
        """)
    assert set(found[:4]) == {"purse", "before", "ware", "n"}
    assert not {"gone", "after", "self"} & set(found)


@pytest.mark.parametrize("typed", ["", "tr", "tradeoff"])
def test_missing_branches(labels, typed):
    story = f"scene inn:\n  act fury:\n    setback:\n      pass\n    {typed}§\n  > On.\n"
    assert labels(story) == ["tradeoff:", "breakthrough:", "tradeoff: breakthrough:", "else:"]


def test_all_the_branches_at_once_make_a_sound_story(offers, load):
    story = "story inn:\n\tact fury:\n\t\t§\n"
    every_branch = offers(story)[-2].text
    assert every_branch.startswith("setback:\n\t\t\tpass\n\t\ttradeoff:")
    assert load('use "rules.wyld"\n' + story.replace("§", every_branch)).start().over


def test_it_copes_wherever_typing_stops(write):
    text = dedent("""\
        kind foe:
            on hit(by: int) -> bool:
                return by > 1
        foe rat "A {1} rat" copies 2:
            * [for r in rat] [if r.hit(1)] Go \\{ {[x for x in 1..2][1]}
                match "#":
                    else:
                        pass
        """)
    path, workspace, offered = write(""), Workspace(), 0
    for end in range(len(text)):
        workspace.edit(path, text[:end])
        offered += bool(suggestions(Cursor(workspace.document(path), end)))
    assert offered > 100
