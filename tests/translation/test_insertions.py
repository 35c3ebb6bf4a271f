"""A translation's insertions are checked like the source's, and a broken one is not used."""

import shutil
from pathlib import Path

import pytest

import wutherwyld
from tests.web import twin

SOURCE = 'You have {gold} {vary("coins", "pieces")}, {who}.'
STORY = f"""
    var gold = 3
    var is_woman = true
    def motto = "Onward."
    def cheer = vary("Ha", "Ho")
    procedure spend -> int:
        gold -= 1
        return gold
    story tale:
        let who = "Ann"
        let secret = 1
        > {SOURCE}
        ! {{motto}}
"""
VARY = '{vary("a", "b")}'


def test_a_translator_may_move_insertions_and_add_pure_ones(translated):
    french = '{who}, *{gold}* {vary("écus", "sous")} pour la {"dame" if is_woman else "ville"}.'
    tale = translated(STORY).give({SOURCE: french, "Onward.": "En avant, {gold} fois.\n"})
    assert tale.opening() == ["Ann, 3 écus pour la dame.", "En avant, 3 fois."]
    assert tale.load().start(0).events[0].spans[1] == wutherwyld.Span("3", emphasis=True)
    assert tale.lint() == []


@pytest.mark.parametrize(
    ("broken", "why"),
    [
        (VARY + "{who} {golt}", "Nothing is called `golt`"),
        (VARY + "{who} {argent}", "Names stay as they are. The source has {gold}"),
        (VARY + "{who} {gold", "This { is never closed."),
        (VARY + "{who} {gold + who}", "needs a number"),
        (VARY + "{who} {gold} {d6}", "cannot roll dice"),
        (VARY + "{who} {gold} {spend()}", "cannot call the procedure"),
        (VARY + "{who} {gold} {secret}", "Nothing is called `secret`"),
        (VARY + "{an(who)} {gold}", "English article"),
        (VARY + '{who} {plural(gold, "a", "b", "c")}', '"FORM FOR 1", "FORM FOR 2")'),
        ("{who} {gold} {vary(«a», «b»)}", "Until it is mended"),
        ("{who} {gold}", "does not use `vary`"),
        ('{who} {gold} {vary("a", "b", "c")}', "does not use `vary`"),
        (VARY + "{who} {gold} {cheer}", "does not use `vary`"),
    ],
)
def test_a_broken_translation_is_reported_at_its_line_and_not_used(translated, broken, why):
    tale = translated(STORY).give({SOURCE: broken, "Onward.": "En avant."})
    (found,) = tale.lint()
    line = tale.path.read_text(encoding="utf-8").splitlines()[int(found.partition(",")[0]) - 1]
    assert "{gol" in line or "{who}" in line
    assert "You have" not in line
    assert "bad-translation" in found
    assert why in found
    assert tale.opening() == ["You have 3 coins, Ann.", "En avant."]


def test_a_text_cannot_insert_itself(translated):
    tale = translated(STORY).give({"Onward.": "{motto}"})
    assert "cannot insert that" in tale.lint()[0]
    assert tale.opening()[1] == "Onward."


def test_leaving_a_value_out_is_allowed_with_a_warning_that_can_be_silenced(translated):
    tale = translated(STORY).give({SOURCE: VARY + " {who}"})
    assert "This leaves out {gold}." in tale.lint()[0]
    assert tale.opening()[0] == "a Ann"
    file = tale.entries()
    file.find(SOURCE).tcomment = "lint: ignore missing-insertion"
    file.save()
    assert tale.lint() == []


@pytest.mark.parametrize("broken", ["{items.__class__}", "{items!r}", "{0}", "{", "}", "{objets}"])
def test_the_words_of_the_engine_and_the_interface_take_only_their_placeholders(translated, broken):
    story = 'var pack "Pack": list of int = []\nstory tale:\n    pack += 1\n'
    tale = translated(story, sentences=["The End"])
    tale.give({"gained {items}": broken, "The End": broken})
    assert ["is not in the source" in found for found in tale.lint()] == [True, True]
    shown = tale.cli("play", tale.main, "--language", "fr").output
    assert "Pack: gained 1" in shown
    assert "The End" in shown


def test_a_fault_in_play_is_blamed_on_the_po_file_and_found_by_test(translated):
    story = STORY + '    test "it runs":\n        play tale\n        expect said("Onward")\n'
    tale = translated(story).give({"Onward.": "{1 / (gold - 3)}"})
    result = tale.cli("test", tale.main, "--language", "fr", "--runs", 2, "--jobs", 1)
    assert "1 passed, 0 failed; 1 fault in 2 random games" in result.output
    assert "fr.po:" in result.output
    assert tale.cli("test", tale.main, "--runs", 2, "--jobs", 1).exit_code == 0


