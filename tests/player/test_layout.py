import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcswidth

from wutherwyld.emphasis import EM_OFF, EM_ON
from wutherwyld.player.layout import Layout, text_of
from wutherwyld.player.screen import Offer, Passage, Question
from wutherwyld.player.scroll import Scroll

KINDS = ["heading", "prose", "note", "change", "line", "answer", "hint"]
WORDS = [
    "a",
    "wood",
    "森の奥へ",
    "e\u0301te\u0301",
    "👩‍👩‍👧",
    "x" * 70,
    " ",
    f"{EM_ON}so far{EM_OFF}",
]
ODDS = "Insight: setback 28%, tradeoff 44%, breakthrough 28%"


def rows(columns, *shown, encoding="utf-8", plain=False):
    return [text_of(row) for row in Layout(columns, encoding, plain).page(shown)]


@settings(max_examples=40)
@given(st.sampled_from(KINDS), st.lists(st.sampled_from(WORDS), max_size=12), st.integers(20, 200))
def test_text_fits_any_width_and_none_of_it_is_lost(kind, words, columns):
    text = " ".join(words)
    layout = Layout(columns, "utf-8")
    page = layout.page([Passage(kind, text)])
    menu = layout.menu(Question(text, [Offer(text, "2 Gold", ODDS)]), [0])
    for row in page + menu + layout.status([Passage("line", text)]):
        assert wcswidth(text_of(row)) < columns
    kept = "".join(t for row in page for style, t in row if style in (kind, f"{kind},emphasis"))
    assert kept.replace(" ", "") == "".join(c for c in text if c not in f" {EM_ON}{EM_OFF}")


def test_emphasis_carries_over_a_line_break():
    text = f"one two {EM_ON}three four five{EM_OFF} six"
    assert Layout(15, "utf-8").page([Passage("prose", text)]) == [
        [("prose", "one two "), ("prose,emphasis", "three")],
        [("prose,emphasis", "four five"), ("prose", " six")],
    ]


def test_prose_keeps_a_readable_measure_on_a_wide_screen():
    assert 80 < max(map(len, rows(200, Passage("prose", "a word " * 60)))) < 90


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_kinds_are_told_apart_without_colour(encoding, plain):
    kinds = ["heading", "prose", "note", "change", "answer"]
    shapes = {rows(40, Passage(k, "Same"), encoding=encoding, plain=plain)[0] for k in kinds}
    assert len(shapes) == len(kinds)
    assert all(shape.encode(encoding) for shape in shapes)


def test_an_ascii_terminal_gets_stand_ins():
    text = "“Café’s open”—or cafe\u0301… 森"
    assert rows(80, Passage("prose", text), encoding="ascii") == ['"Cafe\'s open"--or cafe... ?']


def test_odds_go_beside_a_label_if_there_is_room_and_else_under_it():
    question = Question("", [Offer("Wade", odds=ODDS), Offer("Swim across", odds=ODDS)])
    wide, narrow = ([text_of(r) for r in Layout(n, "utf-8").menu(question)] for n in (80, 60))
    assert wide == [f"  1. Wade         {ODDS}", f"  2. Swim across  {ODDS}"]
    assert narrow[:2] == ["  1. Wade", f"     {ODDS}"]


def test_a_status_line_breaks_between_its_parts():
    line = Passage("line", "Health 3  Spirit 3  Supply 3  Gold 1")
    assert [text_of(row) for row in Layout(28, "utf-8").status([line])] == [
        "Health 3  Spirit 3",
        "Supply 3  Gold 1",
    ]


def test_text_is_paged_only_when_prose_would_scroll_off_unseen():
    layout, scroll = Layout(80, "utf-8"), Scroll()
    scroll.add([Passage("answer", "Go"), *[Passage("prose", "text")] * 5])
    assert len(scroll.page(layout, 9, 2)) == 11
    scroll.add([*[Passage("prose", "text")] * 3, Passage("heading", "Next")] * 2)
    assert len(scroll.page(layout, 10, 2)) == 6
    assert scroll.unread[0] == Passage("heading", "Next")
    scroll.add([Passage("answer", "Ahead"), Passage("prose", "text")])
    scroll.page(layout, 8, 2)
    assert scroll.unread == []


@pytest.mark.parametrize("text", ["a deep wood " * 400, "x" * 5_000], ids=["words", "one word"])
def test_a_very_long_paragraph_breaks_like_a_short_one(text):
    assert rows(41, Passage("prose", text)) == textwrap.wrap(text, 40)


def test_a_wide_drawing_is_cut_into_strips_and_wide_verse_is_folded():
    drawing = ["(a)--(b)--(c)  (d)--(e)", " |         |    |    |", "(f)--(g)--(h)  (i)--(j)"]
    assert rows(18, *(Passage("line", line) for line in drawing)) == [
        "(a)--(b)--(c)", " |         |", "(f)--(g)--(h)", "",
        "(d)--(e)", " |    |", "(i)--(j)",
    ]  # fmt: skip
    verse = [Passage("line", "The owl and the cat went to sea")] * 3
    assert rows(20, *verse) == ["The owl and the", "  cat went to sea"] * 3
