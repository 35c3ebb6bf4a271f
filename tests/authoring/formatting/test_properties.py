"""Formatting any story is idempotent, keeps its comments, and changes nothing that it means.

Each seed untidies a story that has every form, and gives it paragraphs of awkward words.
"""

import random
import re
from itertools import pairwise
from pathlib import Path

import pytest

import wutherwyld
from wutherwyld.authoring.formatting.layout import formatted
from wutherwyld.check.checker import check
from wutherwyld.compiler.story import compile_story
from wutherwyld.diagnostics.source import Source
from wutherwyld.project.files import Home
from wutherwyld.syntax.declarations import parse_file
from wutherwyld.syntax.scan import tokens

STORY = """\
enum grade: poor, good
kind beast is scene:
    var fed "Fed" = 0
    def tame = self.fed > -1
    on greet(times: int = 1) -> grade:
        return good if times - 1 >= 0 else poor
table wood "Wood": d2 + d2 of beast
table sky: d6 * 10 + d6 of text
    11-36: "Rain  {gold+1}"
    41–56, 61..66: "Fog"
beast hare "The *Hare*" in wood 2-3, 4:
    fed: 2
    PROSE
    * [once] [if self.tame and not (gold < 0)] Feed  it {gold - 1}
        self.fed += max([n * 2 for n in 1..3 if n != 2])
    * [for n in [1, 2]] [pay n - 1 gold] [no odds] Pay {n}
        adjust -1
    * [needs gold > 99, "riches"] Buy it
    else:
        pass
var gold "Gold" = 3:
    on change(wanted):
        gold = max(wanted, 0, -wanted % 5)
renamed coins to gold
procedure adjust(by: int, loudly = false):
    gold += by * [1, 20, 300][1]
ending home:
    PROSE
panel status:
    | Gold   {gold}
    ||  /\\_{*.*}  #
always gold >= 0
story tale "A Tale":
    PROSE
    for day in 1..4:
        let weather: text = roll(sky)
        match d6:
            1-2, 3:
                PROSE
            else:
                ! {weather},  {vary("a  b", "c")}
        hare.greet times = day:
            good:
                play roll(wood)
            poor:
                adjust 4dF, loudly = true
        ? [routine] Rest?
        * Yes
            PROSE
        * No
    end home
test "it starts":
    dice 1, 1
    expect gold == 3
"""
WORDS = [
    *["the", "a", "cart,", "road.", "“so”", "—", "…", "é", "x" * 40, "10\xa0km", "a  b", "a\tb"],
    *[
        "*",
        "*one",
        "two*",
        "**",
        "**so**",
        "d*mn",
        "\\ ",
        "\\n",
        "\\*",
        "\\{",
        "}",
        "#",
        ">",
        "|",
        "[if",
    ],
    *["{gold}", "{ gold+1 }", '{vary("a b", "c } d")}', '{""}', "\u2028", "\x0c"],
]
UNSPACED = ["她推开门", "屋里没有人。", "「好」", "，", "*门*", "かな", "……", "한글", "\u3000"]


def prose(rng, indent):
    words = WORDS + UNSPACED * rng.choice([0, 0, 8])
    for place in range(rng.randint(1, 5)):
        marker = rng.choice([">", ">", ">", ">>"]) if place else ">"
        line = rng.choice(["", " ", " "] if UNSPACED[0] in words else [" "]).join
        text = " ".join(line(rng.choices(words, k=3)) for _ in range(rng.randint(1, 9)))
        yield f"{indent}{marker} {text}x"
        if rng.random() < 0.1:
            yield f"{indent}>"


def respaced(rng, code, may_break):
    """The same tokens, with other white space between them."""
    line = tokens(code)
    written, depth = code[: line[0].end], 0
    for before, token in pairwise(line):
        gap = code[before.end : token.start]
        depth += (before.text in ("(", "[")) - (before.text in (")", "]"))
        in_range = not gap and {"-", "–"} & {before.text, token.text}
        if token.kind not in ("_CALL", "_INDEX") and not in_range:
            needs_one = gap and (
                token.text in ("(", "[") or re.match(r"\w\w", written[-1] + token.text)
            )
            gaps = [" ", "   ", "\t"] + [""] * (not needs_one) * 3
            if depth and may_break and before.text != ":":
                gaps += ["\n" + " " * 20, f" # in {rng.random()}\n\n # brackets\n" + " " * 30]
            gap = rng.choice(gaps)
        written += gap + code[token.start : token.end]
    return written


def untidy(seed):
    rng = random.Random(seed)
    unit, lines = rng.choice([" ", "  ", "\t", " " * 7]), []
    for line in STORY.splitlines():
        text = line.lstrip()
        indent = unit * ((len(line) - len(text)) // 4)
        if text == "PROSE":
            written = list(prose(rng, indent))
        elif text[0] in "|!?":
            written = [indent + text]
        elif text[0] == "*":
            tag = r"(?<= \[)((?:[^\[\]]|\[.*?\])*)(?=\] )"
            written = [indent + re.sub(tag, lambda m: respaced(rng, m[0], False), text)]
        else:
            after = rng.choice(["", "", " ", "# beside", "     #  beside "])
            written = [indent + respaced(rng, text, True) + after]
        for each in written:
            extra = ["", " ", f"{unit * rng.randint(0, 4)}# above {len(lines)}"]
            lines += [*rng.choices(extra, k=rng.choice([0, 0, 0, 1, 3])), each]
    return "\n".join(lines) + rng.choice(["", "\n", "\n\n\t# last"])


def parsed(text):
    return parse_file(Source("story.wyld", text))


def compiled(file):
    """The compiled story, with tests, without its places or the text that they point into."""
    program = check(Home(Path("/nowhere/story.wyld")), read=lambda *_: file)
    assert program.errors == []
    story = compile_story(program, tests=True)
    return {
        **story,
        "edition": None,
        "files": [file["name"] for file in story["files"]],
        "things": [thing | {"place": None} for thing in story["things"]],
        "routines": [routine | {"place": None} for routine in story["routines"]],
        "bodies": [body | {"places": len(body["places"])} for body in story["bodies"]],
    }


def kept_lines(text):
    return re.findall(r"^[ \t]*(\|.*)", text, re.MULTILINE)


@pytest.mark.parametrize("seed", range(30))
def test_only_white_space_changes_and_only_once(seed):
    before = parsed(untidy(seed))
    assert before.diagnostics == []
    text = formatted(before.layout)
    after = parsed(text)
    assert formatted(after.layout) == text != before.source.text
    assert compiled(after) == compiled(before)
    assert [c.text for c in after.layout.comments] == [c.text for c in before.layout.comments]
    assert kept_lines(text) == kept_lines(before.source.text)


@pytest.mark.parametrize("seed", range(4))
def test_every_save_opens_with_no_notice(seed, write, cli):
    path = write("")
    path.write_text(untidy(seed), encoding="utf-8")
    game, rng, moves = wutherwyld.load(path).start(seed), random.Random(seed), []
    while not game.over:
        moves.append((game.dumps(), rng.randrange(len(game.options))))
        game.choose(moves[-1][1])
    assert cli("format", path).output.endswith("1 of 1 file changed.\n")
    story = wutherwyld.load(path)
    replay = story.start(seed)
    assert len(moves) >= 4
    for save, choice in moves:
        restored = story.loads(save)
        assert not restored.notices
        assert restored == replay
        replay.choose(choice)
    assert replay.text == game.text
