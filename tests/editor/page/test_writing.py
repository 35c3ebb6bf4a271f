import re

import pytest

from tests.authoring.test_manual import DOCS
from tests.editor.conftest import FERRY
from tests.web.page.test_accessibility import AXE, VIOLATIONS

TYPED = """\
story coat:
    > A man is cold.
    >
    > "Well?" he says.
    * Give it.
        > He nods.
        gave_the_coat = true
    * Keep it.
        if gave_the_coat:
            > Odd.
        else:
            goto hearth
scene hearth "Home":
    > Warm.
"""
FOCUSED = """() => {
    const active = document.activeElement.contentDocument?.activeElement ?? document.activeElement;
    return active.ariaLabel ?? active.innerText;
}"""
HOSTILE = '<img src=x onerror="top.pwned=1"></script><b>&amp;'


def test_the_tutorial_from_nothing_to_a_published_page(host, tab, write, cli, tmp_path):
    """Each piece is pasted where the tutorial says, and each quotation must come on the screen."""
    writer = tab(host.address).start("An empty page", "wolf")
    keys, encounter_end = writer.page.keyboard, 0
    tutorial = (DOCS / "tutorial.md").read_text(encoding="utf-8")
    steps = re.findall(r"^```(.*?)\n(.*?)^```$|^> (.*?)$", tutorial, re.DOTALL | re.MULTILINE)
    for language, piece, quoted in steps[:-1]:
        if language == "diff":
            writer.select("wolf_at_the_door").press("Balance").sees("at random", ".card")
            before = writer.page.locator(".risk", has_text="at random").inner_text()
            writer.replace(*(line[1:].strip() for line in piece.splitlines()))
            writer.page.locator(".risk", has_text="at random").filter(
                has_not_text=before
            ).wait_for()
        elif piece.startswith(" "):
            writer.page.locator(".text .cm-content").focus()
            keys.press("ControlOrMeta+Alt+g")
            keys.type(f"{encounter_end}\n")
            for key in ("End", "End", "Enter"):  # the first End may stop where the line wraps
                keys.press(key)
            writer.paste(piece.rstrip())
        elif piece:
            writer.page.locator(".text .cm-content").focus()
            keys.press("ControlOrMeta+End")
            writer.paste(f"\n\n{piece}".rstrip() if encounter_end else piece.rstrip())
        elif quoted.startswith("Hidden"):
            writer.select("thread wolf_follows").sees("The wolf has found", ".contents")
            writer.press("Play this").plays(quoted).press("Values")
            writer.page.get_by_label("Gold", exact=True).fill("1")
            keys.press("Enter")
            writer.pick("Show him a gold coin.").plays("no idea")
        elif "passed" in quoted:
            writer.press("Tests", "Run the tests").sees(quoted).sees("at random…").press("Stop")
        elif "downloads" in quoted:
            published = writer.downloads("Publish").rename(tmp_path / "published.html")
            writer.sees(quoted).press("Close")
        else:
            writer.plays(quoted) if "%" in quoted else writer.sees(quoted.replace("`", ""))
        if piece.startswith((" ", "use")):
            encounter_end += piece.count("\n")
    assert writer.text + "\n" == steps[-1][1]
    cli("publish", write(writer.text, "wolf/main.wyld"), "-o", tmp_path / "by_command.html")
    assert published.read_bytes() == (tmp_path / "by_command.html").read_bytes()
    game = tab(published.as_uri()).press("Begin")
    game.page.locator(".option").first.wait_for()


def test_the_game_follows_the_text_and_survives_an_endless_loop_and_hostile_words(host, writing):
    writer = writing(host).pick("Pay.").plays("He bites it.")
    age = re.search(r"It is \d+ years", writer.game.locator("body").inner_text())[0]
    writer.replace("He bites it.", "He weighs it.").plays("He weighs it.").plays(age)
    writer.replace("> He weighs it.", "while true:\n            coins += 0").sees(
        "steps without asking"
    )
    writer.replace("while true:", "if true:").plays(age)
    writer.game.get_by_text("Reeds").click()
    writer.page.keyboard.type("Tall ")
    writer.plays("Tall Reeds").replace("Tall", HOSTILE).plays("</script><b>&amp; Reeds")
    title = HOSTILE.replace('"', "'")
    writer.replace("The Far Bank", title).sees(title, ".contents").press("Map").sees(
        "<img", ".canvas"
    )
    writer.replace("goto far_bank", f"goto `{HOSTILE}`").sees("1 mistake")
    writer.page.locator("iframe.stale").wait_for(state="attached")
    for frame in writer.page.frames:
        assert frame.evaluate("[top.pwned, document.querySelector('img')]") == [None, None]


def test_a_roll_is_decided_and_kept_as_a_test_and_the_game_outlives_a_reload(server, writing):
    writer = writing(server)
    writer.game.get_by_role("button", name="Decide how").click()
    writer.game.get_by_role("button", name="good", exact=True).dispatch_event("click")
    writer.plays("The current is kind.").page.reload()
    writer.plays("The current is kind.").press("Tests", "Keep this playthrough as a test")
    writer.sees("now a test").press("Run the tests").sees("2 of 2 tests passed")
    writer.select("Buy the boat").page.locator(".unreached").wait_for()
    writer.press("Map").sees("The Far Bank", ".node[aria-current]")


