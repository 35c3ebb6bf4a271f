"""Other languages' markup in text, and our spelling of it."""

import pytest

from wutherwyld.diagnostics.diagnostic import span_of


@pytest.fixture
def printed(findings):
    def printed(line):
        story = f"var gold = 1\nending away\nscene hall\nstory s:\n    {line}\n    * Wait"
        found = findings(story.replace("⏎", "\n    "))
        assert not [each for each in found if each.severity == "error"]
        return [each for each in found if each.code == "printed-code"]

    return printed


@pytest.mark.parametrize(
    ("line", "underlined", "hint"),
    [
        ("* (think) Think", "(think)", "[once]"),
        ("* Hut[]. The door", "[]", "on a > line"),
        ("* I am tired[.], I said", "[.]", "on a > line"),
        ("* {gold > 0} Pay", "gold > 0", "`[if gold > 0]`"),
        ("* Knock [once]", "[once]", "before the label"),
        ("* * Deeper", "*", "indent"),
        ("* Go -> hall", "-> hall", "`goto hall`"),
        ("> z -> hall", "-> hall", "`goto hall`"),
        ("> z -> hall⏎> And more.", "-> hall", "`goto hall`"),
        ("> z -> away", "-> away", "`end away`"),
        ("> z -> END", "-> END", "`end`"),
        ("> We hurried <>", "<>", ">>"),
        ("> Go [[north]].", "[[north]]", "`* north` on a line of its own, with `goto north`"),
        ("> [[Go in->Great Hall]]", "[[Go in->Great Hall]]", "`* Go in`"),
        ("> [[Great Hall<-Go in]]", "[[Great Hall<-Go in]]", "`goto great_hall`"),
        ("> It is <i>x</i>.", "<i>x</i>", "`*x*`"),
        ("? <B>Now</B>?", "<B>Now</B>", "`**Now**`"),
        ("> It is <i>very⏎> long</i>.", "</i>", "*emphasis*"),
        ("! One<br>two", "<br>", "| line"),
        ("> It is //so//.", "//so//", "`*so*`"),
        ("> Salt &amp; bread", "&amp;", "character itself"),
        ("> You have $gold.", "$gold", "`{gold}`"),
        ("> You have [gold].", "[gold]", "`{gold}`"),
        ("> (set: $gold to 3)", "(set: $gold to 3)", "`gold = 3`"),
        ("> <<set $gold to 3>>", "<<set $gold to 3>>", "`gold = 3`"),
        ("> Rain. // check this", "// check this", "#"),
        ("> \x1b[31mRed", "\x1b[31m", "colour code"),
    ],
)
def test_lint_gives_our_spelling(printed, line, underlined, hint):
    (found,) = printed(line)
    assert span_of(found).text == underlined
    assert hint in found.hint


@pytest.mark.parametrize(
    "line",
    [
        "* (Lie) I am well",
        r"* \(quietly) Leave",
        "* Knock [loudly]",
        "* *Run*",
        r"> \[[north]], \<i>x<\/i> and \-> hall",
        "> The sign says: Ferry -> North",
        "> It costs ${gold} or $5, at B&Q; see https://example.org//a//b.",
        "> {[[1], [2]][gold]} [sic] < >",
        "> One.⏎# [[north]] -> hall⏎> Two (2).",
        "| [[ ]] -> hall",
    ],
)
def test_plain_text_is_left_alone(printed, line):
    assert printed(line) == []
