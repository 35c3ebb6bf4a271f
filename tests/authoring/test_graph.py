import re
import shutil
import subprocess
from xml.etree import ElementTree

import pytest

needs_graphviz = pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz")

RULES = """
kind item
kind attribute:
    var score = 0
kind foe:
    var tails = 1
    on strike:
        pass
attribute wits
var bag: list of item = []
var later: list of scene = []
ending dead
procedure remember(what: scene):
    later += what
procedure act(using: attribute):
    if using.score < 0:
        end dead
procedure fight(other: foe):
    other.strike
"""
STORY = """
use "rules.wyld"
table rooms "The Rooms": d2 of scene
item key "Iron key"
item lamp
foe rat
ending out
story house:
    play roll(rooms)
scene hall in rooms 1:
    > You think of {lamp}, and of {rat.tails} tails.
    act wits
    wits.score += 1
    bag += key
    remember creak
scene door in rooms 2:
    * [if can_open] Open it.
        bag -= key
        escape
    * Wait.
        let next = creak if lamp in bag else hall
        play next
scene creak:
    fight rat
def can_open = key in bag
procedure escape:
    end out
"""


@pytest.fixture
def house(write):
    write(RULES, "rules.wyld")
    return write(STORY)


def arrows(dot):
    found = re.findall(r'"(\w+)" -> "(\w+)" \[label="(.*?)"', dot)
    return {(a, verb, b) for a, b, verbs in found for verb in verbs.split(", ")}


def rendered(dot):
    """The pieces of text in the picture that Graphviz draws."""
    drawn = subprocess.run(["dot", "-Tsvg"], input=dot.encode(), capture_output=True, check=True)
    assert drawn.stderr == b""
    return [text.text for text in ElementTree.fromstring(drawn.stdout).findall(".//{*}text")]


def test_it_draws_what_plays_queues_gives_and_needs_what(cli, house):
    assert arrows(cli("graph", house).output) == {
        ("house", "rolls on", "door"),
        ("hall", "gives", "key"),
        ("hall", "queues", "creak"),
        ("door", "needs", "key"),
        ("door", "takes", "key"),
        ("door", "needs", "lamp"),
        ("door", "plays", "out"),
        ("door", "plays", "creak"),
        ("door", "plays", "hall"),
        ("creak", "fight", "rat"),
    }


def test_an_amendment_draws_only_what_it_adds(cli, write):
    write(
        "story base:\n  play _secret\n  play camp\nscene _secret:\n  > Hush.\n"
        "scene camp:\n  play _secret\n",
        "base/main.wyld",
    )
    own = 'use "base"\nscene hare:\n  > A hare.\namend base:\n  blurb: "With a hare."\n'
    assert re.findall(r"(?:scene|story) (\w+)<", cli("graph", write(own)).output) == ["hare"]
    dot = cli("graph", write(f"{own}amend camp:\n  original\n  play hare\n")).output
    assert arrows(dot) == {("camp", "plays", "hare")}
    dot = cli("graph", write(f"{own}anytime:\n  * Look.\n    goto hare\n")).output
    assert arrows(dot) == {("base", "goes to", "hare")}


def test_a_table_groups_its_things(cli, house):
    dot = cli("graph", house).output
    group = re.search(r'subgraph "cluster_rooms" \{(.*?)\n    \}', dot, re.S)[1]
    assert re.findall(r"scene (\w+), row (\d)", group) == [("hall", "1"), ("door", "2")]
    assert 'lhead="cluster_rooms"' in dot


def test_around_keeps_one_things_neighbours(cli, house):
    dot = cli("graph", house, "--around", "key").output
    assert arrows(dot) == {
        ("hall", "gives", "key"),
        ("door", "needs", "key"),
        ("door", "takes", "key"),
    }
    assert "creak" not in dot


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("kye", "no thing called `kye`"),
        ("creek", "`creak`?"),
        ("iron key", "`key`?"),
        ("bag", "is a variable"),
    ],
)
def test_around_what_is_no_thing(cli, house, name, message):
    result = cli("graph", house, "--around", name)
    assert result.exit_code == 1
    assert message in result.output


def test_a_large_graph_lists_needs_in_its_boxes(cli, write):
    scenes = "".join(f"scene s{n}:\n  if key in bag:\n    play s{n + 1}\n" for n in range(40))
    dot = cli("graph", write(f"thing key\nvar bag = [key]\n{scenes}scene s40")).output
    assert {verb for _, verb, _ in arrows(dot)} == {"plays"}
    assert dot.count("needs: key") == 40


def test_a_faulty_story_gets_its_errors_and_no_graph(cli, write):
    result = cli("graph", write("story s:\n    play nowhere"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nowhere" in result.stderr


@needs_graphviz
def test_story_text_stays_text(cli, write):
    story = write(
        'story node "<b>A & \\"B\\" \\\\N &lt; {1}\x1b🐉":\n    play edge\nscene edge " "'
    )
    assert '<b>A & "B" \\N &lt; {1}\ufffd🐉' in rendered(cli("graph", story).output)


@needs_graphviz
def test_graphviz_draws_all_of_lyretta(cli):
    texts = rendered(cli("graph", "lyretta").output)
    assert sum(text.startswith("encounter ") for text in texts) == 36
    assert texts.count("queues") >= 20


@needs_graphviz
@pytest.mark.parametrize("length", [300, 20_000])
def test_a_long_title_or_name_is_shortened(cli, write, length):
    long = "é" * length
    story = f"""
        table t "{long}": d2 of scene
        scene {long}1 "{long}" in t 1
        scene {long}2 in t 2
        procedure {long}(x: scene):
            play x
        story s:
            {long} roll(t)
            {long} other
        scene other:
            play {long}1
    """
    texts = rendered(cli("graph", write(story)).output)
    assert "é" * 200 + "…" in texts
    assert max(map(len, texts)) == 201
    assert sum(text.startswith("scene é") for text in texts) == 2


def test_the_newer_forms_are_followed(cli, write):
    write("scene cellar\nstory base:\n    goto cellar", "base.wyld")
    story = """
        use "base.wyld"
        thing key
        thing owl
        var bag: list of thing = []
        table weather: d2 of text
            1-2: "Rain"
        amend base:
            let sky = roll(weather)
            > {capital(owl)} in the {sky}.
            * [needs key in bag, "a key"] Unlock
                goto yard
            * Go down
                original
        scene yard:
            play roll(pens)
        table pens: d2 of scene
        scene sty in pens 1-2
    """
    assert set(arrows(cli("graph", write(story)).output)) >= {
        ("base", "needs", "key"),
        ("base", "goes to", "yard"),
        ("base", "goes to", "cellar"),
        ("base", "rolls on", "weather"),
    }
    assert "owl" not in cli("graph", write(story)).output
