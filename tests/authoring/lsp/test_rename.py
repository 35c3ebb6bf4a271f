"""Each case is a story with the cursor at §, and `OLD` wherever the name must change."""

import re
from textwrap import dedent

import pytest

import wutherwyld
from wutherwyld.authoring.lsp.edits import Refusal
from wutherwyld.authoring.lsp.rename import rename
from wutherwyld.authoring.lsp.workspace import Workspace

RULES = """
kind item:
    var weight = 1
var supply = 3
procedure rest(hours = 1):
    supply -= hours
"""


@pytest.fixture
def renamed(write):
    """Rename with every file open, and give each file's new text."""
    write(RULES, "rules.wyld")

    def renamed(files, new):
        workspace, texts = Workspace(), {}
        for name, text in files.items():
            text = dedent(text).lstrip("\n")
            path = write(text.replace("§", ""), name)
            texts[path] = text.replace("§", "")
            workspace.edit(path, texts[path])
            if "§" in text:
                cursor = path, text.index("§")
        edits = rename(workspace, workspace.document(cursor[0]), cursor[1], new)
        results = []
        for path, text in texts.items():
            own = (edit for edit in edits if path.samefile(edit.span.source.path))
            for (_, start, end), words in sorted(own, key=lambda edit: -edit.span.start):
                text = text[:start] + words + text[end:]
            results.append(text)
        return results

    return renamed


@pytest.fixture
def becomes(renamed):
    def becomes(story, added, old="cloak", new="cape"):
        (result,) = renamed({"story.wyld": story.replace("OLD", old)}, new)
        expected = dedent(story).lstrip("\n").replace("§", "").replace("OLD", new)
        assert result == expected + (f"\n{added}\n" if added else "")

    return becomes