def test_moved_counters_keep_their_turns_across_languages(translated):
    source = '{vary("a", "b")} {stages("1", "2", "3")} {vary("x", "y", "z")}'
    french = '{vary("X", "Y", "Z")} {stages("I", "II", "III")} {vary("A", "B")}'
    tale = translated(f"story tale:\n    while true:\n        > {source}\n        * On.\n")
    tale.give({source: french})
    game = wutherwyld.load(tale.main).start(0)
    game.choose(0)
    game = tale.load().loads(game.dumps())
    game.choose(0)
    assert (game.events[0].text, game.notices) == ("Z III A", [])


def test_a_save_inside_an_expression_opens_where_the_translation_has_more_insertions(translated):
    tale = translated("""
        var gold = 3
        def both(a: text, b: text) = "{a} {b}"
        story tale:
            let told = both("Rich", ask("Who?", ""))
            > {told}
    """).give({"Rich": "Riche de {gold}"})
    game = tale.load().loads(wutherwyld.load(tale.main).start(0).dumps())
    assert game.notices == []
    game.answer("Ann")
    assert game.events[0].text == "Riche de 3 Ann"


COUNTS = "[0, 1, 2, 5, 11, 21, 22, 111, 1001, 1012, -21]"
RUSSIAN = ["мн", "од", "не", "мн", "мн", "од", "не", "мн", "од", "мн", "од"]


def test_plural_follows_the_translation_and_what_falls_back_stays_english(translated):
    inside, outside = '{plural(n, "coin", "coins")}', '{plural(n, "cat", "cats")}'
    story = f"""
        def cats(n: int) = {outside[1:-1]}
        story tale:
            for n in {COUNTS}:
                > {inside}
                ! {{cats(n)}}
                > {{plural(n, "dog", "dogs")}}
    """
    forms = '{plural(n, "од", "не", "мн")}'
    tale = translated(story, "ru").give({inside: forms, outside: forms})
    shown = tale.opening()
    assert shown[::3] == shown[1::3] == RUSSIAN
    assert shown[2::3] == ["dogs", "dog"] + ["dogs"] * 9
    assert '"FORM FOR 1", "FORM FOR 2", "FORM FOR 5"' in tale.entry(inside).comment.replace(
        "\n", " "
    )


def test_both_engines_play_a_translation_alike(translated, needs):
    needs(shutil.which("node"), "Node")
    source = '{plural(n, "a", "b")} {red}'
    story = f"enum hue: red\nstory tale:\n    for n in {COUNTS}:\n        > {source}\n"
    tale = translated(story, "ru").give({source: '{plural(n, "од", "не", "мн")}{red}', "red": "!"})
    (record,) = twin.compare((tale.main, twin.games([0])), language="ru")
    assert [text for _, text, _ in record["games"][0][0]["events"]] == [f"{f}!" for f in RUSSIAN]


@pytest.mark.parametrize(
    ("language", "forms", "shown"),
    [
        ("ru", '"од", "не", "мн"', RUSSIAN),
        ("fr-CA", '"s", "p"', ["s", "s"] + ["p"] * 9),
        ("ja", '"枚"', ["枚"] * 11),
    ],
)
def test_a_story_written_in_another_language_has_its_plurals(start, language, forms, shown):
    game = start(f"""
        story tale:
            language: "{language}"
            for n in {COUNTS}:
                > {{plural(n, {forms})}}
    """)
    assert [event.text for event in game.events] == shown


def test_plural_rolls_its_number_once_in_any_language(load):
    story = load('story tale:\n    language: "fr"\n    let a = plural(d6, "s", "p")\n    > {a}\n')
    assert story.start(0, dice=[1, 6, 6]).events[0].text == "s"


def test_too_few_forms_for_a_story_s_own_language_is_an_error(load):
    with pytest.raises(wutherwyld.StoryError, match='"FORM FOR 2", "FORM FOR 5"'):
        load('story tale:\n    language: "pl"\n    > {plural(2, "a", "b")}\n')


def test_the_manuals_example(write):
    page = (Path(__file__).parents[2] / "docs" / "translating.md").read_text(encoding="utf-8")
    write(page.partition("```po\n")[2].partition("```")[0], "translations/story.fr.po")
    path = write("""
        var gold = 0
        scene ann "Ann"
        def hero = ann
        story camp:
            > {hero} is tired, and has {gold} {plural(gold, "coin", "coins")}.
    """)
    game = wutherwyld.load(path, language="fr").start()
    assert game.events[0].text == "Avec 0 écu, Ann est lasse."
