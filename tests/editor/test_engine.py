"""The engine, asked as the page asks it."""

import base64
import io
import itertools
import json
import re
import zipfile

import pytest

from tests.editor.conftest import FERRY
from wutherwyld import load
from wutherwyld.authoring.new import TEMPLATES, template_files
from wutherwyld.editor.engine import sharing
from wutherwyld.editor.engine.requests import Engine

TYPED = itertools.cycle(['The Wolf’s "Den" {1}', "if", "2d6", "d6", "crossing", "Été *", "森"])


class Refused(Exception):
    pass


class Page:
    def __init__(self, folder):
        self.folder, self.said = folder, []
        self.text = (folder / "main.wyld").read_text(encoding="utf-8")
        self.engine = Engine(str(folder), self.said.append)
        self.ask("edit", texts={"main.wyld": self.text}, reload=False)

    def ask(self, method, **params):
        self.engine.receive(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self.said[-1])
        if "error" in answer:
            assert answer["error"]["code"] == -32803, answer
            raise Refused(answer["error"]["message"])
        return answer["result"]

    def do(self, *action, memo=None, watches=None):
        self.answer = self.ask("play", memo=memo, action=action or None, watches=watches)
        self.view = self.answer["view"]
        return self

    def edit(self, old, new):
        assert old in self.text
        self.text = self.text.replace(old, new, 1)
        self.ask("edit", texts={"main.wyld": self.text}, reload=False)
        return self.do()

    def at(self, words):
        before = self.text[: self.text.index(words)].split("\n")
        return [len(before), len(before[-1].encode("utf-16-le")) // 2]

    @property
    def passages(self):
        return [passage for turn in self.view["turns"] for passage in turn["passages"]]

    @property
    def shown(self):
        return " ".join(passage["text"] for passage in self.passages)

    @property
    def labels(self):
        return [option["label"] for option in self.view["game"]["menu"]["options"]]


@pytest.fixture
def opened(write, monkeypatch):
    def opened(text=FERRY, **others):
        folder = write(text, "ferry/main.wyld").parent
        for name, other in others.items():
            write(other, f"ferry/{name}")
        monkeypatch.chdir(folder)
        return Page(folder).do()

    return opened


def test_an_edit_shows_at_the_same_place_with_the_same_dice(opened):
    page = opened().do("choose", 0)
    age = re.search(r"It is \d+ years", page.shown)[0]
    page.edit("He bites it.", "He weighs it.").edit("Pay.", "Pay him.")
    assert (
        f"Pay him. Coins -1, now 0 He weighs it. The Far Bank Reeds, and a heron. {age}"
        in page.shown
    )
    assert (page.folder / "main.wyld").read_text(encoding="utf-8") == FERRY


def test_a_broken_edit_leaves_the_last_good_game(opened):
    page = opened().do("choose", 0)
    before = page.shown
    page.edit("goto far_bank", "goto far_ban")
    assert (page.view["isStale"], page.shown) == (True, before)
    assert page.answer["problems"][0]["place"]["from"] == page.at("far_ban\n")
    with pytest.raises(Refused, match="Mend"):
        page.do("choose", 0)
    assert not page.edit("far_ban\n", "far_bank\n").view["isStale"]


def test_moves_wait_for_an_option_that_has_gone_and_for_a_fault_to_be_mended(opened):
    page = opened().do("choose", 0).edit("[pay 1 coins]", "[pay 2 coins]")
    assert "no longer on offer" in page.view["stop"]["message"]
    assert "heron" in page.edit("[pay 2 coins]", "[pay 1 coins]").shown
    page.do("rewind", 0).edit("> He bites it.", "while coins < 9:\n            coins = 0").do(
        "choose", 0
    )
    assert page.view["stop"]["code"] == "step-limit"
    assert "heron" in page.edit("coins = 0", "coins = 9").shown


def test_each_passage_and_option_knows_its_line(opened):
    page = opened(FERRY.replace("The ferryman", "🛶 The ferryman")).do("choose", 0)
    lines = {p["text"][:8]: p["place"]["from"][0] for p in page.passages if p.get("place")}
    wanted = {"🛶 The fe": "🛶", "Pay.": "Pay.", "He bites": "He bites", "The Far ": "scene far"}
    assert lines.items() >= {text: page.at(words)[0] for text, words in wanted.items()}.items()


def test_columns_are_in_the_pages_units(opened):
    page = opened(FERRY.replace("It is {age}", "🐦 {coins} {coinz}"))
    assert page.answer["problems"][0]["place"]["from"] == page.at("coinz")
    assert (
        page.ask("hover", file="main.wyld", at=page.at("coins} {"))["heading"] == "var coins: int"
    )


@pytest.mark.parametrize(("result", "text"), [("good", "is kind"), ("bad", "is not")])
def test_a_roll_can_be_given_its_result_and_is_taken_back_with_it(opened, result, text):
    page = opened().do("choose", 1, result)
    assert text in page.edit("holds out", "puts out").shown
    page.do("rewind", page.view["moves"] - 1)
    assert (page.view["moves"], page.view["game"]["forced"]) == (0, [])
    assert text in page.do("redo").shown


def test_a_hidden_option_says_why_until_a_value_is_set(opened):
    page = opened()
    [hidden] = page.view["game"]["hidden"]
    assert (hidden["why"], hidden["values"]) == ("[if coins > 5] does not hold", ["coins is 1"])
    page.do("set", "coins = 3").do("set", "coins = 6")
    assert (page.view["opening"]["assignments"], page.labels[1]) == (["coins = 6"], "Buy the boat.")
    with pytest.raises(Refused, match="coinz"):
        page.do("set", "coinz = 1")


def test_values_say_what_the_last_move_changed(opened):
    inside = opened().do("choose", 0, watches=["coins + 1", "nonsense"]).view["inside"]
    assert [(v["title"], v["was"], v["value"]) for v in inside["values"]] == [("Coins", "1", "0")]
    assert [(w["isSound"], w["value"][:7]) for w in inside["watches"]] == [
        (True, "1"),
        (False, "Nothing"),
    ]


def test_play_starts_at_a_scene_after_a_test_or_as_a_player_might_arrive(opened):
    page = opened().do("begin", {"at": "far_bank"}, watches=[])
    assert (page.labels, page.view["inside"]["values"][0]["value"]) == (["Walk on."], "1")
    arrival = page.ask("arrival", at="far_bank", seed=0)
    page.do("begin", {"arrival": arrival}).edit("a heron", "a stork").do(watches=[])
    assert ("a stork" in page.shown, page.view["inside"]["values"][0]["value"]) == (True, "0")
    page.do("begin", {"arrival": None, "test": "paying gets you over"}).do("choose", 0)
    assert re.search("Pay.*He bites.*stork.*Walk on.*Across", page.edit("Reeds", "Mud").shown)
    assert page.edit("coins == 0", "coins == 1").view["stop"]["code"] == "test-failed"


def test_a_test_with_fixtures_can_be_played(opened):
    test = "scene stub:\n    > Stub.\n    * Go.\n        > Gone.\n"
    test += 'test "t":\n    play stub\n    expect said("Stub")'
    page = opened(**{"tests/t.wyld": test}).do("begin", {"test": "t"}).do("choose", 0)
    assert page.shown == "Stub. Go. Gone."


def test_an_addition_starts_at_what_it_adds_and_its_used_files_can_be_read(opened):
    page = opened(template_files("addition", "x")["main.wyld"])
    assert page.view["opening"]["at"] == "scarecrows_wages"
    place = page.ask("define", file="main.wyld", at=page.at("supply"))
    assert place["file"].startswith("/wutherwyld/")
    assert "var supply" in page.ask("source", file=place["file"]).split("\n")[place["from"][0] - 1]
    with pytest.raises(Refused):
        page.ask("source", file="../../etc/passwd")


def test_a_new_engine_is_brought_to_the_same_place(opened):
    page = opened().do("begin", {"seed": str(2**64 - 1)}).do("choose", 0)
    assert Page(page.folder).do(memo=page.answer["memo"]).view == page.view


def test_a_kept_playthrough_passes_and_unreached_lines_are_found(opened):
    page = opened().do("choose", 1, "good")
    page.edit('test "paying', f'{page.ask("record")}\n\ntest "paying')
    found = page.ask("test", runs=5)
    assert [test["failure"] for test in found["tests"]] == [None, None]
    assert [each["quote"] for each in found["unreached"]] == ["* [if coins > 5] Buy the boat."]


def test_a_fault_in_random_games_comes_with_a_test(opened):
    page = opened().edit("> He bites it.", "> {1 / coins}")
    [fault] = page.ask("test", runs=10)["faults"]
    assert fault["failure"]["place"]["from"][0] == page.at("{1 /")[0]
    assert 'choose "Pay' in fault["test"]


def test_the_card_and_the_simulation(opened):
    page = opened()
    card = page.ask("card", at="", assignments=[], positions=1000)
    assert [row["risk"] for row in card["options"]] == ["Safe", "Loses the game: 97.2%"]
    assert card["options"][1]["place"]["from"][0] == page.at("Swim")[0]
    assert "Drowned" in page.ask("simulate", runs=20)


def test_a_save_opens_where_it_stood_and_another_storys_is_refused(opened, start):
    page = opened()
    game = load(page.folder).start(7)
    game.choose("Pay")
    assert game.events[-1].text in page.do("report", game.dumps(as_json=True)).shown
    other = start('story s "S":\n    * Go.').dumps(as_json=True)
    for text, told in ((other, "another story"), ("{", "damaged"), ("", "empty")):
        with pytest.raises(Refused, match=told):
            page.do("report", text)
    assert page.do().labels == ["Walk on."]


def test_publishing_takes_unsaved_text_and_gives_what_the_command_does(opened, cli):
    page = opened().edit("a heron", "a stork")
    html = page.ask("publish")["html"]
    (page.folder / "main.wyld").write_text(page.text, encoding="utf-8")
    cli("publish", page.folder)
    assert html.encode() == (page.folder / "ferry.html").read_bytes()


def test_a_rename_reaches_files_that_are_not_open(opened):
    page = opened(**{"more.wyld": "def rich = coins > 3"})
    texts = page.ask("rename", file="main.wyld", at=page.at("coins"), name="pence")
    assert texts["more.wyld"] == "def rich = pence > 3"
    assert "renamed coins to pence" in texts["main.wyld"]


@pytest.mark.parametrize("template", TEMPLATES)
def test_every_template_plays_and_every_snippet_fits_it(opened, template):
    files = template_files(template, "x")
    page = opened(files.pop("main.wyld") + "\nscene trial:\n    > Here.\n#HERE\n#END\n", **files)
    assert page.labels
    for snippet in page.ask("survey")["snippets"]:
        page.ask("edit", texts={"main.wyld": page.text}, reload=False)
        words = next(TYPED) if snippet["asks"] else ""
        parts = page.ask("snippet", title=snippet["title"], words=words).values()
        here, end = (re.sub(r"\$\{(.*?)\}", r"\1", part) for part in parts)
        text = page.text.replace("#HERE", re.sub("(?m)^", "    ", here)).replace("#END", end)
        page.ask("edit", texts={"main.wyld": text}, reload=False)
        assert not page.do().view["isStale"], (snippet["title"], page.answer["problems"])


@pytest.mark.parametrize(
    ("slip", "title"),
    [
        ("Hello there, you.\n    So it goes, he said.", "Add > to all 2"),
        ("> One.\nTwo, at the margin.\nThree, beside it.", "Add > to all 2"),
        ("if coins > 0\n        > Rich.", "Add the colon"),
        ("coins = coinz", "Write coins"),
        ("If true:\n        > Rich.", "Write if"),
        ("met_him = true", "Declare it"),
        ('called = "Bo"', "Declare it"),
    ],
)
def test_a_fix_leaves_no_mistake(opened, slip, title):
    page = opened().edit("let age", f"{slip}\n    let age")
    fix, lines = page.answer["problems"][0]["fix"], page.text.split("\n")
    for edit in fix["edits"]:
        (line, start), (_, end) = edit["place"]["from"], edit["place"]["to"]
        lines[line - 1] = lines[line - 1][:start] + edit["text"] + lines[line - 1][end:]
    assert (fix["title"], page.edit(page.text, "\n".join(lines)).view["isStale"]) == (title, False)


def test_a_snippet_leads_to_what_the_story_has_already(opened):
    page = opened()
    assert page.ask("snippet", title="Scene", words="the far bank") == {
        "here": "goto far_bank",
        "end": "",
    }
    assert "won" not in page.ask("snippet", title="Unhappy ending", words="Lost")["end"]


def test_the_dice_can_be_rolled_again_under_the_same_moves(opened):
    page = opened().do("force", "7").do("choose", 0)
    assert "It is 7 years" in page.shown
    ages = {re.search(r"It is \d+", page.do("reroll", str(seed)).shown)[0] for seed in range(4)}
    assert len(ages) > 2


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def unpacked(page, data):
    return page.ask("unpack", name="tale.zip", data=base64.b64encode(data).decode())


def test_a_zip_as_people_make_them(opened):
    files = {
        "Tale\\MAIN.WYLD": "> Café.\r\n".encode("utf-16"),
        "Tale/cafe\u0301.png": b"\x89PNG",
        "Tale/notes.docx": b"",
        "Tale/../../up.wyld": b"",
        "__MACOSX/Tale/._MAIN.WYLD": b"\0",
    }
    found = unpacked(opened(), zipped(files))
    assert [(f["name"], f.get("text"), f.get("lineEnd")) for f in found["files"]] == [
        ("MAIN.WYLD", "> Café.\n", "\r\n"),
        ("café.png", None, None),
    ]
    assert found["leftOut"] == ["../../up.wyld", "notes.docx"]


@pytest.mark.parametrize(
    ("data", "told"),
    [
        (zipped({"main.wyld": "> Hi."})[:-9], "damaged or cut short"),
        (zipped({"main.wyld": "> Hi." * 99}).replace(b"main.wyld", b"main.wyld\xff", 1), "damaged"),
        (zipped({"a.wyld": ""}), "no main.wyld"),
        (zipped({"a/main.wyld": "", "b/main.wyld": ""}), "more than one story"),
        (zipped({"main.wyld": b"\0\1"}), "main.wyld: This is not plain text"),
        (zipped({"main.wyld": b" " * 1_000_001}), "more than 1 MB"),
    ],
    ids=["cut", "damaged", "none", "two", "binary", "large"],
)
def test_a_bad_zip_is_refused(opened, monkeypatch, data, told):
    monkeypatch.setattr(sharing, "MOST_MEGABYTES", 1)
    with pytest.raises(Refused, match=told):
        unpacked(opened(), data)
