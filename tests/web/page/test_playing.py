"""What the page shows, and what a player can do with it."""

import random

import pytest

import wutherwyld
from wutherwyld.project.bundled import bundled_stories

GAMES = [name for name in bundled_stories() if name not in ("tabletop", "wutherwyld")]
SHOWN = """() => ({
    text: document.querySelector(".latest").textContent,
    labels: [...document.querySelectorAll(".option:not(.locked) .label")].map((e) => e.textContent),
    overflow: document.querySelector(".scroller").scrollWidth - innerWidth,
})"""
PLAYED = """
    window.played = [];
    Audio.prototype.play = async function () { played.push(this.src.slice(0, 14)); };
"""


@pytest.mark.parametrize("name", GAMES)
def test_a_bundled_game_plays_as_in_python_and_fits_a_phone(visit, publish, name):
    player, game = visit(publish(name) + "?seed=7"), wutherwyld.load(name).start(7)
    rng = random.Random(0)
    for _ in range(15):
        shown = player.page.evaluate(SHOWN)
        told = [e.text.strip() for e in game.events if e.kind not in ("question", "picture")]
        assert [text for text in told if text not in shown["text"]] == []
        assert shown["labels"] == [option.label for option in game.options]
        assert shown["overflow"] == 0
        if game.over:
            break
        game.choose(index := rng.randrange(len(game.options)))
        player.hurry(1, key=index + 1)


def test_the_title_page(visit, publish):
    player = visit(publish())
    assert player.text("h1, .author, .blurb") == "The Ferry A. Writer It is very wet."
    assert player.text(".blurb em") == "very"
    assert player.page.locator("img").evaluate("async (e) => (await e.decode(), e.width)") == 120


def test_an_option_has_its_odds_its_price_or_why_it_is_locked(player):
    assert player.text(".share") == "sunk 42% wet 42% dry 17%"
    assert player.text(".price") == "(needs ten gold) (pay 1 Gold)"
    player.button("Buy the ferry.").click(force=True)
    assert "The river is up." in player.latest
    assert player.set("Show the odds").text(".share") == ""


def test_dice_are_drawn_where_they_fell(visit, publish, write):
    story = write("""
        story s "S":
            > Before.
            let pair = openly(2d6)
            > The pair makes {pair}.
            let more = openly(d20 + 4dF)
            > Then {more}.
    """)
    page = visit(publish(story) + "?seed=3").page
    total = wutherwyld.load(story).start(3).events[2].text
    rolls = [row.get_attribute("aria-label") for row in page.locator(".dice").all()]
    pair = map(int, rolls[0].removeprefix("Rolled 2d6: ").removesuffix(".").split(", "))
    assert total == f"The pair makes {sum(pair)}."
    assert page.locator(".prose:has-text('Before.') + .rules .die").count() == 2
    assert page.locator(".prose:has-text('pair') + .rules .die").count() == 5
    assert "Rolled 4dF" in rolls[1]


def test_the_status_marks_what_changed(player):
    assert player.text(".status mark") == ""
    player.tap("Tip him.")
    assert player.text(".status mark") == "Gold 2"
    assert player.page.locator("mark b").get_attribute("data-by") == "↓1"
    assert player.tap("Wait.").text(".status mark") == "Crossings 1"


def test_a_status_of_two_lines_wraps_between_its_items(visit, publish, edited_ferry):
    more = "panel status:\n    | Day 1, late in the morning  Momentum 0  Trail 0/3  Truth 0/3"
    player = visit(publish(edited_ferry("panel status:", more))).tap("Begin")
    assert player.page.locator(".status .item").count() == 6
    assert player.page.locator(".status").evaluate("(e) => e.scrollWidth === e.clientWidth")


