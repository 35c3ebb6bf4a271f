"""A plain rename sends nobody back, and with a `renamed` line it loses nothing."""

import re

import pytest

from tests.released import archive
from tests.runtime.saves.test_fitting import told

STORY = """\
enum mood: calm, cross
kind beast is scene:
    var fed = 0
    var hp = 3:
        on change(wanted):
            * [once] Spare {self}.
            * Strike.
                self.hp = wanted
    on bite(force: int, how: mood) -> int:
        self.hp -= force
        > {stages("Ow.", "Again.", "Still.")} {how == cross}, {self.fed}.
        return force
beast hare "Hare" in wild 1:
    * [once] Feed {hare.hp}.
        hare.fed += 1
    * Go on.
beast wolf "Wolf" in wild 2
thing coin "Coin" copies 2
table wild: d2 of beast
var purse = coin
var temper = calm
var days = 0
ending home "Home"
def bonus = days + 1
procedure hunt(among: table of beast, paid: thing):
    let luck = d6
    for prey in every(among):
        play prey
        days += luck + prey.bite(bonus, temper)
    > {paid}, {visits(hare)}.
story tale "A Tale":
    while days < 300:
        hunt wild, purse[2]
    end home
"""
FIELDS = ["fed", "hp", "bite"]
NAMES = ["calm", "beast", "hare", "wolf", "coin", "wild", "purse", "days", "home", "bonus", "hunt"]
LOCALS = ["wanted", "force", "how", "among", "luck", "prey"]
# These have a value that nothing else vouches for, or only a name to be known by.
TOLD = ["fed", "hp", "purse", "days", "calm"]


def renamed(text, *names):
    return re.sub(rf"\b({'|'.join(names)})\b", r"\1_2", text)


def declaration(name, owner="beast"):
    owner = f"{owner}." * (name in FIELDS)
    return f"renamed {owner}{name} to {owner}{name}_2\n"


def positions(story):
    game = story.start(1)
    for _ in range(7):
        game.choose(0)
        yield game.fork()


def rest_of(game):
    texts = []
    while not game.over:
        texts += [option.label for option in game.options]
        game.choose(0)
        texts.append(game.text)
    return texts


@pytest.mark.parametrize("name", [*FIELDS, *NAMES, *LOCALS, "tale", "mood"])
def test_a_plain_rename_sends_nobody_back(load, refit, name):
    story, edited = load(STORY), load(renamed(STORY, name))
    for game in positions(story):
        restored = refit(game, edited)
        assert "goes back" not in restored.text
        if name in TOLD:
            assert f"{name}” is no longer in the story" in told(restored)[0]
        else:
            assert (told(restored), rest_of(restored)) == ([], rest_of(game))


@pytest.mark.parametrize("name", [*FIELDS, *NAMES, *LOCALS, "tale", "mood"])
def test_a_plain_rename_needs_no_notice_if_the_save_has_a_record(load, reopen, name):
    story, edited = load(STORY), load(renamed(STORY, name))
    for game in positions(story):
        restored = reopen(game, edited)
        assert (restored.notices, rest_of(restored)) == ([], rest_of(game))


@pytest.mark.parametrize(
    "names", [*([name] for name in FIELDS + NAMES), FIELDS + NAMES], ids=" ".join
)
def test_a_declared_rename_loses_nothing_though_the_story_is_edited_too(load, refit, names):
    text = (
        renamed(STORY, *names)
        .replace("    * ", "    * [if true] ")
        .replace("    let luck", "    pass\n    let luck")
    )
    owner = "beast_2" if "beast" in names else "beast"
    story, edited = load(STORY), load(text + "".join(declaration(n, owner) for n in names))
    for game in positions(story):
        restored = refit(game, edited)
        assert (told(restored), rest_of(restored)) == ([], rest_of(game))


def test_a_chain_of_renames_and_a_finished_game(load, refit):
    game = load(STORY).start(1)
    rest_of(game)
    text = STORY.replace("home", "den").replace('"Home"', '"Den"')
    restored = refit(game, load(f"{text}renamed home to house\nrenamed house to den"))
    assert (told(restored), restored.ending) == ([], "den")


def test_two_variables_renamed_to_one_are_not_merged_in_silence(refitted):
    restored = refitted("* A||var cash = 1", [], "* A||renamed cash to gold")
    assert told(restored) == ["“cash” is no longer in the story, and was dropped."]


def test_a_notice_spells_a_name_as_words_and_keeps_a_private_one_to_itself(refitted):
    restored = refitted(
        "* A||var spare_cash = 1|var _luck = 2",
        [],
        "* A||renamed spare_cash to gold|renamed _luck to gold",
    )
    assert sorted(told(restored)) == [
        "Something that the story kept track of has changed, and was dropped.",
        "“spare cash” is no longer in the story, and was dropped.",
    ]


def test_removing_one_of_two_twins_does_not_rename_it_to_the_other(refitted):
    twin = "|scene {}:| * [once] Search.|  gold += 1| * Go."
    restored = refitted(
        f"play a|* End|{twin.format('a')}{twin.format('b')}",
        [0],
        f"play b|* End|{twin.format('b')}",
    )
    assert restored.value("visits(b)") == 0
    assert "“a” is no longer in the story, and was dropped." in told(restored)


@pytest.mark.parametrize("name", ["regions", "live_day"])
def test_a_plain_rename_in_the_released_lyretta(tmp_path, name):
    """The release's saves have no fingerprints, so these are known by their outlines."""
    archive.unpack("0.1.0", tmp_path)
    for path in (tmp_path / "stories").rglob("*.wyld"):
        lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
        code = (line if line.lstrip()[:1] in ">!" else renamed(line, name) for line in lines)
        path.write_text("".join(code), encoding="utf-8")
    story = archive.load(tmp_path / "stories" / "lyretta")
    for path in (tmp_path / "saves" / "lyretta").iterdir():
        assert told(story.restore(path)) == [], path.name
