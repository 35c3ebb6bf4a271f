"""Up to a limit a story loads; past it comes one diagnostic."""

import pytest

import wutherwyld
from wutherwyld.diagnostics import limits

START = "story tale:\n"


def codes(load, story):
    try:
        load(story)
    except wutherwyld.StoryError as error:
        return [found.code for found in error.diagnostics]
    return []


NESTED = {
    "blocks": lambda n: (
        START + "".join(" " * d + "if true:\n" for d in range(1, n)) + " " * n + "pass"
    ),
    "brackets": lambda n: f"{START} let x = {'(' * n}1{')' * n}",
    "lists": lambda n: f"{START} let x = {'[' * n}1{']' * n}",
    "calls": lambda n: f"{START} let x = {'abs(1 + ' * n}1{')' * n}",
    "strings": lambda n: START + " let x = " + '"{' * n + "1" + '}"' * n,
    "kinds": lambda n: "".join(f"kind k{k} is k{k + 1}\n" for k in range(1, n)) + f"kind k{n}",
}


@pytest.mark.parametrize("what", NESTED)
def test_nesting(load, what):
    assert codes(load, NESTED[what](limits.NESTING)) == []
    assert codes(load, NESTED[what](limits.NESTING + 2)) == ["too-deep"]
    assert codes(load, NESTED[what](600)) == ["too-deep"]


@pytest.mark.parametrize(
    "code", ["-" * 2000 + "1", "tale" + ".a" * 1000, "1 if true else " * 500 + "1"], ids=range(3)
)
def test_depth_without_brackets(load, code):
    assert codes(load, f"{START} let x = {code}") == ["too-deep"]


def test_length_is_not_depth(start):
    chain = "".join(f"def d_{n} = d_{n + 1}\n" for n in range(1100))
    assert start(f"{chain}def d_1100 = 1\n{START} > {{{' + '.join('1' * 1100)}}}").text == "1100"


def test_a_file_is_at_most_32_megabytes(tmp_path):
    with (tmp_path / "story.wyld").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    assert codes(wutherwyld.load, tmp_path / "story.wyld") == ["too-large"]


def test_a_text_is_at_most_a_million_characters(load):
    assert codes(load, f"{START} > {'a' * limits.TEXT}") == []
    assert codes(load, f"{START} > {'a' * limits.TEXT}b") == ["too-large"]
    assert codes(load, f"{START} > {'{1}' * limits.TEXT}") == ["too-large"]


@pytest.mark.parametrize(
    ("limit", "story"),
    [
        ("LINES", lambda n: START + " pass\n" * (n - 1)),
        ("ITEMS", lambda n: f"{START} let x = [{'1, ' * (n - 1)}1]"),
        ("ITEMS", lambda n: f"{START} let x = [{'1, ' * n}]"),
        ("ITEMS", lambda n: f"thing a copies {n - 9}\nthing b copies 9"),
        ("COPIES", lambda n: f"thing a copies {n}"),
    ],
)
def test_sizes(load, monkeypatch, limit, story):
    monkeypatch.setattr(limits, limit, 40)
    assert codes(load, story(40)) == []
    assert codes(load, story(41)) == ["too-large"]


@pytest.mark.parametrize("digits", [str(2**63), "9" * 5000], ids=["one over", "thousands"])
def test_numbers(load, digits):
    assert codes(load, f"{START} let x = {digits}") == ["too-large"]


@pytest.mark.parametrize("line", ["= 1\n", "f (\n"])
def test_a_file_of_mistakes_is_given_up_on(load, line):
    found = codes(load, START + f" {line}" * 5000)
    assert (len(found), found[-1]) == (limits.MISTAKES + 1, "too-large")