def test_undo_takes_back_a_choice_and_a_restart(player):
    assert player.button("Undo").is_disabled()
    assert player.tap("Wait.", "Wait.", "Undo").status == "Gold 3 Crossings 1"
    assert "number 2" not in player.text("main")
    assert player.restart().status == "Gold 3 Crossings 0"
    assert "number 1" in player.tap("Undo").latest


def test_typed_answers_and_notes_reach_the_journal(player):
    player.tap("Give your name.").write("x" * 50_000)
    assert "50,000 characters long" in player.text(".problem")
    assert "He writes down *Zoë* <b>." in player.write(" *Zoe\u0308*\t<b> ").latest
    player.tap("Journal").write("1. Ask about the bell")
    journal = player.tap("Journal").download("Download the journal")
    assert journal.startswith("# The Ferry\n\nA story by A. Writer. Seed ")
    assert journal.endswith(
        "**› Give your name.**\n\n*Who are you?*\n\n\\*Zoë\\* \\<b\\>\n\n"
        "He writes down \\*Zoë\\* \\<b\\>.\n\nNote: 1. Ask about the bell\n"
    )


def test_own_dice_are_typed_or_tapped_and_undo_replays_them(player):
    player.set("Roll my own dice").tap("Row.")
    assert player.text(".prompt") == "Roll 2 dice with 6 sides each."
    assert "from 1 to 6" in player.write("7 1").text(".problem")
    assert "You stay dry." in player.tap("Take one back", "Take one back", "6", "5", "Done").latest
    assert player.latest.count("Row.") == 1
    assert "You do not stay dry." in player.tap("Row.").write("1, 2").latest
    assert "You do not stay dry." in player.tap("Row.", "Undo").latest
    player.tap("Row.", "Roll for me").reload().tap("Continue", "Undo", "Undo")
    assert player.page.locator(".latest .dice").get_attribute("title") == "Rolled 2d6: 6, 5."


def test_a_stop_after_a_face_is_not_a_second_die(visit, publish, edited_ferry):
    player = visit(publish(edited_ferry("2d6", "2d10"))).tap("Begin").set("Roll my own dice")
    assert "Give 1 more face" in player.tap("Row.").write("1.").text(".problem")
    assert "You stay dry." in player.write("6. 9.").latest


def test_a_map_keeps_its_spacing_and_scrolls(player):
    drawing = player.tap("Panels").page.locator("dialog pre")
    assert drawing.inner_text().split("\n")[1].startswith(" @     ~")
    assert drawing.evaluate("(e) => e.scrollWidth > e.clientWidth && e.clientWidth < innerWidth")
    assert "You watched 0 crossings." in player.tap("Summary").text("dialog")
    player.tap("Close", "Help").page.get_by_text("Fares").click()
    assert "A crossing costs what he says." in player.text("dialog")


def test_an_ending_is_found_once(player):
    assert "1 OF 2 Home Again (new)" in player.tap("Go home.").text(".endings :is(h3, li)")
    assert "You watched 0 crossings." in player.text(".question")
    player.reload().tap("Begin", "Go home.")
    assert player.text(".endings li") == "Home Again"


def test_a_fault_shows_its_place_and_undo_works(player):
    player.tap("Wait.", "Count the fish.")
    assert "ferry/main.wyld:46:" in player.text(".fault")
    assert player.tap("Undo", "Wait.").status == "Gold 3 Crossings 2"


def test_a_fault_in_the_status_does_not_stop_play(visit, publish, edited_ferry):
    player = visit(publish(edited_ferry("Gold {gold} ", "{6 / crossings} "))).tap("Begin")
    assert "main.wyld:" in player.text(".status .fault")
    assert player.tap("Wait.").status == "6 Crossings 1"


def test_sound_waits_for_a_tap_and_can_be_muted(visit, publish, edited_ferry):
    story = edited_ferry("    play landing", '    sound "bell.wav", "Far off"\n    play landing')
    player = visit(publish(story) + "?seed=1", PLAYED)
    assert player.page.evaluate("played") == []
    assert player.tap("Tip him.").page.evaluate("played") == ["data:audio/wav"]
    assert player.page.get_by_alt_text("A flat boat").is_visible()
    assert len(player.set("Play sounds").tap("Tip him.").page.evaluate("played")) == 1


