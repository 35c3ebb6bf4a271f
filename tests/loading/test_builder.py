"""Whatever is edited, the builder gives what a fresh build would, and mostly with far less work."""

import os
import random
import re
import shutil
from collections import Counter
from itertools import count
from pathlib import Path

import pytest

from wutherwyld import Error, StoryError, load
from wutherwyld.check.checker import check
from wutherwyld.check.lint import add_warnings
from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.loading.builder import Builder
from wutherwyld.loading.from_source import link_program
from wutherwyld.loading.with_tests import under_test
from wutherwyld.project.files import Home, locate, shown
from wutherwyld.runtime.inside import linked_of
from wutherwyld.syntax.declarations import parse_file

EDITS = 40
WORDS_END = r'(?<=[a-z])(?=\.?"|\.$)'
STATEMENTS = [
    "> More words.", "> You have {gold}.", '> It is {stages("new", "old")}.', "gold += 1",
    "health -= 1", "pass", "rest", "greet", "let spare = d6", "gold = 6 / (gold - 2)",
    "if gold > 2:\n    > Rich.", "* Wait.\n* [if health > 1] Run.\n    health -= 1",
    "* [once] Pray.\n    rest\n* Go on.", "* [as sing] Sing.", "faces = pool(2, 6)",
    "> {faces[1] if len(faces) > 0 else 0}", 'picture "key.svg", "A key."', "hall.seen += 1",
    '> {plural(gold, "ox", "oxen")}', "# A note.", "", "play cellar", "yard.lit_up = true",
    "> {picked(hall.light)} {title(gold)}", "? [routine] Well?\n* On.", "> {picked(snack)}",
]  # fmt: skip
MISTAKES = [
    "glod += 1", "if gold +", "gold = true", "Just prose.", "rest:", "> {gold", "* [iff x] No.",
    "let x = (1,", "  pass", "warm_up", "> {rich}", 'picture "lost.svg", "Lost."', "return 3",
    '> {plural(gold, "a")}', "let gold gold", "gold = “1”",
]  # fmt: skip
DECLARATIONS = [
    "var spareN = 1", "scene extraN:\n    > Extra.", "def dN = gold + N", "var zeroN = 1 / 0",
    "procedure pN:\n    * Yes.", 'test "tN":\n    expect gold > N', "enum eN: aN, bN",
]  # fmt: skip


class Author:
    """Edits a copy of `edited/`, in an editor or on the disk."""

    def __init__(self, folder, seed=0):
        shutil.copytree(Path(__file__).with_name("edited"), folder, dirs_exist_ok=True)
        self.folder, self.random, self.clock = folder.resolve(), random.Random(seed), count(1)
        self.home, self.texts = Home(self.folder / "tale"), {}
        self.builder = Builder(self.home)

    def draft(self):
        return self.builder.draft(self.texts)

    def now(self):
        files = sorted(self.folder.rglob("*.wyld"))
        return {f: self.texts.get(f, f.read_text(encoding="utf-8")) for f in files}

    def put(self, file, text, *, save=False):
        self.texts[file] = text
        if save or not file.exists():
            file.write_text(self.texts.pop(file), encoding="utf-8")
            os.utime(file, (next(self.clock),) * 2)  # the disk's own clock may be coarse
            self.builder.reload()

    def replace(self, name, old, new):
        text = self.now()[file := self.folder / name]
        assert old in text
        self.put(file, text.replace(old, new, 1))

    def go_back(self, texts):
        for file, text in self.now().items():
            if file not in texts:
                file.unlink()
                self.texts.pop(file, None)
                self.builder.reload()
            elif text != texts[file]:
                self.put(file, texts[file])

    def edit(self):
        pick = self.random.choice
        file, text = pick([*self.now().items()])
        lines = text.split("\n")
        inside = [n for n, line in enumerate(lines) if re.match(r" +(?!var|def|on |\w+:)\S", line)]
        sort = pick(["add"] * 6 + ["reword"] * 6 + ["remove", "mistake", "mistake", "key", "top"])
        if sort == "top" or not inside:
            declared = pick(DECLARATIONS).replace("N", str(next(self.clock)))
            margin = [n for n, line in enumerate(lines) if line[:1].isalpha()]
            lines.insert(pick([*margin, len(lines)]), pick([declared, declared, "\n# Room.\n"]))
            if self.random.random() < 0.2:
                file, lines = file.with_name(f"new{next(self.clock)}.wyld"), [declared]
        elif sort == "remove":
            del lines[pick(inside)]
        elif sort == "reword":
            n = pick([n for n, line in enumerate(lines) if re.search(WORDS_END, line)] or inside)
            lines[n] = re.sub(WORDS_END, " too", lines[n], count=1)
        elif sort == "key":
            n = self.random.randrange(len(lines))
            at = self.random.randint(0, len(lines[n]))
            lines[n] = lines[n][:at] + pick(["", *' :"([\n#x']) + lines[n][at + pick([0, 1]) :]
        else:
            indent = re.match(" *", lines[n := pick(inside)])[0]
            added = pick(MISTAKES if sort == "mistake" else STATEMENTS)
            lines[n:n] = [indent + line for line in added.split("\n")]
        self.put(file, "\n".join(lines), save=self.random.random() < 0.2)

    def fresh(self):
        """Built with none of the builder's parts."""
        now = self.now()
        return check(self.home, read=lambda p, t: parse_file(Source(shown(p), now[p]), tests=t))


