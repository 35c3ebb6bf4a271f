"""Whatever happens to a save, it opens as a sound game or is refused with the cause."""

import json
import os
import random
import tomllib
from contextlib import suppress
from pathlib import Path

import pytest
import tomli_w

import wutherwyld
from wutherwyld import PlayError, SaveError
from wutherwyld.diagnostics import limits
from wutherwyld.project.bundled import bundled_stories

FORMAT_1 = Path(__file__).parent / "format_1"
FORMAT_2 = Path(__file__).parent / "format_2"
FORMAT_3 = Path(__file__).parent / "format_3"
SAVE = (FORMAT_1 / "save.toml").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def story():
    return wutherwyld.load(FORMAT_1 / "story.wyld")


@pytest.fixture
def opened(story, tmp_path):
    def opened(data):
        path = tmp_path / "save.toml"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return story.restore(path)

    return opened


def rest_of(game):
    texts = [game.text]
    while not game.over:
        game.choose(0)
        texts.append(game.text)
    return texts


@pytest.mark.parametrize(
    "data",
    [
        SAVE.encode(),
        SAVE.replace("\n", "\r\n").encode("utf-8-sig"),
        SAVE.encode("utf-16"),
        SAVE.rstrip().encode(),
    ],
    ids=["as written", "by Notepad", "UTF-16", "no last newline"],
)
def test_format_1_opens_whole(opened, data):
    game = opened(data)
    assert (game.seed, game.value("visits(haggling)")) == (2**64 - 5, 1)
    assert rest_of(game) == [
        "Haggling\nCount the takings?",
        "Luck 42.\nHaggling\nCount the takings?",
        "Luck 7.\nHome\n@ the old well: coin, cross, none, 1 and 2 and 3, 46 and 11, 8, 3.\n"
        "The Fruit Stall\nThe fruit is gone.",
    ]
    assert game.ending == "home"


@pytest.mark.parametrize("name", ["save.toml", "save.json"])
def test_format_2_opens_whole(name):
    game = wutherwyld.load(FORMAT_2 / "story").restore(FORMAT_2 / name)
    assert (game.notices, game.events[0].file) == ([], str(FORMAT_2 / "story" / "gate.svg"))
    assert rest_of(game) == [
        "A gate\nHalt.\nWho goes there?",
        "The Yard",
        "The Hall\nIt is known.",
        "A gate\nHalt.\nWho goes there?",
        "Ash has 9007199254740995 grains.",
    ]


@pytest.mark.parametrize("name", ["save.toml", "save.json"])
@pytest.mark.parametrize("story", ["story.wyld", "reworded/story.wyld"])
def test_format_3_opens_whole_and_its_record_replays(story, name):
    game = wutherwyld.load(FORMAT_3 / story).restore(FORMAT_3 / name)
    assert game.notices == []
    assert rest_of(game)[-1] == "Zoë has 9 luck, and a lamp."


def test_format_3_opens_inside_an_anytime_block_with_its_counts_and_paragraphs(opens):
    story = wutherwyld.load(FORMAT_3 / "anytime/story.wyld")
    game = opens(story, (FORMAT_3 / "anytime/save.json").read_text(encoding="utf-8"))
    assert game.notices == []
    assert rest_of(game)[-1] == "1 thought, 1 meal: Rain.\nMore rain."


def test_format_1_is_saved_again_as_format_3_with_nothing_lost(opened):
    game = opened(SAVE)
    assert tomllib.loads(game.dumps())["format"] == 3
    assert rest_of(opened(game.dumps())) == rest_of(game)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_name_that_ends_in_json_gets_json(opened, tmp_path, encoding):
    game = opened(SAVE)
    game.save(tmp_path / "Fair.JSON")
    text = (tmp_path / "Fair.JSON").read_text(encoding="utf-8")
    assert json.loads(text) == tomllib.loads(game.dumps())
    assert opened(text.encode(encoding)) == game


@pytest.mark.parametrize("as_json", [False, True])
def test_a_game_too_large_to_open_again_is_not_saved(start, tmp_path, monkeypatch, as_json):
    game = start('var words = join(1..1000, "é")\nstory s:\n * On.')
    monkeypatch.setattr(limits, "FILE_BYTES", len(game.dumps(as_json=as_json)))
    with pytest.raises(SaveError, match="over 32 megabytes"):
        game.dumps(as_json=as_json)
    with pytest.raises(SaveError, match="over 32 megabytes"):
        game.save(tmp_path / "save.toml")
    assert not (tmp_path / "save.toml").exists()


@pytest.mark.parametrize("row", ["1..100000", "[long for _ in 1..9]"])
def test_a_small_game_that_stands_for_a_huge_save_is_refused_before_it_is_written(start, row):
    declared = (
        f'var long = join(1..20000, " ")\nvar row = {row}\nvar rows = [row for _ in 1..50000]'
    )
    game = start(f"{declared}\nstory s:\n * On.")
    with pytest.raises(SaveError, match="over 32 megabytes"):
        game.dumps()


