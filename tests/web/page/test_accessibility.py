"""The page with a keyboard alone, with a screen reader, and under axe-core's WCAG 2.2 AA rules."""

from pathlib import Path

import pytest

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => {
    const runOnly = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"];
    const { violations } = await axe.run({ runOnly, resultTypes: ["violations"] });
    return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}"""
LISTEN = """() => {
    window.announced = [];
    new MutationObserver((changes) => {
        const added = changes.flatMap((change) => [...change.addedNodes]);
        announced.push(...added.map((node) => node.textContent));
    }).observe(document.querySelector("[role=log]"), { childList: true, subtree: true });
}"""


def press(player, *keys):
    for key in keys:
        player.page.keyboard.press(key)
        assert player.page.evaluate("document.activeElement !== document.body"), key
    return player


def focused(player):
    return player.page.evaluate("document.activeElement.textContent")


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1280)])
def test_axe_finds_nothing_on_any_screen(needs, visit, publish, scheme, width):
    needs(AXE.exists(), "axe-core: npm install --prefix tests")
    player = visit(publish())
    player.page.emulate_media(color_scheme=scheme)
    player.page.set_viewport_size({"width": width, "height": 1400})
    player.page.evaluate(AXE.read_text(encoding="utf-8"))
    for taps in (
        [],
        ["Begin", "Row.", "Tip him."],
        ["Panels" if width == 360 else "Map"],
        ["Close", "Journal"],
        ["Close", "Saves"],
        ["Close", "Help"],
        ["Close", "Settings"],
        ["Close", "Restart"],
        ["Close", "Count the fish."],
        ["Undo", "Give your name."],
        ["Answer", "Go home."],
    ):
        assert player.tap(*taps).page.evaluate(VIOLATIONS) == [], taps


def test_the_keyboard_alone_plays_and_never_loses_the_focus(visit, publish):
    player = press(visit(publish()), "Tab", "Enter", "Enter", "1", "Tab", "Space")
    assert player.status == "Gold 3 Crossings 3"
    assert "He writes down 1A." in press(player, "4", "1", "A", "Enter").latest
    assert focused(press(player, *["Tab"] * 8)) == "Undo"
    press(player, "Enter", "Tab", "Enter", "Tab", "Enter", "1")
    assert player.page.locator("dialog").is_visible()
    assert focused(press(player, "Escape")) == "Panels"
    assert "The End" in press(player, "6").text(".question")
    assert player.status == "Gold 3 Crossings 3"


def test_a_number_of_two_digits_picks_from_a_long_menu(visit, publish, write):
    story = (
        'story s "S":\n    while true:\n        * [for n in 1..12] Door {n}\n            > In {n}.'
    )
    player = visit(publish(write(story))).tap("Begin")
    assert "In 12." in press(player, "1", "2").latest
    assert "In 1." in press(player, "1", "Enter").latest
    assert "In 3." in press(player, "3", "Enter").latest
    assert "In 3." in press(player.set("Number keys pick options"), "4").latest


def test_new_text_is_announced_once(player):
    player.set("Roll my own dice").page.evaluate(LISTEN)
    player.tap("Wait.", "Row.").write("6 6")
    announced = " ".join(player.page.evaluate("announced"))
    assert [announced.count(text) for text in ("number 1", "Row.", "You stay dry")] == [1, 1, 1]


def test_the_largest_text_fits_the_narrowest_screen_and_is_remembered(player):
    size = "parseFloat(getComputedStyle(document.body).fontSize)"
    usual = player.page.evaluate(size)
    player.page.set_viewport_size({"width": 320, "height": 568})
    player.set("Largest").reload().tap("Begin", "Row.")
    assert player.page.evaluate(size) > 1.3 * usual
    assert player.page.evaluate("document.querySelector('.scroller').scrollWidth") == 320


def test_nothing_moves_for_a_player_who_asks_for_that(player):
    moving = "(document.querySelector('[data-key=\"2\"]').click(), document.getAnimations().length)"
    assert player.page.evaluate(moving) == 0
    player.page.emulate_media(reduced_motion="no-preference")
    assert player.page.evaluate(moving) > 0
