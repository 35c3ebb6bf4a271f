"""What matters is on the screen, whatever the screen, the text size or the script."""

import pytest

from tests.web.page.conftest import FERRY
from tests.web.page.player import Player

pytestmark = pytest.mark.touch

LONG = "> " + "It rains. " * 150
SIZES = ["Small", "Medium", "Large", "Largest"]
AT_THE_TOP = """() => {
    const { left, top, width } = document.querySelector(".scroller").getBoundingClientRect();
    return document.elementFromPoint(left + width / 2, top + 16).closest(".turn > *").textContent;
}"""
CURLED = """(paragraphs) => paragraphs.map((paragraph) =>
    [...paragraph.childNodes].map((node) => node.dataset?.mark ?? node.textContent).join(""))"""
SIGN_IS_ON_THE_LEFT = """(element) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (!texts.nextNode().data.includes("-1"));
    const [node, range] = [texts.currentNode, new Range()];
    const [sign, digit] = [0, 1].map((n) => {
        range.setStart(node, node.data.indexOf("-1") + n);
        range.setEnd(node, node.data.indexOf("-1") + n + 1);
        return range.getBoundingClientRect().left;
    });
    return sign < digit;
}"""


@pytest.fixture
def told(visit, publish, write):
    """The page of a story with these lines, and then a question."""

    def told(*lines, after=""):
        body = "".join(f"    {line}\n\n" for line in (*lines, "* On."))
        return visit(publish(write(f'story s "S":\n{body}{after}')) + "?seed=1")

    return told


@pytest.mark.parametrize("screen", [(360, 740), (740, 360), (568, 320)])
def test_every_text_size_leaves_room_to_begin_to_read_and_to_choose(visit, publish, screen):
    player = visit(publish()).turn(*screen)
    for size in SIZES:
        assert player.reload().set(size).sees(".title-page .solid"), size
        player.page.locator(".title-page .solid").click()
        assert player.tap("Wait.").sees(".latest .prose"), size
        assert player.page.locator(".scroller").bounding_box()["height"] > 0.7 * screen[1]
        assert [player.sees(f"nav .{tool}") for tool in ("undo", "restart")] == [True, True]
        assert player.tap("Undo").sees(".prompt"), size
        assert player.sees(".remarks p"), size
        assert player.tap("Panels").sees("dialog pre"), size
        assert player.sees(".close"), size
        body = player.page.locator("dialog .body").evaluate(
            "(e) => e.scrollHeight - e.clientHeight"
        )
        assert body == 0, size


@pytest.mark.parametrize("scrolling", ["yes", "no"])
def test_in_another_sites_frame_the_text_scrolls_and_the_host_does_not(
    visit, publish, edited_ferry, framed, scrolling
):
    publish(edited_ferry("> The ferry crosses", LONG))
    host = visit(framed(scrolling)).page
    player = Player(host.frames[1]).tap("Begin").hurry(3).tap("Help", "Close", "Undo", "Redo")
    assert not player.sees(".option")
    host.mouse.move(170, 300)
    host.mouse.wheel(0, 5000)
    player.page.wait_for_function(
        "() => document.querySelector('.options').getBoundingClientRect().bottom < innerHeight"
    )
    assert player.sees(".options li:last-child")
    assert host.evaluate("scrollY") == 0
    assert player.page.evaluate("document.documentElement.scrollHeight - innerHeight") == 0


def test_undo_says_what_it_took_back_and_rests_at_the_question(visit, publish, edited_ferry):
    player = visit(publish(edited_ferry("> The ferry crosses", LONG))).tap("Begin", "Wait.", "Row.")
    assert player.touch("Undo").remarks == "Taken back: Row."
    assert player.sees(".prompt")
    assert player.text(".status mark") == ""
    assert player.tap("Dismiss").remarks == ""


def test_the_place_is_kept_through_a_new_text_size_and_a_turn_of_the_phone(told):
    player = told(*(f"> Paragraph {n}. {'It rains. ' * 20}" for n in range(20)))
    scroll = "(e) => { e.closest('.scroller').scrollTop = e.offsetTop + 20; }"
    player.settle().page.locator(".prose").nth(10).evaluate(scroll)
    player.settle()
    for change in (lambda: player.set("Largest"), lambda: player.turn(740, 360)):
        assert change().settle().page.evaluate(AT_THE_TOP).startswith("Paragraph 10.")


def test_the_status_keeps_up_with_the_text_while_dice_are_owed(visit, publish, edited_ferry):
    player = visit(publish(edited_ferry("    let total", "    gold -= 1\n    let total")))
    assert player.tap("Begin").set("Roll my own dice").tap("Row.").text(".status mark") == "Gold 2"


@pytest.mark.parametrize(
    ("style", "wanted", "shown", "is_offered"),
    [
        ("--paper: #fdf6e3", "dark", "light", False),
        ("--paper: oklch(0.2 0.05 250)", "light", "dark", False),
        ("--ink: #222", "dark", "light", False),
        ("--paper: light-dark(#fdf6e3, #002b36)", "dark", "dark", True),
    ],
)
def test_an_authors_colours_can_always_be_read(
    visit, publish, write, style, wanted, shown, is_offered
):
    write(f":root {{ {style} }}", "style.css")
    player = visit(publish(write('story s "S":\n    > Hello.')))
    player.page.emulate_media(color_scheme=wanted)
    accents = {"light": "rgb(151, 58, 34)", "dark": "rgb(229, 160, 112)"}
    background = "(e) => getComputedStyle(e).backgroundColor"
    assert player.settle().button("Begin").evaluate(background) == accents[shown]
    assert ("Colours" in player.tap("Settings").text("dialog")) == is_offered


