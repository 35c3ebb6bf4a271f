"""A file takes a whole journey between the page and the terminal, and a report its fault."""

import pytest

from tests.journeys.test_vectors import VECTORS

FAULTY = VECTORS["story"].replace("> You rest.", "> You rest for {1 / (1 - pages)}.")


@pytest.fixture
def from_page(page_session, load, cli, tmp_path):
    """Plays in the page's session, and gives what loads one of its files in the terminal."""

    def played(text, *actions, own_dice=False):
        page_session.do("publish", load(text))
        page_session.do("begin", own_dice)
        for action in actions:
            page_session.do(*action.split(" ", 1))

        def opened(text, typed=""):
            (file := tmp_path / "file.json").write_text(text, encoding="utf-8")
            return cli("play", tmp_path / "story.wyld", "--load", file, input=typed)

        return opened

    return played


def test_an_export_gives_its_journal_undo_redo_and_record(from_page, page_session, tmp_path):
    actions = ["choose 1", "answer A crow.", "note Odd.", *["choose 2"] * 20, "undo"]
    opened = from_page(VECTORS["story"], *actions)
    back, journal = tmp_path / "back.json", tmp_path / "t.md"
    typed = f"transcript {journal}\nrecord\nredo\nundo 21\n/save {back}\n"
    shown = opened(page_session.do("export"), typed).output
    assert journal.read_text("utf-8") == page_session.do("journal")
    assert ('answer "A crow."' in shown, shown.count('choose "Rest."')) == (True, 19)
    page_session.do("import", back.read_text("utf-8"))
    assert page_session.do("draft") == "A crow."
    for _ in range(20):
        page_session.do("redo")
    assert journal.read_text("utf-8") == page_session.do("journal")


def test_a_report_meets_its_fault_and_has_no_notes(from_page, page_session, write):
    opened = from_page(FAULTY, "note Private.", "choose 1", "answer A crow.", "choose 2")
    report = page_session.do("report")
    assert (report["hasWords"], "Private" in report["text"]) == (True, False)
    result = opened(report["text"], "record\nundo\n")
    assert result.exit_code == 0
    for said in ("story.wyld:12:", "zero", 'answer "A crow."', "Undone."):
        assert said in result.output
    write(VECTORS["story"])
    assert "You rest.\n\nThe story no longer goes wrong there." in opened(report["text"]).output


def test_a_report_of_a_fault_before_the_first_question(from_page, page_session):
    opened = from_page("story s:\n let n = 1 / (d6 - 2)\n * {n}", "roll 2", own_dice=True)
    report = page_session.do("report")
    result = opened(report["text"])
    assert (report["hasWords"], result.exit_code, "zero" in result.output) == (False, 1, True)
