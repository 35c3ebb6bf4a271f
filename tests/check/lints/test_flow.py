"""Warnings about where play can and cannot go."""

import pytest

STATE = """
enum mood: calm, cross, sad
var gold "Gold" = 0
var age "Age" = 1
var lit "Lit" = false
var feeling "Feeling" = calm
var pack "Pack" = [1]
procedure luck -> bool:
    gold -= d6
    gold += d6
    age += 1
    lit = not lit
    feeling = cross
    pack += 2
    return d6 > 3
story tale:
"""

NEVER = [
    "false",
    "1 > 2",
    "d6 > 6",
    "2d6 == 1",
    "d6 + 1 < 2",
    "d6 in [0, 7]",
    "gold > 5 and gold < 3",
    "gold == 1 and gold == 2",
    "gold != gold",
    "gold < age and age < gold",
    "lit and not lit",
    "feeling == sad",
    "feeling > cross",
    "age < 1",
    "len(pack) < 0",
    "2 in pack and 2 not in pack",
    "gold in 1..3 and gold > 3",
    "d6 > 6 or false",
]
POSSIBLE = [
    "d6 == 6",
    "d6 > 5 and d6 < 2",
    "d6 != d6",
    "pick(pack) == 1 and pick(pack) == 2",
    "luck() and not luck()",
    "gold > 5 and luck() and gold < 3",
    "gold > 5 or gold < 3",
    "gold >= 3 and gold <= 3",
    "gold < -100",
    "age > 1000",
    "feeling == cross",
    "feeling != calm and gold != 0",
    "not (lit and not lit)",
]


@pytest.mark.parametrize("condition", NEVER + POSSIBLE)
def test_condition(marked, condition):
    marked(f"{STATE}    if {condition}:{'  <- never-true' * (condition in NEVER)}\n        luck")