def test_a_finished_game_is_saved_too(opened, story, tmp_path):
    game = opened(SAVE)
    rest_of(game)
    game.save(tmp_path / "done.toml")
    again = story.restore(tmp_path / "done.toml")
    assert (again.over, again.ending, again.text) == (True, "home", game.text)


def test_a_save_cut_anywhere_is_refused(opened):
    whole = SAVE.rstrip()
    ends = [n for n, character in enumerate(whole) if character == "\n"]
    for cut in [0, *ends, *range(len(whole) - 20, len(whole))]:
        with pytest.raises(SaveError):
            opened(whole[:cut])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (SAVE.replace("format = 1", "format = 4"), "newer"),
        (SAVE.replace("format = 1", 'format = "1"'), "`format` should be a number"),
        (SAVE.replace('dice = "', 'dice = "x', 1), "`state.dice`"),
        (SAVE.replace('at = "', 'at = "99.'), "not in its outline"),
        (SAVE.replace('play = "story.fair"', 'play = "story.gone"'), "Nothing that was in play"),
        (SAVE.partition("[end]")[0], "cut short"),
        ('[project]\nname = "x"', "not a save"),
        ('{"format": 2, "story": "sto', "cut short"),
        ('{"format": ' + "[" * 5000, "not a save"),
        ("x = " + "[" * 5000, "not a save"),
        ("x = " + "9" * 5000, "not a save"),
        (b"\x00\x01\x02", "not plain text"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else None,
)
def test_a_refusal_names_the_cause_and_leaves_the_file(opened, tmp_path, data, cause):
    with pytest.raises(SaveError, match=cause):
        opened(data)
    assert (tmp_path / "save.toml").read_bytes() in (data, str(data).encode())


@pytest.mark.parametrize("name", ["missing.toml", ".", "nul\0"])
def test_what_is_not_a_file(story, tmp_path, name):
    with pytest.raises(SaveError):
        story.restore(tmp_path / name)


def places_in(value):
    keys = value if isinstance(value, dict) else range(len(value))
    for key in keys:
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places_in(value[key])


def edited_by_hand(document, chance):
    """The document, with one value removed or replaced."""
    odd = [
        0,
        -1,
        2**70,
        True,
        1.5,
        "",
        "@none",
        "@story.cross",
        "@story.coin#1",
        [],
        [[]],
        {},
        [{}],
    ]
    places = list(places_in(document))
    table, key = chance.choice(places)
    donor, donors_key = chance.choice([p for p in places if isinstance(p[0][p[1]], str | int)])
    table[key] = chance.choice([chance.choice(odd), donor[donors_key], None])
    if table[key] is None:
        del table[key]
    return document


def test_a_hand_edited_save_never_raises_anything_else(opened):
    chance, opens = random.Random(1), 0
    for _ in range(250):
        document = edited_by_hand(tomllib.loads(SAVE), chance)
        with suppress(SaveError, PlayError):
            game = opened(tomli_w.dumps(document))
            assert game.value("temper") in ("calm", "cross")
            assert all(type(n) is int for row in game.value("ledger") for n in row)
            rest_of(game)
            opens += 1
    assert 25 < opens < 225


@pytest.mark.parametrize("failing", ["fsync", "replace"])
@pytest.mark.parametrize("error", [OSError(28, "No space left on device"), KeyboardInterrupt()])
def test_a_failed_write_leaves_the_last_save_whole(opened, tmp_path, monkeypatch, failing, error):
    game = opened(SAVE)
    game.choose(0)

    def fail(*_):
        raise error

    monkeypatch.setattr(os, failing, fail)
    with pytest.raises(SaveError if isinstance(error, OSError) else KeyboardInterrupt):
        game.save(tmp_path / "save.toml")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == [SAVE]


@pytest.mark.parametrize("name", ["no/such/folder.toml", "."])
def test_a_save_that_cannot_be_written(opened, tmp_path, name):
    with pytest.raises(SaveError, match="could not be written"):
        opened(SAVE).save(tmp_path / name)


@pytest.mark.parametrize("name", sorted(set(bundled_stories()) - {"wutherwyld", "tabletop"}))
def test_saving_at_every_question_changes_nothing(tmp_path, name):
    story, path = wutherwyld.load(name), tmp_path / "save.toml"
    for seed in range(2 if name == "lyretta" else 1):
        game, chance = story.start(seed), random.Random(seed)
        saved = game.fork()
        for _ in range(40):
            saved.save(path)
            saved = story.restore(path)
            assert (saved.events, saved.options, saved) == (game.events, game.options, game)
            if game.over:
                break
            choice = chance.randrange(len(game.options))
            game.choose(choice)
            saved.choose(choice)
        assert saved.ending == game.ending
