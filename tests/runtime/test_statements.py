import pytest

ASK = """
    procedure ask(n: int) -> int:
        ? {n}?
        * Keep.
            return n
        * Double.
            return n * 2
"""


def test_prose_joins_and_other_text_does_not(lines):
    body = """
        > One
        # a comment separates nothing
        > two.

        > Three.
        >
        > Four.
        ! a
        ! b
        |   kept  as is
        |
    """
    assert lines(body + "    > end") == [
        "One two.",
        "Three.",
        "Four.",
        "a",
        "b",
        "  kept  as is",
        "",
        "end",
    ]


def test_an_inserted_value_is_not_read_again(lines):
    assert lines(r'let x = "\{1} \*a\*"' + "\n> *so* {x} 2 * 3") == ["so {1} *a* 2 * 3"]


def test_story_text_is_never_python(lines):
    text = '"); import os; (" {{0}} %s \\n'
    assert lines("> " + text.replace("{", "\\{")) == [text]


def test_lists_are_values(lines):
    body = """
        let a = [[1, 2], [3]]
        let b = a
        b[1][2] += 5
        b[2] += [4, 3]
        b[2] -= 3
        b[2] -= 9
        b += [0]
        for row in b:
            b += [1]
            > {join(row, "")}
        > {a == [[1, 2], [3]]}
    """
    assert lines(body) == ["17", "43", "0", "true"]


def test_plus_equals_reads_its_target_last(lines):
    bump = "var n = 1\nprocedure bump -> int:\n    n = 10\n    return 1"
    assert lines("n += bump()\n> {n}\nn = 1\nn = n + bump()\n> {n}", bump) == ["11", "2"]


@pytest.mark.parametrize(
    ("n", "arm"), [(1, "few"), (2, "few"), (7, "some"), (20, "x"), (9, "many")]
)
def test_match(lines, n, arm):
    body = f"""
        match {n}:
            1, 2:
                > few
            3..8:
                > some
            [20, 30]:
                > x
            else:
                > many
    """
    assert lines(body) == [arm]


@pytest.mark.parametrize(
    ("expression", "choices", "value"),
    [
        ("100 * ask(1) + ask(2)", [1, 0], "202"),
        ("[ask(1), 5, ask(2)]", [1, 1], "2, 5 and 4"),
        ("[ask(n) for n in 1..4 if n != 2 and ask(0) == 0]", [0, 1, 0, 0, 0, 1], "2, 3 and 8"),
        ("false and ask(1) > 0", [], "false"),
        ("ask(1) > 1 or ask(2) > 2 or ask(3) > 3", [0, 1], "true"),
        ("1 + (ask(5) if ask(1) == 2 else ask(7))", [1, 1], "11"),
        ("ask(ask(3))", [1, 1], "12"),
    ],
)
def test_an_expression_may_wait_anywhere(lines, expression, choices, value):
    assert lines(f"let x = {expression}\n> {{x}}", ASK, choices)[-1] == value


def test_loops_and_branches_that_wait(lines):
    body = """
        let total = 0
        while ask(1) == 1:
            for n in 1..3:
                if n == 1:
                    total += 100
                elif ask(n) > n:
                    break
                else:
                    total += n
        > {total}
    """
    assert lines(body, ASK, [0, 0, 1, 0, 1, 1])[-1] == "202"


def test_fifty_levels_of_loops(lines):
    loops = "".join(f"{' ' * n}for i in 1..1:\n" for n in range(49))
    assert lines(
        "deep", f"procedure deep:\n {loops.replace(chr(10), chr(10) + ' ')}{' ' * 49}> in"
    ) == ["in"]


def test_a_thousand_elifs(lines):
    branches = "".join(f"elif x == {n}:\n    > {n}\n" for n in range(1, 1000))
    assert lines(f"let x = 999\nif false:\n    pass\n{branches}") == ["999"]


def test_play_runs_enter_body_and_exit(lines):
    things = """
        kind room is scene:
            on enter:
                > In, visit {visits(self)}.
            on exit:
                > Out.
        room hall "The Hall":
            > Hall.
            return
        room attic:
            on exit:
                > Down.
    """
    assert lines("play hall\nplay attic\nplay attic", things) == [
        *("The Hall", "In, visit 1.", "Hall.", "Out."),
        *("In, visit 1.", "Down.", "In, visit 2.", "Down."),
    ]


def test_end_stops_from_any_depth(story_with):
    game = story_with(
        "let x = 1 + fall()\n> Never.",
        'procedure fall -> int:\n    end dead\nending dead "Dead":\n    * Rest.\n        > So.',
    ).start()
    assert (game.text, game.over, game.ending) == ("Dead", False, None)
    game.choose(0)
    assert (game.text, game.over, game.ending) == ("So.", True, "dead")


def test_leave_and_reset(lines, fault):
    week = """
        scene week:
            var logs = 0
            while true:
                chop
            on exit:
                > {self.logs} logs.
        procedure chop:
            week.logs += 1
            if week.logs == 3:
                leave week
    """
    assert lines("play week\nreset week\n> {week.logs}", week) == ["3 logs.", "0"]
    assert fault("leave week", week).code == "not-in-play"


def test_only_real_changes_are_announced(lines):
    declarations = """
        var gold "Gold" = 1
        var quiet = 0
        var lit "Lamp lit" = false
        var pack "Pack" = [rope, rope]
        thing rope
        thing lamp "a lamp":
            var oil "Oil in {self}" = 2
    """
    body = """
        gold += 2
        gold = 3
        quiet = 1
        lit = true
        pack = [lamp, rope]
        pack = [rope, lamp]
        lamp.oil -= 1
    """
    assert lines(body, declarations) == [
        "Gold +2, now 3",
        "Lamp lit: yes",
        "Pack: gained a lamp; lost rope",
        "Oil in a lamp -1, now 1",
    ]


def test_on_change_runs_in_place_of_each_assignment(lines):
    declarations = """
        var health "Health" = 3:
            on change(wanted):
                if wanted <= 0:
                    * Pray.
                        health = 1
                else:
                    health = min(wanted, 4)
        var marks = [0]:
            on change(wanted):
                > {wanted}
        kind jar:
            var level = 0:
                on change(wanted):
                    self.level = min(wanted, 2)
                    if wanted > 2 and self == big:
                        small.level += wanted - 2
        jar big
        jar small
    """
    body = (
        "health += 5\nhealth = 0\nmarks[1] = 7\nbig.level = 9\n> {marks} {big.level} {small.level}"
    )
    expected = ["Health +1, now 4", "Health -3, now 1", "7", "0 2 2"]
    assert lines(body, declarations, ["Pray"]) == expected


def test_amend_changes_a_name_everywhere(write, start):
    write(
        """
        var gold = 1
        var doubled = gold * 2
        def toll = 1
        procedure greet(times = 1):
            > Old.
        scene gate "Gate":
            var shut = true
            greet
            > {gold} {doubled} {toll} {self.shut} {hidden}
        var hidden = 1
        story s:
            play gate
        """,
        "base.wyld",
    )
    game = start(
        """
        use "base"
        amend var gold = 5
        amend def toll = 9
        amend procedure greet(times = 2):
            * New, {times}.
        amend gate "New Gate":
            shut: false
        var hidden = 2
        """
    )
    assert game.text == "New Gate"
    game.choose("New, 2.")
    assert (game.text, game.value("hidden")) == ("5 10 9 false 1", 2)
