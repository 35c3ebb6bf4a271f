"""What a block's lines, and an `amend`, replace."""

import pytest

import wutherwyld

BASE = """
    kind meeting is scene:
        def ready = true
        on lapse:
            pass
    meeting hare "The Hare":
        > It kicks.
    story tale:
        play hare
"""


@pytest.mark.parametrize(
    "line",
    [
        "def ready = 0",
        "var ready = 0",
        "def ready -> int = 0",
        "def ready(day: int) = true",
        "var lapse = 0",
        "on ready:\n        pass",
    ],
)
def test_a_clash_with_a_field_says_to_rename_yours(write, findings, line):
    write(BASE, "base.wyld")
    (found,) = findings(f'use "base"\nkind fair is meeting:\n    {line}')
    assert (found.code, found.line) == ("mismatch", 3)
    assert "rename yours" in found.hint.lower()


def test_a_saved_field_follows_its_renaming_out_of_a_clash(write, tmp_path):
    story = 'use "base"\nmeeting fair:\n    var {0} = 0\nstory s:\n    fair.{0} = 7\n    * Wait\n'
    write("kind meeting is scene", "base.wyld")
    wutherwyld.load(write(story.format("ready"))).start(0).save(tmp_path / "save")
    write(BASE, "base.wyld")
    edited = write(story.format("stalls") + "renamed fair.ready to fair.stalls")
    assert wutherwyld.load(edited).restore(tmp_path / "save").value("fair.stalls") == 7


def test_an_amend_with_no_block_changes_only_the_title(write, start):
    write(BASE, "base.wyld")
    assert start('use "base"\namend hare "New Title"').text == "New Title\nIt kicks."


@pytest.mark.parametrize(
    ("line", "hint"),
    [
        ('amend hare "New Title":', "or remove the colon"),
        ("meeting fair:", "or remove the colon"),
        ("amend hare", "Give a title"),
        ('amend meeting hare "New Title"', '`amend hare "New Title"`'),
    ],
)
def test_no_hint_erases_a_body(write, findings, line, hint):
    write(BASE, "base.wyld")
    (found,) = [d for d in findings(f'use "base"\n{line}') if d.severity == "error"]
    assert hint in found.hint