def told(diagnostics):
    return [(str(each), span_of(each).text) for each in diagnostics]


def learnt(program):
    """Every entry of every table, and every declaration, with its place."""

    def place(value):
        span = value if isinstance(value, SourceRange) else getattr(value, "span", None)
        return span and f"{type(value).__name__} {span} {span.end} {hash(span.source.text)}"

    tables = {name: t for name, t in vars(program).items() if isinstance(t, dict | set | list)}
    return {
        name: Counter((place(key), isinstance(t, dict) and place(t[key])) for key in t)
        for name, t in tables.items()
    } | {"files": [[*map(place, p.declarations())] for p in program.packages]}


def played(story):
    """Two games: all that they show, their odds and saves, and where they go wrong."""
    seen = []
    for seed in (1, 2):
        choices = random.Random(seed)
        try:
            game = story.start(seed)
            for _ in range(6):
                seen += game.text, game.dumps(), game.panel("status"), game.value("gold + 1")
                if game.over:
                    break
                n = choices.randrange(len(game.options))
                seen += [(o.label, o.price) for o in game.options], str(game.odds(n))
                game.choose(n)
        except Error as error:
            seen.append(str(error))
    return seen


def compiled(linked):
    story = linked.compiled
    bodies = [linked.bodies[routine] for routine in linked.routines]
    return story | {
        "bodies": [(body.compiled, [str(line.span) for line in body.lines]) for body in bodies],
        "fingerprints": dict(story["fingerprints"]),
        "start": repr(linked.start),
    }


def built(under_test):
    try:
        return under_test()
    except StoryError as error:
        return told(error.diagnostics)


def assert_as_if_fresh(author, *, thoroughly=True):
    """Gives the builder's game and a fresh one, if there are any."""
    draft, fresh = author.draft(), author.fresh()
    assert told(draft.errors) == told(fresh.errors)
    assert learnt(draft.program) == learnt(fresh)
    if thoroughly:
        linted = add_warnings(author.fresh(), run=link_program)
        assert told(draft.diagnostics) == told(linted.diagnostics)
    ours, theirs = built(draft.under_test), built(lambda: under_test(fresh))
    if isinstance(theirs, list):
        assert ours == theirs
        return None
    if thoroughly:
        assert played(ours.game) == played(theirs.game)
        assert described(ours) == described(theirs)
    return ours.game, theirs.game


def described(tested):
    stories = dict.fromkeys([linked_of(tested.game), *(test.story for test in tested.tests)])
    return [*map(compiled, stories)], [(t.title, str(t.routine.span)) for t in tested.tests]


@pytest.mark.parametrize("seed", range(int(os.environ.get("EDIT_RUNS", "4"))))
def test_any_run_of_edits_gives_what_a_fresh_build_does(tmp_path, seed):
    author, tally, unplayed, things = Author(tmp_path, seed), Counter(), [], None
    if seed % 2:  # with no fixtures, the game and its tests are one program
        author.put(author.home.path / "tests/walks.wyld", 'test "a walk":\n    gold = 5\n')
    draft, sound = author.draft(), author.now()
    for _ in range(EDITS):
        if draft.errors and author.random.random() < 0.7:
            author.go_back(sound)
        else:
            for _ in range(author.random.choice([1, 1, 1, 2])):
                author.edit()
        before, draft = draft.program, author.draft()
        tally["checked in place"] += draft.program is before
        # A game that is left unplayed has most of its routines still to compile.
        thoroughly = author.random.random() < 0.6
        if games := assert_as_if_fresh(author, thoroughly=thoroughly):
            sound, tally["sound"] = author.now(), tally["sound"] + 1
            tally["linked in place"] += things is (things := linked_of(games[0]).things)
            unplayed += [games] * (not thoroughly)
        elif not draft.errors:
            author.go_back(sound)
    for old, fresh in unplayed[::3]:
        assert played(old) == played(fresh)
    assert tally["checked in place"] > EDITS / 2
    assert tally["linked in place"] > tally["sound"] / 4