@pytest.mark.parametrize("language", ["ar", "arz", "prs"])
def test_right_to_left(told, language):
    status = 'var luck "الحظ" = 0\npanel status:\n    | الحظ {luck}  الذهب 3'
    player = told(
        f'language: "{language}"', "> كان الحظ -1 في ذلك اليوم.", "luck -= 1", after=status
    )
    assert player.page.evaluate("document.dir") == "rtl"
    for part in (".prose", ".change", ".status"):
        assert player.page.locator(part).evaluate(SIGN_IS_ON_THE_LEFT)
    drop = "(e) => getComputedStyle(e, '::first-letter').initialLetter"
    assert player.page.locator(".prose").evaluate(drop) == "normal"
    tools, text = (player.turn(740, 360).page.locator(p).bounding_box() for p in ("nav", "main"))
    assert tools["x"] > text["x"]


@pytest.mark.parametrize(
    ("language", "printed"),
    [
        (
            "en",
            {
                "\"he is 'odd'\".": "“he is ‘odd’”.",
                "\"'Tis 'Moby' in the '90s,\" he said.": "“’Tis ‘Moby’ in the ’90s,” he said.",
                "Rock 'n' roll, 'cause it's so.": "Rock ’n’ roll, ’cause it’s so.",
                '"Wait—". The dogs\' 6" bowl.': "“Wait—”. The dogs’ 6” bowl.",
                '\'It runs on—"so"': "‘It runs on—“so”",
            },
        ),
        ("de", {"\"Er ist 'seltsam'\", geht's?": "„Er ist ‚seltsam‘“, geht’s?"}),
        ("fr-CA", {"\"C'est l'eau\", dit-il.": "«\u202fC’est l’eau\u202f», dit-il."}),
        ("ja", {"彼は\"'行け'だ\"と言った。": "彼は「『行け』だ」と言った。"}),
    ],
)
def test_quotation_marks_follow_the_language(told, language, printed):
    player = told(f'language: "{language}"', *(f"> {line}" for line in printed))
    assert player.page.locator(".prose").evaluate_all(CURLED) == list(printed.values())


def test_verse_in_lines_of_one_length_is_verse_and_a_grid_is_not(told):
    verse = ["| The river is wide", "| And I cannot swim", "| So I wait for him"]
    player = told(*verse, "> Then:", "| oak elm", "| ash yew", "| fir box")
    assert player.text(".verse p") == "The river is wide And I cannot swim So I wait for him"
    assert player.text("pre") == "oak elm\nash yew\nfir box"


def test_a_status_has_no_stray_bars_and_keeps_a_label_with_its_number(told):
    rows = ["a   b | Run 7, Hide 9, Fight 10, Talk 9, Swim 11, Climb 12, Sing 8", "c   d | Day 1"]
    player = told("> Hi.", after="panel status:\n" + "".join(f"    | {row}\n" for row in rows))
    assert "|" not in player.text(".status")
    assert player.text(".status pre") == "a   b\nc   d"
    pieces = (
        "(labels) => labels.map((e) => new Set([...e.getClientRects()].map((r) => r.bottom)).size)"
    )
    for width in range(200, 360, 20):
        assert player.turn(width, 740).page.locator(".item span").evaluate_all(pieces) == [1] * 8


def test_a_status_that_is_too_wide_wraps_beside_its_map_and_not_through_it(visit, publish):
    player = visit(publish("wenora") + "?seed=1").turn(740, 360)
    drawing, vitals = player.page.locator(".status pre").all_inner_texts()
    assert [name in drawing for name in ("Lander", "Caps", "Marit")] == [True, True, False]
    assert vitals.startswith("Marit")
    assert player.page.locator(".status").evaluate("(e) => e.scrollWidth === e.clientWidth")


def test_a_panels_name_in_a_note_is_a_link(told):
    player = told(
        "> No *map* here.", "! See *map* or *help*, *soon*.", after="panel map:\n    | The ford."
    )
    assert player.text(".link") == "map help"
    assert "The ford." in player.tap("map").text("dialog")


def test_help_finds_the_pages_own_words_and_shows_them_at_once(player):
    player.turn(740, 360).set("Largest").tap("Help")
    assert "press" not in player.page.locator("dialog").text_content()
    for typed, found in (("undo", "Undo"), ("odds", "Odds"), ("fare", "Fares")):
        player.page.get_by_role("searchbox").fill(typed)
        assert player.text("summary") == found
        assert player.sees("summary")
    player.page.get_by_role("searchbox").fill("map")
    assert "bank" in player.tap("Map").text("dialog")


def test_a_sound_that_cannot_play_does_not_stop_the_next(visit, publish, edited_ferry):
    story = edited_ferry('sound "bell', 'sound "cracked.wav", "A crack"\n            sound "bell')
    (story / "cracked.wav").write_bytes((FERRY / "bell.wav").read_bytes()[:16])
    listen = """{ const { play } = Audio.prototype; window.played = [];
        Audio.prototype.play = function () { played.push(this.src); return play.call(this); }; }"""
    page = visit(publish(story), listen).tap("Begin", "Tip him.").page
    page.wait_for_function("() => played.length === 2")
    assert page.evaluate("played[1].length > played[0].length")


def test_a_sign_shows_while_options_are_below_the_screen_and_leads_to_them(player):
    sign = player.turn(360, 480).page.locator(".below")
    assert not player.sees(".options li:last-child")
    sign.click()
    assert player.sees(".options li:last-child")
    assert sign.is_hidden()
