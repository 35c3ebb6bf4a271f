import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from wcwidth import wcswidth

from wutherwyld import LockedOption, Span
from wutherwyld.session.text import plain, text_of
from wutherwyld.session.view import Offer, Passage, Question
from wutherwyld.terminal.layout import Layout, row_text
from wutherwyld.terminal.pager import Pager

KINDS = ["heading", "prose", "note", "change", "line", "answer", "hint"]
WORDS = [
    "a",
    "wood",
    "森の奥へ",
    "e\u0301te\u0301",
    "👩‍👩‍👧",
    "x" * 70,
    " ",
    "so far",
]
ODDS = "Insight: setback 28%, tradeoff 44%, breakthrough 28%"


def rows(columns, *shown, encoding="utf-8", plain=False):
    return [row_text(row) for row in Layout(columns, encoding, plain).page(shown)]


@settings(max_examples=40)
@given(st.sampled_from(KINDS), st.lists(st.sampled_from(WORDS), max_size=12), st.integers(20, 200))
def test_text_fits_any_width_and_none_of_it_is_lost(kind, words, columns):
    text = tuple(Span(f"{word} ", word == "so far") for word in words)
    layout = Layout(columns, "utf-8")
    page = layout.page([Passage(kind, text)])
    menu = layout.menu(Question(text, [Offer("1", text, "2 Gold", ODDS)]), [0])
    for row in page + menu + layout.status([Passage("line", text)]):
        assert wcswidth(row_text(row)) < columns
    kept = "".join(t for row in page for style, t in row if style in (kind, f"{kind},emphasis"))
    assert kept.replace(" ", "") == text_of(text).replace(" ", "")


def test_emphasis_carries_over_a_line_break():
    text = Span("one two "), Span("three four five", emphasis=True), Span(" six", strong=True)
    assert Layout(15, "utf-8").page([Passage("prose", text)]) == [
        [("prose", "one two "), ("prose,emphasis", "three")],
        [("prose,emphasis", "four five"), ("prose,strong", " six")],
    ]


def test_prose_keeps_a_readable_measure_on_a_wide_screen():
    assert 80 < max(map(len, rows(200, Passage.of("prose", "a word " * 60)))) < 90


@pytest.mark.parametrize("plain", [False, True])
@pytest.mark.parametrize("encoding", ["utf-8", "ascii"])
def test_kinds_are_told_apart_without_colour(encoding, plain):
    kinds = ["heading", "prose", "note", "change", "answer", "written"]
    shapes = {rows(40, Passage.of(k, "Same"), encoding=encoding, plain=plain)[0] for k in kinds}
    assert len(shapes) == len(kinds)
    assert all(shape.encode(encoding) for shape in shapes)


def test_an_ascii_terminal_gets_stand_ins():
    text = "“Café’s open”—or cafe\u0301… łódź 森"
    assert rows(80, Passage.of("prose", text), encoding="ascii") == [
        '"Cafe\'s open"--or cafe... lodz ?'
    ]


def test_odds_go_beside_a_label_if_there_is_room_and_else_under_it():
    question = Question(
        (), [Offer("", plain(label), odds=ODDS) for label in ("Wade", "Swim across")]
    )
    wide, narrow = ([row_text(r) for r in Layout(n, "utf-8").menu(question)] for n in (80, 60))
    assert wide == [f"  1. Wade         {ODDS}", f"  2. Swim across  {ODDS}"]
    assert narrow[:2] == ["  1. Wade", f"     {ODDS}"]


def test_a_status_line_breaks_between_its_parts():
    line = Passage.of("line", "Health 3  Spirit 3  Supply 3  Gold 1")
    assert [row_text(row) for row in Layout(28, "utf-8").status([line])] == [
        "Health 3  Spirit 3",
        "Supply 3  Gold 1",
    ]


def test_text_is_paged_only_when_prose_would_scroll_off_unseen():
    layout, pager, prose = Layout(80, "utf-8"), Pager(), Passage.of("prose", "text")
    pager.add([Passage.of("answer", "Go"), *[prose] * 5])
    assert len(pager.page(layout, 9, 12)) == 11
    pager.add([*[prose] * 3, Passage.of("heading", "Next")] * 2)
    assert len(pager.page(layout, 6, 8)) == 6
    assert pager.unread[0] == Passage.of("heading", "Next")
    pager.page(layout, 6, 20)
    assert pager.unread[0] == prose  # the menu never comes with no text
    pager.add([Passage.of("answer", "Ahead"), prose])
    pager.page(layout, 4, 8)
    assert pager.unread == []


@pytest.mark.parametrize("text", ["a deep wood " * 400, "x" * 5_000], ids=["words", "one word"])
def test_a_very_long_paragraph_breaks_like_a_short_one(text):
    assert rows(41, Passage.of("prose", text)) == textwrap.wrap(text, 40)


def test_a_command_keeps_its_slash():
    assert rows(13, Passage.of("prose", "Type this: /undo")) == ["Type this:", "/undo"]


def test_a_wide_drawing_is_cut_into_strips_and_wide_verse_is_folded():
    drawing = ["(a)--(b)--(c)  (d)--(e)", " |         |    |    |", "(f)--(g)--(h)  (i)--(j)"]
    assert rows(18, *(Passage.of("line", line) for line in drawing)) == [
        "(a)--(b)--(c)", " |         |", "(f)--(g)--(h)", "",
        "(d)--(e)", " |    |", "(i)--(j)",
    ]  # fmt: skip
    verse = [Passage.of("line", "The owl and the cat went to sea")] * 3
    assert rows(20, *verse) == ["The owl and the", "  cat went to sea"] * 3


@pytest.mark.parametrize("eats", [True, False])
def test_a_blank_row_sets_anytime_options_apart(eats):
    offers = [Offer("1", plain("Go")), *[Offer("2", plain("Eat"), anytime=True)] * eats]
    locked = [
        LockedOption("Ride", "a horse", plain("Ride"), 1),
        LockedOption("Read", "a map", plain("Read"), 1, anytime=True),
    ]
    menu = Layout(40, "utf-8").menu(Question(offers=offers, locked=locked))
    assert [row_text(row).strip() for row in menu] == [
        "1. Go", "-  Ride (needs a horse)", "", "-  Read (needs a map)", *["2. Eat"] * eats,
    ]  # fmt: skip