STORIES = {
    "a branch that an earlier one has taken": """
        story tale:
            let roll = 2d6
            if roll >= 7:
                > Fair.
                if roll == 3:       <- never-true
                    pass
                roll -= 5
                if roll == 3:
                    pass
            elif roll >= 10:        <- never-true
                > Fine.
            elif roll > 2:
                > Poor.
    """,
    "tags, arms and insertions": """
        story tale:
            let roll = d6
            > {"Seven!" if roll == 7 else ""}   <- never-true
            match roll:
                1..6:
                    pass
                7:                  <- never-true
                    pass
            * [if roll > 3] [if roll < 2] Both  <- never-true
            * Go
    """,
    "lines after a stop": """
        ending over
        procedure both:
            if d6 > 3:
                return
            else:
                end over
            > Dead.                 <- dead-line
        story tale:
            for step in 1..3:
                both
                break
                > Dead.             <- dead-line
            if d6 > 3:
                return              <- no-ending
            end over
            > Dead.                 <- dead-line

            > And not told twice.
    """,
    "loops with no way out": """
        var hour = 0
        procedure tick:
            hour += 1
        procedure wait:
            let left = 3
            while left > 0:         <- endless-loop
                tick
        story tale:
            wait
            while hour < 5:
                > Waiting.
                tick
            while hour < 9:         <- endless-loop
                > Waiting.
            while true:             <- endless-loop
                for step in 1..3:
                    break
                * Wait
    """,
    "loops that something deep inside can stop": """
        ending over
        table turns: d1 of scene
        scene turn in turns 1:
            health -= 1
        var health = 3:
            on change(wanted):
                health = wanted
                if health == 0:
                    end over
        scene maze:
            while true:
                * Give up
                    leave maze
        story tale:
            play maze
            while d6 < 6:
                pass
            while visits(turn) < 2:
                play turn
            while true:
                play roll(turns)
    """,
    "scenes that always come round again": """
        scene ping:                 <- endless-replay
            play pong
        scene pong:
            * Left
                play ping
            * Right
                play pong
        procedure echo:             <- endless-replay
            echo
        story tale:
            echo
            play ping
    """,
    "scenes that may come round again": """
        ending over
        procedure risk:
            if d6 == 1:
                end over
        scene hub:
            * Look
                play hub            <- play-circle
            * Leave
        scene march:
            risk
            play march              <- play-circle
        story tale:
            play hub
            play march
    """,
    "once-only options that are asked again": """
        scene cell:
            * [once] Knock          <- dry-menu
                play cell
        scene camp:
            * [once] Sing           <- dry-menu
        ending over
        story tale:
            play cell
            for night in 1..3:
                * [once] Sleep      <- dry-menu
                * [once] Watch
            while true:
                play camp
                if d6 == 1:
                    end over
    """,
    "once-only options that last": """
        scene cell:
            * [once] Knock
                play cell
            * [once] Leave
        story tale:
            play cell
            ? First?
            * [once] Only asked once
            for night in 1..2:
                * [once] Sleep
                * [once] Watch
            let asked = 0
            while asked < 2:
                asked += 1
                * [once] Who?
                * [once] Why?
            while true:
                * [once] Wait
                * [once] Go
                    break
            while true:
                * [once] Wait
                else:
                    break
    """,
    "conditions that may all fail": """
        var gold = 0
        var pack: list of int = []
        scene stall:
            * [if gold > 3] Buy     <- dry-menu
            * [pay 1 gold] Tip
            ? And?                  <- dry-menu
            * [for coin in pack] Drop {coin}
            ? And?                  <- dry-menu
            * [if gold > 3] Boast
            * [if gold < 3] Beg
        story tale:
            gold += d6
            pack += 1
            play stall
    """,
    "conditions that cannot all fail": """
        var gold = 0
        scene stall:
            * [if gold > 3] Boast
            * [if not gold > 3] Beg
            if gold > 0:
                ? A tip?
                * [pay 1 gold] Tip
        story tale:
            gold += d6
            play stall
    """,
    "conditions behind a def or a local": """
        var gold "Gold" = 0
        var hour "Hour" = 0
        def rich = gold > 3
        def poor = not rich
        def late = hour > 3
        procedure stall(open: bool):
            * [if open] Only a caller knows
        story tale:
            let roll = d6
            * [if roll > 3] High                <- dry-menu
            * [if roll < 3] Low
            ? And?                              <- dry-menu
            * [if rich] Boast
            * [if late] Sleep
            ? And?
            * [if rich] Boast
            * [if poor] Beg
            gold += d6
            hour += d6
            stall true
    """,
    "conditions that cover every case between them": """
        var gold "Gold" = 3
        var lit "Lit" = false
        story tale:
            * [if gold > 0] Spend
            * [if gold == 0] Beg
            ? And?
            * [pay 1 gold] Tip
            * [if gold < 1] Shrug
            ? And?
            * [if lit and gold > 1] One
            * [if lit] [if gold <= 1] Two
            * [if not lit and gold > 1] Three
            * [if not (lit or gold > 1)] Four
            ? And?                              <- dry-menu
            * [pay 1 gold] Tip
            * [pay 2 gold] Treat
            lit = d2 == 1
    """,
    "an option's result that is not indented": """
        var gold "Gold" = 3
        story tale:
            * Beg
                gold += 1
            * Feed it
            gold -= 1                       <- split-menu
            * Leave
                pass
            ? Two whole menus
            * Left
            * Right
            gold -= 1
            * Up
            * Down
            gold -= 1
            ? Asked for
            * Go on
    """,
    "labels": """
        story tale:
            let late = d6 > 3
            * Go north
            * [if late] go North    <- same-label
            * [if late] Rest
            * [if not late] Rest
            * [for n in 1..2] Take {n}
            * [for n in 3..4] Take {n}
    """,
    "comments that would print": r"""
        story tale:
            > You wake.  # mend this        <- printed-comment
            # A true comment.
            > Locker #9 is painted #3a7f00, and the \# key sticks.
            | # # #
            * Go # to the glade             <- printed-comment
    """,
    "code that would print, and item 0": r"""
        scene glade
        story tale:
            play glade
            * Knock [once]                  <- printed-code
            * Go -> glade                   <- printed-code
            * Ask \[if you dare] -> or not
            * Take {[1, 2][0]}              <- counted-from-zero
    """,
    "tests that check nothing": """
        story tale:
            * Go
        test "idle":                <- empty-test
            play tale
        test "answers":
            play tale
            answer "Ada"
        test "chooses":
            play tale
            if true:
                choose "Go"
    """,
    "an error holds back only the warnings that it may have caused": """
        scene one:
            return
            > Dead.                 <- dead-line
        story tale:
            if gold > 3             <- unknown-name, missing-colon
                return
            > Alive.
    """,
}


@pytest.mark.parametrize("name", STORIES)
def test_story(marked, name):
    marked(STORIES[name])


def test_a_comment_silences_one_code_on_one_line(marked):
    marked("""
        scene one  # lint: ignore never-reached
        scene two                           <- never-reached
        scene three  # lint: ignore never-set  <- never-reached, idle-ignore
        story tale:
            # lint: ignore printed-comment
            # lint: ignore dead-line        <- idle-ignore
            > Press # to call.

            > Press # lint: ignore printed-comment      <- printed-comment
    """)


def test_an_error_cannot_be_silenced(marked):
    marked("story tale:\n    play glade  # lint: ignore unknown-name  <- unknown-name")