def test_a_players_report_opens_at_its_fault_on_the_site(site, writing, tab, tmp_path):
    writer = writing(site, FERRY.replace("> He bites it.", "> Your share: {6 / coins}."))
    player = tab(writer.downloads("Publish").rename(tmp_path / "page.html").as_uri())
    for key in ("Tab", "Enter", "1"):
        player.page.keyboard.press(key)
    report = player.downloads("Save a report")
    writer.press("Close")
    with writer.page.expect_file_chooser() as chooser:
        writer.press("More", "Open a player's report or save")
    chooser.value.set_files(report)
    writer.sees("main.wyld, line 8", ".game .remark").replace("6 / coins", "6").plays(
        "Your share: 6."
    )
    writer.press("Map").sees("The Far Bank", ".canvas").press("Balance", "Simulate 200 games")
    writer.page.frame_locator("dialog iframe").get_by_text("Drowned").first.wait_for()


def test_a_story_typed_as_a_novelist_would(server, writing):
    writer = writing(server, "story coat:")
    keys = writer.page.keyboard
    keys.type('\nA man is cold.\n"Well?" he says.\n* Give it.\nHe nods.')
    writer.sees("No mistakes").press("Insert").page.get_by_role(
        "menuitem", name="Remember Note"
    ).click()
    keys.type("Gave the coat\n")
    writer.sees("var gave_the_coat").page.locator(".cm-content:focus").wait_for()
    keys.type("\n*Keep it.\nif gave")
    writer.sees("gave_the_coat", ".cm-tooltip-autocomplete").page.wait_for_timeout(150)
    keys.press("Tab")
    keys.type(':\nOdd.\nelse:\ngoto hom\nscene home "Home":\nWarm.')
    writer.press("Write home").pick("Keep it.").plays("Warm.").select("home")
    keys.press("F2")
    writer.page.get_by_label("Its new name").fill("hearth")
    writer.press("Rename").sees("goto hearth")
    assert writer.text.startswith(TYPED)
    writer.replace("coat = true", "coat=true").sees("coat=true")
    keys.press("ControlOrMeta+Shift+L")
    writer.sees("coat = true")


def test_paragraphs_from_a_word_processor_stay_paragraphs_and_a_name_in_them_is_changed(
    server, writing
):
    writer = writing(server, "story s:\n    > First.")
    writer.page.keyboard.press("Enter")
    writer.paste("\t“Pike {sic},” I said,\r\nand left.\r\nPIKE!\r\n\r\nA spike").paste(
        " – so.\nLast."
    )
    writer.plays("Last.").select("Pike").page.keyboard.press("F2")
    writer.page.keyboard.type("Bo")
    writer.press("Replace all", "Close").plays("BO!")
    shown = writer.game.locator(".prose").all_text_contents()
    assert shown == ["First.", "“Bo {sic},” I said, and left.", "BO!", "A spike – so.", "Last."]
    before = writer.text
    writer.select("Last").press("Insert").page.get_by_role("menuitem", name="Scene Lead").click()
    writer.page.keyboard.type("Home\n")
    assert writer.sees("goto home").sees('scene home "Home"').press("Undo typing").text == before


def test_only_prose_is_checked_for_spelling(server, writing):
    line = writing(server).page.locator(".cm-line", has_text="Reeds")
    checked = line.evaluate(
        "(line) => [...line.children].filter((it) => it.spellcheck).map((it) => it.textContent)"
    )
    assert checked == ["Reeds, and a heron. It is ", " years old."]


def test_the_keyboard_alone(host, tab):
    writer = tab(host.address).sees("A story with dice")
    keys = writer.page.keyboard

    def tab_to(name, key="Tab"):
        for _ in range(60):
            keys.press(key)
            if name in (writer.page.evaluate(FOCUSED) or "")[:40]:
                return keys.press("Enter")
        raise AssertionError(name)

    tab_to("A story with dice")
    keys.type("keys\n")
    writer.plays("What now?").sees("Just Right", ".contents")
    keys.press("ControlOrMeta+p")
    keys.type("next door\n")
    writer.page.locator(".cm-content:focus").wait_for()
    keys.press("ControlOrMeta+Enter")
    writer.plays("in her apron")
    keys.press("F6")
    tab_to("Say that the hedge")
    writer.plays("So is the key")
    tab_to("Say that the hedge")  # as it now stands in the text, which leads to its line
    writer.page.locator(".cm-content:focus").wait_for()
    keys.type("Coolly: ")
    writer.plays("Coolly: Say")
    keys.press("Escape")
    with writer.page.expect_download():
        tab_to("Publish", "Shift+Tab")


@pytest.mark.parametrize(
    ("name", "scheme", "width"), [("server", "light", 1440), ("site", "dark", 820)]
)
def test_axe_finds_nothing(needs, request, tab, writing, name, scheme, width):
    needs(AXE.exists(), "axe-core: npm install --prefix tests")
    host = request.getfixturevalue(name)

    def check(writer):
        writer.page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for frame in writer.page.frames:
            if not frame.evaluate("'axe' in window"):
                frame.evaluate(AXE.read_text(encoding="utf-8"))
        assert writer.page.evaluate(VIOLATIONS) == []

    writer = writing(host)
    writer.page.set_viewport_size({"width": width, "height": 1000})
    check(writer.plays("Hidden").sees("words").press("Values").sees("Coins", ".values"))
    check(writer.press("Map").sees("Drowned", ".canvas"))
    check(writer.press("Tests", "Run the tests").sees("No faults in 200"))
    check(writer.press("Balance").sees("Swim", ".card:not([aria-busy])"))
    check(
        writer.replace("goto far_bank", "goto nowhere")
        .sees("1 mistake")
        .press("Explain")
        .sees("Faulty")
    )
    check(writer.press("Close", "Insert"))
    writer.page.keyboard.press("Escape")
    check(writer.press("Go to…"))
    check(writer.press("Close", "More", "Earlier versions of this file").sees("Bring this back"))
    check(tab(f"{host.address}?story=").sees("Your stories"))
    check(tab(f"{host.address}manual/tutorial.html"))