def test_the_view_rests_at_the_start_of_new_text_as_pictures_load(visit, publish, edited_ferry):
    story = edited_ferry("> The ferry crosses", "> " + "It rains. " * 400)
    (story / "main.wyld").write_text((story / "main.wyld").read_text().replace("cover:", "#"))
    player = visit(publish(story)).tap("Begin", "Tip him.", "Tip him.", "Wait.")
    page = player.reload().tap("Continue").page
    page.wait_for_function("() => [...document.images].every((picture) => picture.height)")
    page.evaluate("new Promise((done) => setTimeout(done, 50))")
    header, turn = (page.locator(part).bounding_box() for part in ("header", ".latest .turn"))
    assert header["y"] == 0
    assert 0 <= turn["y"] - header["height"] < 40


def test_a_long_game_keeps_few_turns_in_the_page_and_can_show_the_rest(player):
    assert player.hurry(60).page.locator(".turn").count() == 25
    player.tap("Show earlier text", "Show earlier text")
    assert player.page.locator(".turn").count() == 61
    assert player.text("main").startswith("The Ferry")


def test_hostile_text_stays_text(visit, publish, write):
    attack = "</script></title></style><!--<script>alert(1)</script><img src=x onerror=alert(1)>"
    write(f"h1::after {{ content: '{attack}' }} body {{ color: rgb(1, 2, 3) }}", "s/style.css")
    story = f"""
        story s "{attack}":
            author: "\\"{attack}"
            blurb: "\\"{attack}"
            > {attack}
            || {attack}
            * {attack}
                > {attack}
        panel status:
            | {attack}
    """
    player = visit(publish(write(story, "s/main.wyld").parent))
    assert player.page.title() == player.text("h1") == attack
    assert player.tap("Begin").latest.count(attack) == 3
    assert player.text(".label") == player.status == attack
    assert player.page.locator("script, img").count() == 0
    assert player.page.evaluate("getComputedStyle(document.body).color") == "rgb(1, 2, 3)"


def test_the_policy_forbids_a_request_for_a_file_beside_the_page(page, publish, write):
    write('<svg xmlns="http://www.w3.org/2000/svg"/>', "beside.svg")
    page.goto(publish())
    refused = """new Promise((done) => {
        addEventListener("securitypolicyviolation", (event) => done(event.violatedDirective));
        Object.assign(new Image(), { onload: () => done("loaded"), src: "beside.svg" });
    })"""
    assert page.evaluate(refused) == "img-src"


def test_the_sign_lies_across_whole_lines_and_pages_past_none(visit, publish, write):
    story = write("story s:\n    > " + "All work and no play. " * 200 + "\n    * Rest")
    page = visit(publish(story)).tap("Begin").settle().page
    sign, view, text = (
        page.locator(each).bounding_box() for each in (".below", ".scroller", ".latest p")
    )
    assert sign["x"] <= text["x"] < text["x"] + text["width"] <= sign["x"] + sign["width"]
    assert sign["y"] + sign["height"] == view["y"] + view["height"]
    page.locator(".below").click()
    assert 0 < page.locator(".scroller").evaluate("(e) => e.scrollTop") < sign["y"] - view["y"]


def test_a_maps_picture_stands_in_for_its_drawing_in_text(visit, publish, edited_ferry):
    ferry = edited_ferry("panel map:\n", 'panel map:\n    picture "boat.svg", "The crossing"\n')
    player = visit(publish(ferry)).tap("Begin", "Panels")
    assert player.sees('dialog img[alt="The crossing"]')
    assert "bank" not in player.text("dialog")
    player.page.get_by_text("The map as text").click()
    assert "bank" in player.text("dialog")
