"""A line at the wrong indent costs one message, and is the line that is blamed."""

import re

import pytest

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
