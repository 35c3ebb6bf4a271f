import pytest

WORLD = """
    enum grade: low, middling, very_high
    kind beast:
        var legs = 4
        def pace = self.legs * 2
        def faster(by: int = 1) = self.pace + by
    beast wolf "the wolf"
    beast old_crow:
        legs: 2
        pace: 9
    beast snake:
        var pace = 1
        var coils = 3
    beast rat copies 2:
        legs: 3
    table wild "The Wild": d4 of beast
    beast hare in wild 1..2, 4
    beast stoat in wild 2..3
    var nobody: beast = none
    var later = sooner + wolf.legs
    var sooner = 1
    def factorial(n: int) -> int = 1 if n == 0 else n * factorial(n - 1)
    def minus(a: int, b = 10) = a - b
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 4", 3),
        ("10 - 3 - 2 - 1 - 1", 3),
        ("[47 / 10, -7 / 2, -7 % 2, 7 % -2]", [4, -4, 1, -1]),
        ("-9223372036854775808", -(2**63)),
        ("not 1 == 2 and (false or true)", True),
        ("false and 1 / 0 == 1", False),
        ("1 if false else 2 if true else 3", 2),
        ("1..1 + 2", [1, 2, 3]),
        ("3..1", []),
        ("5 in 1..1000000000", True),
        ("[4, 5][2]", 5),
        ("[1] + [] + [2, 3]", [1, 2, 3]),
        ("[x * y for x in 1..3 if x != 2 for y in [1, 10]]", [1, 10, 3, 30]),
        ("[len([1, 1]), sum([2, 3]), abs(-4), min([3, 1]), max(1, 7, 2)]", [2, 5, 4, 1, 7]),
        ("[any([]), all([]), any([false, true])]", [False, True, True]),
        ("sorted([3, 1, 2])", [1, 2, 3]),
        ("[count([1, 2, 1], 1), index([5, 6], 6), index([5], 9)]", [2, 2, 0]),
        ("first([b for b in every(beast) if b.legs > 4])", None),
        ('join([wolf, old_crow], "/")', "the wolf/old crow"),
        (
            '"{[1, 2, 3]}; {[wolf]}; {very_high}; {wild}"',
            "1, 2 and 3; the wolf; very high; The Wild",
        ),
        ('"a{"b{1 + 1}"}" + "c"', "ab2c"),
        ('len("*ab*")', 2),
        ("[low < middling, very_high <= middling, very_high > low]", [True, False, True]),
        ("max(low, very_high)", "very_high"),
        ("every(grade)", ["low", "middling", "very_high"]),
        ("[wild[2], wild[3], every(wild)]", [["hare", "stoat"], ["stoat"], ["hare", "stoat"]]),
        ("[b.pace for b in [wolf, old_crow, snake]]", [8, 9, 1]),
        ("[wolf.faster, old_crow.faster(by = 2), snake.coils]", [9, 11, 3]),
        ('"{rat} {rat[1] == rat[2]} {rat[2].legs}"', "rat and rat false 3"),
        ("nobody == none", True),
        ("later", 5),
        ("factorial(20)", 2432902008176640000),
        ("[minus(1), minus(b = 1, a = 5), minus(b = sooner + 1, a = later * 2)]", [-9, 4, 8]),
    ],
)
def test_value(story_with, expression, value):
    assert story_with("pass", WORLD).start().value(expression) == value


@pytest.mark.parametrize(
    ("expression", "code", "column"),
    [
        ("1 + 1 / (1 - 1)", "division-by-zero", 17),
        ("1 % 0", "division-by-zero", 13),
        ("9223372036854775807 + 1", "overflow", 13),
        ("9223372036854775807 - -1", "overflow", 13),
        ("-9223372036854775808 - 1", "overflow", 13),
        ("-9223372036854775808 + -1", "overflow", 13),
        ("-9223372036854775808 * 2", "overflow", 13),
        ("-9223372036854775808 - sooner * sooner", "overflow", 13),
        ("[n + 1 for n in [9223372036854775806 + 1]]", "overflow", 14),
        ("1 + 1 + 9223372036854775807 - 5", "overflow", 13),
        ("-9223372036854775808 / -1", "overflow", 13),
        ("abs(-9223372036854775808)", "overflow", 13),
        ("sum([9223372036854775807, 1])", "overflow", 13),
        ("[1][0]", "bad-index", 13),
        ("[1][2]", "bad-index", 13),
        ("wild[5]", "bad-index", 13),
        ("pick(3..1)", "empty-list", 13),
        ("1 + max(3..1)", "empty-list", 17),
        ("nobody.legs", "none", 13),
        ("nobody.pace", "none", 13),
        ("visits(nobody)", "none", 13),
        ("pool(-1, 6)", "bad-dice", 13),
        ("pool(1, 0)", "bad-dice", 13),
    ],
)
def test_a_fault_has_its_line_and_column(fault, expression, code, column):
    found = fault(f"pass\nlet x = {expression}", WORLD)
    assert (found.code, found.line, found.column) == (code, 3, column)


def test_a_fault_gives_the_chain_of_calls(fault):
    found = fault(
        "play cave",
        """
        scene cave:
            * Go on.
                descend 0
        procedure descend(by: int):
            > {[share(by) for n in 1..2]}
        def share(by: int) = 6 / by
        """,
        ["Go on"],
    )
    chain = [line.split(",")[0].strip() for line in found.hint.splitlines()]
    assert chain == ["in share", "in descend", "in cave", "in s"]
    assert found.line == 9


def test_long_chains_are_not_deep(story_with):
    formulas = "".join(f"var v{n} = v{n + 1} + 1\n" for n in range(1200)) + "var v1200 = 0"
    game = story_with("pass", formulas).start()
    assert game.value("v0") == 1200
    assert game.value(" + ".join(["1"] * 2000)) == 2000


def test_dice_vectors(lines, story_with):
    assert lines('> x\nlet faces = pool(8, 6)\n> {join(faces, " ")}')[1] == "6 3 1 6 1 2 2 5"
    story = story_with('let faces = [d6 for n in 1..8]\n> {join(faces, " ")}')
    assert story.start(7).text == story.start(7 + 2**64).text == "3 1 6 4 3 2 3 2"


def test_scripted_dice_and_single_picks_draw_nothing(lines):
    body = "let all = [2d6, pick([9]), d6, pick(1..6)]\n> {all}"
    assert lines(body, dice=[1, 1]) == ["2, 9, 6 and 3"]


def test_shuffle_goes_from_the_last_place_down(lines):
    # Seed 0 draws place 4 of 4, then 2 of 3, then 1 of 2.
    assert lines("let deck = shuffle(1..4)\n> {deck}") == ["3, 1, 2 and 4"]


def test_a_table_rolls_its_die_then_picks_in_the_row(lines):
    body = "let found = [roll(wild), roll(wild)]\n> {found}"
    assert lines(body, WORLD, dice=[1, 2]) == ["hare and stoat"]
