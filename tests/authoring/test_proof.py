import pytest

from wutherwyld.check.checker import check
from wutherwyld.check.reading_order import sections
from wutherwyld.project.files import locate

FILES = {
    "rules.wyld": "procedure rest:\n    > Not this story's own.",
    "bog/a_endings.wyld": 'ending sunk "Sunk":\n    > Down you go.',
    "bog/b_spare.wyld": 'thing ham "A ham"\nvar depth = 0',
    "bog/c_marsh.wyld": """
        scene deep_marsh:
            | Reeds, {depth} deep
            || ~~/\\~~
            picture "cart.svg", "A cart"
            ! Mind the {vary("eels", "other eels") if depth > 1 else "*mud*"}.
    """,
    "bog/d_edge.wyld": """
        table weather: d2 of text
            1-2: "Rain"
        scene edge "The Edge":
            ? Which way?
            * [needs depth < 3, "a plank"] In.
                > It is *very* wet,
                > and **cold**
                >> , too.
                * On.
                    goto deep_marsh
            * Back.
    """,
    "bog/main.wyld": """
        use "../rules.wyld"
        story bog "The Bog":
            cover: "cart.svg"
            language: "en"
            blurb: "It is wet."
            # A comment.
            if depth > 9:
                end sunk
            play edge
        test "a test":
            expect said("never read")
    """,
    "bog/tests/fixture.wyld": "scene dummy:\n    > Only for tests.",
    "bog/cart.svg": "<svg/>",
}
PROOF = """\
# The Bog

38 words. A number in front of a passage is its line.

## The Bog

`main.wyld:2`

`5` It is wet.

## Weather

`d_edge.wyld:1`

`2` Rain

## The Edge

`d_edge.wyld:3`

`4` Which way?

- `5` In.

  `5` a plank

  `6` It is *very* wet, and **cold**

  `8` … , too.

  - `9` On.

- `11` Back.

## Deep marsh

`c_marsh.wyld:1`

`2` Reeds, […] deep

`4` A cart

`5` Mind the [eels / other eels / *mud*].

## A ham

`b_spare.wyld:1`

## Sunk

`a_endings.wyld:1`

`2` Down you go.
"""


@pytest.fixture
def bog(write, tmp_path):
    for name, text in FILES.items():
        write(text, name)
    return tmp_path / "bog"


def test_a_storys_own_text_in_reading_order(cli, bog):
    assert cli("proof", bog).output == PROOF


def test_the_walk_gives_each_text_its_role(bog):
    program = check(locate(bog), tests=False)
    roles = {s.name.name: [p.role for p in s.passages] for s in sections(program, program.root)}
    assert roles["deep_marsh"] == ["line", "line", "string", "note"]
    assert roles["edge"][:6] == ["title", "question", "option", "string", "prose", "more"]


def test_story_text_stays_text(cli, write):
    story = 'story s:\n    > <b>[a](b) `c` d_e & \\*f\\* # \x1b[2J {"g"}(h)'
    assert cli("proof", write(story)).output.splitlines()[-1] == (
        "`2` \\<b\\>\\[a\\]\\(b) \\`c\\` d\\_e \\& \\*f\\* \\# \ufffd\\[2J [g]\\(h)"
    )


def test_chinese_is_counted_by_character(cli, write):
    assert "\n4 words." in cli("proof", write("story s:\n    > 她推开门。")).output


def test_a_faulty_story_gets_its_errors(cli, write):
    result = cli("proof", write("story s:\n    play nowhere"))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "nowhere" in result.stderr


def test_emphasis_that_stars_would_not_show_is_in_tags(cli, write):
    output = cli("proof", write("story s:\n    > 彼は*「行け」*と言った。*{1}*円")).output
    assert output.endswith("`2` 彼は<em>「行け」</em>と言った。<em>[…]</em>円\n")
    assert "\n9 words." in output
