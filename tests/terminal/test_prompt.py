"""The real thing, in a pseudo-terminal. Each start costs a second, so each test does a lot."""

import re
import signal
import sys

import pytest

if sys.platform == "win32":
    pytest.skip("needs a pseudo-terminal", allow_module_level=True)

from tests.terminal.pseudo_terminal import Terminal

UP, DOWN = "\x1b[A", "\x1b[B"


def test_a_game_is_played_killed_continued_and_finished(ford):
    with Terminal("play", ford) as terminal:
        terminal.until(lambda: terminal.rows[-1] == " Purse 3  Crossings 0")
        assert "  1. Wade across  soaked 50%, dry 50%" in terminal.rows
        terminal.enter("swim", then="No option has those words")
        terminal.until("3. Dive")
        terminal.keys("fer", then="› 2. Take the ferry")
        terminal.keys("\t", then="\n› Take the ferry")
        terminal.enter("", then="Enter for 1")
        assert "Dive" not in terminal.text
        terminal.enter("", then="› Cross back")
        terminal.until("2. Dive")
        terminal.child.kill(signal.SIGKILL)
    with Terminal("play", ford, reports_cursor=False) as terminal:
        terminal.until("1. Continue: The Bank")
        terminal.until("Purse 1  Crossings 1")
        terminal.enter("", then="How do you cross?")
        terminal.keys(DOWN * 2, then="› 2. Dive")
        terminal.enter("", then="undo, restart or quit")
        terminal.enter("u", then="2. Dive")
        terminal.child.sendintr()
        assert terminal.exit_status() == 0
        assert terminal.text.rstrip().endswith("Your journey is saved. Play again to pick it up.")
        assert b"WARNING" not in terminal.output


def test_lyretta_is_continued_and_ended_from_the_cache_without_the_parser():
    with Terminal("--plain") as terminal:
        terminal.enter("1\rquit", then="Your journey is saved")
        assert terminal.exit_status() == 0
    with Terminal("--plain", PYTHONPROFILEIMPORTTIME="1") as terminal:
        terminal.child.expect("Continue")
        output = terminal.child.before
        while terminal.child.expect([r"\n(Enter for 1 )?> $", "Endings found"]) == 0:
            output += terminal.child.before
            terminal.child.sendline("1")
        output += terminal.child.before
    imported = set(re.findall(r"\| +((?:wutherwyld\.)?\w+)", output.decode()))
    assert "wutherwyld.session" in imported
    assert not imported & {"lark", "bs4", "wutherwyld.syntax", "wutherwyld.check"}


def test_long_wide_and_hostile_text_is_paged_and_rewrapped(write):
    paragraphs = "".join(f"    > Part {n}. {'森の奥 deep wood ' * 4}\n\n" for n in range(8))
    story = write(f"""story s "<b>&":\n{paragraphs}    > \x1b[31m\x07\x01Last.\n    * <i>On\n""")
    with Terminal("play", story, columns=40, NO_COLOR="1") as terminal:
        terminal.until("More: press Space")
        assert "1. <i>On" not in terminal.text
        assert "── <b>& ──" in terminal.text
        assert "Last." not in terminal.text
        terminal.keys(" ", then="\ufffd[31mLast.")
        terminal.until(lambda: terminal.rows[-1].startswith("› a number"))
        terminal.resize(200, 24)
        terminal.until(f"Part 0. {'森の奥 deep wood ' * 4}".strip())
        terminal.until("1. <i>On")
        terminal.resize(40, 24)
        terminal.until(lambda: "Part 0" not in terminal.text and "1. <i>On" in terminal.text)
        assert terminal.text.count("<i>On") == 1
        terminal.child.sendeof()
        assert terminal.exit_status() == 0
    assert b"\x07" not in terminal.output
    settings = re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
    assert {int(n or 0) for setting in settings for n in setting.split(b";")} <= {0, 1, 2, 3, 7}


def test_an_author_edits_on_an_ascii_terminal(ford, edit):
    edit("* Cross back", "* [for i in 1..30] Path {i}")()
    with Terminal("play", ford, "--watch", "--own-dice", LC_ALL="C") as terminal:
        terminal.until("3. Dive")
        terminal.keys("wa", then="> 1. Wade")
        edit("gold -= 1", "glod -= 1")()
        terminal.until("waiting for the story")
        edit("glod", "gold")()
        terminal.until("> 1. Wade")
        terminal.enter("", then="Roll 2d6 and type")
        terminal.enter("1 2", then="31. Go home")
        terminal.until("Enter for 1")
        terminal.keys("\x1b[200~undo\nquit\x1b[201~\r", then="Undone.")
        assert terminal.exit_status() == 0
    assert b"Path 1\r" in terminal.output
    assert terminal.output.isascii()


def test_a_dumb_terminal_gets_the_plain_player(ford, edit):
    with Terminal("play", ford, "--watch", columns=40, TERM="dumb") as terminal:
        terminal.until("\n>")
        edit("*very* cold", "warm")()
        terminal.until("The water is warm.")
        terminal.enter("2", then="Enter for 1 >")
        terminal.child.sendintr()
        assert terminal.exit_status() == 0
    assert b"\x1b" not in terminal.output
    assert b"Traceback" not in terminal.output


def test_pasted_paragraphs_are_one_answer_which_up_recalls(write):
    story = write("""
        story s:
            let entry = ask("What happened?", "Nothing")
            > {len(entry)} characters.
            * Sleep
                > Asleep.
            * Wake
    """)
    with Terminal("play", story) as terminal:
        terminal.until("What happened?")
        terminal.enter(f"\x1b[200~{'word ' * 400}end\r1\x1b[201~", then="2005 characters.")
        terminal.until("2. Wake")
        assert "Asleep." not in terminal.rows
        terminal.enter("undo", then="Type your own words")
        terminal.keys(UP * 2, then="› undo\n")  # by way of the first paragraph of the draft
        terminal.keys(UP, then="\n1")
        terminal.keys("!\\\r2\x1b\r3", then="\n1!\n\n2\n\n3")
        terminal.enter("", then="2010 characters.")