@pytest.mark.parametrize(
    ("file", "old", "new", "keeps"),
    [
        ("tale/rooms.wyld", "The hall smells", "The\n    > hall reeks", "things"),
        ("tale/rooms.wyld", "    * Try the", "    * Nap.\n        rest\n    * Try the", "things"),
        ("tale/rooms.wyld", "    * [as light]", "    * Sit.\n    * [as light]", "things"),
        ("tale/rooms.wyld", "\nroom yard", "\n\n# More.\nroom yard", "things"),
        ("tale/tests/walks.wyld", "expect rich", "expect not rich", "program"),
        ("rules/main.wyld", "> Hello.", "> Hello, {gold}.", "things"),
        ("rules/main.wyld", "> Hello.", "* Wait here.", "program"),  # its callers now wait too
        ("rules/main.wyld", "        pass", "        > Out.", "program"),
        ("rules/main.wyld", "    if best", "    gold += rolled[1]\n    if best", "program"),
        ("tale/rooms.wyld", "    greet\n", "    gold = best(pool(2, 6))\n", "program"),
        ("tale/rooms.wyld", "        self.lit = true", "        pass", "program"),
        ("tale/rooms.wyld", "map.svg", "key.svg", "program"),
        ("tale/rooms.wyld", "    greet\n", "    > {rich}\n", "program"),  # only a test may
        ("tale/rooms.wyld", "* Look.", "* [as look] Look.", "nothing"),
        ("tale/rooms.wyld", '"wax"', '"{gold} candles"', "nothing"),
        ("tale/rooms.wyld", '"wax"', '"tallow"', "things"),
        ("tale/rooms.wyld", '"The Hall"', '"The *Great* Hall"', "things"),
        ("tale/main.wyld", '"A Tale"', '"A Long Tale"', "program"),
        ("tale/rooms.wyld", "lit = false", "lit = 0", "nothing"),
        ("tale/main.wyld", '"en"', '"pl"', "nothing"),
        ("rules/main.wyld", '"Well met."', '"Hail."', "program"),  # a default
        ("rules/main.wyld", '"Onward."', '"Back."', "program"),  # behind a declared value
        (
            "tale/rooms.wyld",
            "scene cellar:",
            "procedure goto(s: scene):\n    pass\nscene cellar:",
            "nothing",
        ),
    ],
)
def test_an_edit_keeps_all_that_it_cannot_affect(tmp_path, file, old, new, keeps):
    author = Author(tmp_path)
    before = author.draft()
    played(story := before.story())
    author.replace(file, old, new)
    games = assert_as_if_fresh(author)
    assert (author.draft().program is before.program) == (keeps != "nothing")
    assert bool(games and linked_of(games[0]).things is linked_of(story).things) == (
        keeps == "things"
    )


def test_a_procedure_that_gains_or_loses_its_dice_is_a_roll_or_not(write):
    text = "enum luck: bad\nprocedure p -> luck:\n  * Go.\n  let n = @\n  return bad\n"
    text += "story s:\n  p\nanytime:\n  * Eat.\n"
    builder = Builder(locate(path := write(text)))
    for value, offered in ("6", 2), ("d6", 1), ("6", 2):
        story = builder.draft({path: text.replace("@", value)}).story()
        assert len(story.start(0).options) == offered


def test_a_game_goes_on_while_its_story_is_broken(tmp_path):
    author = Author(tmp_path)
    story = author.draft().story()
    author.replace("tale/rooms.wyld", "    greet\n", "    > More.\n    gret\n")
    with pytest.raises(StoryError, match=r"rooms.wyld:6:5: error\[unknown-name\]"):
        author.draft().story()
    author.texts.clear()
    assert played(story) == played(under_test(author.fresh()).game)


def test_what_is_typed_at_a_game_is_no_part_of_the_program(tmp_path):
    author = Author(tmp_path)
    author.put(author.home.path / "tests/walks.wyld", "")
    game = author.draft().story().start(1)
    assert game.value("[gold for n in 1..2]") == [2, 2]
    with pytest.raises(StoryError):
        game.value("gold + glod")
    assert learnt(author.draft().program) == learnt(author.fresh())


def test_it_is_the_same_draft_until_something_changes(tmp_path):
    author = Author(tmp_path)
    draft = author.draft()
    author.builder.reload()
    author.texts[tmp_path / "another.wyld"] = "Not this story's."
    assert author.draft() is draft


@pytest.mark.parametrize("name", ["tale/map.svg", "tale/rooms.wyld", "rules/main.wyld"])
def test_a_file_may_go_and_come_back(tmp_path, name):
    author, file = Author(tmp_path), tmp_path / name
    for was, now in [(file, tmp_path / "away"), (tmp_path / "away", file)] * 2:
        author.draft()
        was.rename(now)
        author.builder.reload()
        assert bool(assert_as_if_fresh(author)) == file.exists()


def test_a_story_is_built_in_the_language_asked_for(tmp_path):
    main, po = tmp_path / "main.wyld", tmp_path / "translations/fr.po"
    main.write_text('story s "S":\n    > Hello.\n    * Go.\n', encoding="utf-8")
    po.parent.mkdir()
    builder = Builder(locate(main), tests=False, language="fr")
    for french in ("Bonjour.", "Salut."):
        po.write_text(f'msgctxt "s"\nmsgid "Hello."\nmsgstr "{french}"\n', encoding="utf-8")
        builder.reload()
        game = builder.draft({}).story().start(1)
        assert game.text.endswith(french)
        assert game.dumps() == load(main, language="fr").start(1).dumps()
