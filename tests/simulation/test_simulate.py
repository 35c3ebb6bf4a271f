"""`wutherwyld simulate`: its figures, and the ways that they are shown."""

import pickle
from html.parser import HTMLParser

import pytest

from wutherwyld.simulation import simulator
from wutherwyld.simulation.summary import interval

CROSSING = """
    var coins "Coins" = 0
    ending home "Home":
        won: true
    ending drowned "Drowned"
    ending crowned
    scene ford "The Ford":
        * Wade
            end drowned if d2 == 1 else home
    story crossing "The Crossing":
        * Take the bridge
            coins += 4
            end home
        * Take the ford
            play ford
"""


def by(rows, key):
    return {row[key]: row for row in rows}


def test_the_figures_agree_with_the_odds_and_with_each_other(simulate):
    figures = simulate(CROSSING, "--runs", 1000)
    assert (figures["runs"], figures["errors"]) == (1000, 0)
    low, high = figures["win_interval"]
    assert low < 0.75 < high < low + 0.06
    wins, losses = figures["wins"], 1000 - figures["wins"]
    assert figures["endings"] == {"home": wins, "drowned": losses}
    assert by(figures["ending_details"], "name")["crowned"]["games"] == 0

    bridge, ford = figures["first_choices"]
    assert bridge["win_rate"] == 1
    assert 0.45 < ford["win_rate"] < 0.55
    assert figures["length"]["games"] == [[1, bridge["games"]], [2, ford["games"]]]

    assert figures["losses"]["scenes"] == [
        {
            "name": "ford",
            "title": "The Ford",
            "games": losses,
            "share": 1,
            "endings": {"drowned": losses},
        }
    ]
    assert [row["label"] for row in figures["losses"]["options"]] == ["Wade"]
    scene = by(figures["scenes"], "name")["ford"]
    assert (scene["games"], scene["wins"], scene["lost_here"]) == (
        ford["games"],
        ford["wins"],
        losses,
    )
    option = by(figures["options"], "label")["Take the ford"]
    assert (option["offered"], option["taken"], option["place"]) == (
        1000,
        ford["games"],
        "story.wyld:13",
    )
    assert figures["numbers"][0]["final"] == {
        "mean": round(bridge["games"] / 250, 2),
        "least": 0,
        "most": 4,
    }


def test_numbers_and_lists_are_followed_over_time(simulate):
    story = """
        var miles "Miles" = 5
        var pack "Pack": list of int = []
        var hidden = 0
        story s:
            for day in 1..3:
                * Walk
                    miles -= 3
                    pack += day
    """
    numbers = simulate(story, "--runs", 2)["numbers"]
    courses = {number["title"]: [p["mean"] for p in number["course"]] for number in numbers}
    assert courses == {"Miles": [5, 2, -1], "Pack": [0, 1, 2]}


def test_options_are_told_apart_by_their_items(simulate):
    story = """
        kind gift
        gift salt "Sea salt"
        gift tar
        story s:
            * [for g in every(gift)] Take {g}, for {1 + 1} coins
    """
    figures = simulate(story)
    labels = [option["label"] for option in figures["first_choices"]]
    assert labels == ["Take Sea salt, for ... coins", "Take tar, for ... coins"]
    assert figures["endings"] == {"none": 200}


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ("* Go\n        n = 1 / n", "zero"),
        ("n = 1", "always"),
        ("while n == 0:\n        * Go", "endless"),
    ],
)
def test_faults_are_counted_and_fail_the_command(cli, write, simulate, body, code):
    story = f"var n = 0\nalways n == 0\nstory s:\n    {body}\n"
    figures = simulate(story, "--runs", 1)
    assert (figures["errors"], figures["win_rate"], figures["endings"]) == (1, 0, {})
    assert code in figures["faults"][0]["code"]
    path = write(story)
    result = cli("simulate", path, "--runs", 1, "--html", path.with_suffix(".html"))
    assert result.exit_code == 1
    assert "Errors stopped 1 game" in result.output


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_run_of_endless_games_is_cut_short(cli, write, jobs):
    result = cli("simulate", write("story s:\n    while true:\n        * Go\n"), "--jobs", jobs)
    assert "Stopped after 10 games" in result.output
    assert "Errors stopped 10 games" in result.output


def test_wilsons_interval():
    assert interval(0, 10) == [0, 0.2775]
    assert interval(50, 100) == [0.4038, 0.5962]


@pytest.mark.parametrize("player", ["random", "careful"])
def test_jobs_never_change_the_result(simulate, player):
    options = "--runs", 15, "--player", player
    assert simulate(CROSSING, *options, "--jobs", 2) == simulate(CROSSING, *options)


def test_what_is_kept_does_not_grow_with_the_runs(load):
    story = (
        'var n "N" = 0\nstory s:\n    n = d1000000\n    * [for x in [n]] [for t in ["{n}"]] {x} {t}'
    )
    index = load(story)
    few, many = (simulator.simulate(index, "random", 0, n, 1, lambda _: None) for n in (300, 3000))
    assert len(pickle.dumps(many)) < len(pickle.dumps(few)) + 50


def test_the_text_has_bars_and_what_stands_out(cli, write):
    output = cli("simulate", write(CROSSING), "--player", "careful", "--runs", 20).output
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert lines[1] == "Win rate 100.0% (95% confidence interval 83.9% to 100.0%)"
    assert "won home 20 100% ############" in lines
    assert lines[lines.index("Nearly always taken offered taken") + 1].endswith("bridge 20 20")
    assert lines[lines.index("Never taken offered taken") + 1].endswith("ford 20 0")
    assert max(map(len, output.splitlines())) <= 80


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.attributes, self.text = set(), set(), ""
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)
        self.attributes |= {name for name, _ in attributes}

    def handle_data(self, data):
        self.text += data


def test_the_page_stands_alone_and_story_text_stays_text(cli, write, tmp_path):
    markup, story = "</title><script src=x>&amp;", CROSSING
    for words in ("Coins", "Home", "The Ford", "The Crossing", "Wade"):
        story = story.replace(words, words + markup)
    cli("simulate", write(story), "--html", tmp_path / "page.html")
    page = Page((tmp_path / "page.html").read_text(encoding="utf-8"))
    assert {"svg", "polyline", "rect"} <= page.tags
    assert not {"script", "link", "img"} & page.tags
    assert not {"src", "href"} & page.attributes
    for words in ("Coins", "Home", "The Ford", "The Crossing", "Wade"):
        assert words + markup in page.text


@pytest.mark.parametrize(
    "options",
    [("--runs", 0), ("--jobs", 0), ("--html", "no/such/folder.html"), ("--html", "story.wyld")],
)
def test_a_bad_command_line_is_refused(cli, write, options):
    assert cli("simulate", write(CROSSING), *options).exit_code == 2


def test_a_library_cannot_be_simulated(cli, write):
    result = cli("simulate", write("def two = 2"))
    assert result.exit_code == 1
    assert "no story to play" in result.stderr