CASES = {
    "a variable": (
        """
        var §OLD = 1  # the cloak
        story s "A {OLD} cloak":
            > The cloak, {OLD}, {vary("cloak", "{OLD}")}.
            || {cloak}
            * [needs OLD > 0, "a cloak"] [pay 1 OLD] cloak
                let cloak = OLD
                > {cloak} {[cloak for cloak in 1..2]}
        test "cloak":
            expect OLD == 1
        """,
        "renamed cloak to cape",
    ),
    "a thing": (
        """
        table t: d2 of scene
        scene OLD in t 1..2
        story s:
            goto §OLD
        """,
        "renamed cloak to cape",
    ),
    "a table": ("table OLD: d2 of scene\nscene a in §OLD 1..2\n", "renamed cloak to cape"),
    "an enum member": (
        "enum wear: hat, OLD\nstory s:\n    match hat:\n        hat, §OLD:\n            pass\n",
        "renamed cloak to cape",
    ),
    "a field, in every thing of its kind": (
        """
        kind beast:
            var OLD = 0
        beast hare:
            §OLD: 2
        thing other:
            var cloak = 1
        def total = hare.OLD + other.cloak
        """,
        "renamed beast.cloak to beast.cape",
    ),
    "a part": (
        """
        kind beast:
            on §OLD:
                * Wait
        beast hare:
            on OLD:
                pass
        story s:
            hare.OLD
        """,
        "renamed beast.cloak to beast.cape",
    ),
    "a kind that a save can be inside": (
        "kind §OLD is scene:\n    * Wait\nOLD a\nvar x: list of OLD = every(OLD)\n",
        "renamed cloak to cape",
    ),
    "a parameter, and the arguments that name it": (
        "var cloak = 1\nprocedure p(§OLD = 1):\n    > {OLD}\nstory s:\n    p OLD = cloak\n",
        "",
    ),
    "a local": ("story s:\n    for OLD in 1..2:\n        > {§OLD}\n", ""),
    "an option": (
        "story s:\n    var cape = 1\n    * [as OLD] Go {picked(§OLD)} {picked(s.OLD)}\n",
        "renamed s.cloak to s.cape",
    ),
    "an option of a procedure": (
        "procedure p:\n    * [as §OLD] Go.\ndef cloak = picked(p.OLD)\n",
        "renamed p.cloak to p.cape",
    ),
    "an option at any time": (
        "anytime:\n    * [as §OLD] Go.\ndef cape = picked(OLD)\n",
        "renamed cloak to cape",
    ),
    "a procedure that has an option": (
        "procedure §OLD:\n    * [as go] Go.\ndef gone = picked(OLD.go)\n",
        "renamed cloak to cape",
    ),
    "a formula": ("def OLD = 1\nstory s:\n    > {§OLD}\n", ""),
    "a formula that counts its showings": (
        'def §OLD = vary("a", "b")\n',
        "renamed cloak to cape",
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_case(becomes, case):
    becomes(*CASES[case])


def test_across_files_and_into_an_open_story_that_uses_this_one(renamed):
    files = {
        "game/main.wyld": "story s:\n    play §hall\n",
        "game/hall.wyld": "scene hall",
        "game/tests/t.wyld": 'test "t":\n    play hall\n',
        "addon.wyld": 'use "game"\namend hall:\n    > A hall.\n',
    }
    assert renamed(files, "porch") == [
        "story s:\n    play porch\n",
        "scene porch\n\nrenamed hall to porch\n",
        'test "t":\n    play porch\n',
        'use "game"\namend porch:\n    > A hall.\n',
    ]


def test_a_fixture_of_the_tests_gets_no_renamed_line(renamed):
    files = {"game/main.wyld": "story s\n", "game/tests/t.wyld": "scene §dummy\n"}
    assert renamed(files, "stub")[1] == "scene stub\n"


@pytest.mark.parametrize(
    ("new", "lines"),
    [
        ("mantle", "renamed cloak to mantle\nrenamed cape to mantle\n"),
        ("cloak", "renamed cape to cloak\n"),
        ("cape", "renamed cloak to cape\n"),
    ],
)
def test_renaming_again_or_back(renamed, new, lines):
    story = "var §cape = 1\n\nrenamed cloak to cape\n"
    assert renamed({"story.wyld": story}, new) == [f"var {new} = 1\n\n{lines}"]


def test_a_name_is_found_however_its_accents_are_written(renamed):
    story = "def §café = 1\ndef b = cafe\u0301\n"
    assert renamed({"story.wyld": story}, "the\u0301") == ["def thé = 1\ndef b = thé\n"]


@pytest.mark.parametrize(
    ("story", "new", "why"),
    [
        ("var §a = 1\nvar b = 2", "b", "already a variable `b`, on line 3"),
        ("var §a = 1", "supply", "already a variable `supply`, in `rules`"),
        ("item rope:\n    var §a = 1", "weight", "already a variable `weight`"),
        ("kind k:\n    var §a = 1\nk t:\n    var b = 2", "b", "would clash"),
        ("var §a = 1\nstory s:\n    let b = 2\n    > {a} {b}", "b", "mean something else"),
        ("var a = 1\nstory s:\n    let §b = 2\n    > {a} {b}", "a", "mean something else"),
        ("var §a = 1\ndef n = len([1])", "len", "would clash"),
        ("procedure §p(n = 1):\n    pass\nstory s:\n    p 2", "play", "would clash"),
        ("var §a = 1\nvar c = 1\nrenamed b to c", "b", "would clash"),
        ("var §a = 1", "while", "part of the language"),
        ("var §a = 1", "d6", "part of the language"),
        ("var §a = 1", "two words", "letters, digits and underscores"),
        ("story s:\n    §supply += 1", "food", "belongs to `rules`"),
        ("story s:\n    rest §hours = 2", "time", "belongs to `rules`"),
        ("item rope:\n    §weight: 2", "mass", "belongs to `rules`"),
        ("amend var §supply = 5", "food", "belongs to `rules`"),
        ("story s:\n    > {§self}", "me", "part of the language"),
        ("amend procedure rest(hours = 1):\n    §original", "x", "part of the language"),
        ("§scene a", "room", "part of the language"),
        ("var cloak = 1\nstory s:\n    > A §cloak.", "cape", "no name here"),
        ("var §a = 1\nstory s:\n    a +== 1", "b", "Mend this first"),
    ],
)
def test_refusals(renamed, story, new, why):
    with pytest.raises(Refusal, match=why):
        renamed({"story.wyld": f'use "rules.wyld"\n{story}\n'}, new)


SAVED = """\
enum mood: calm, cross
kind beast is scene:
    var fed = 0
    def hungry = self.fed < 3
    on greet(times: int):
        * [once] [if self.hungry and rich] Feed {self} {times}
            self.fed += times
        * Go
table wood: d2 of beast
beast hare in wood 1..2:
    let now: mood = temper
    for which in every(beast):
        which.greet times = meals
var temper = cross
def meals = 2
def rich = temper != calm
def next = first(every(wood))
procedure wander(days = meals):
    for day in 1..days:
        play next
story tale:
    while rich:
        wander meals + len(every(mood))
"""


@pytest.mark.parametrize(
    "name",
    [
        "mood",
        "cross",
        "beast",
        "fed",
        "hungry",
        "greet",
        "times",
        "wood",
        "hare",
        "now",
        "which",
        "temper",
        "meals",
        "rich",
        "next",
        "wander",
        "days",
        "day",
        "tale",
    ],
)
def test_a_save_opens_as_it_was_after_any_rename(renamed, write, name):
    path = write(SAVED)
    game = wutherwyld.load(path).start(1)
    game.choose("Feed")
    save = game.dumps()
    (text,) = renamed({path.name: re.sub(rf"\b(?={name}\b)", "§", SAVED, count=1)}, "other")
    story = wutherwyld.load(write(text))
    replay, restored = story.start(1), story.loads(save)
    replay.choose("Feed")
    assert not restored.notices
    assert restored == replay
