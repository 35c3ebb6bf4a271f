"""A story inherits the translations of the stories that it uses."""

import pytest

import wutherwyld
from wutherwyld.loading.stories import build_of
from wutherwyld.project.files import locate

INN = """
    var ale = 0
    procedure greet:
        > Welcome.
        ! {ale} {plural(ale, "jug", "jugs")}
"""
HEADER = 'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n > 1);\\n"\n'
JUGS = r"{ale} {plural(ale, \"jug\", \"jugs\")}"


def entry(context, source, translation):
    return f'\nmsgctxt "{context}"\nmsgid "{source}"\nmsgstr "{translation}"\n'


@pytest.fixture
def inn(write):
    write(INN, "inn/main.wyld")
    jugs = entry("greet", JUGS, JUGS.replace("jug", "pot"))
    return write(HEADER + entry("greet", "Welcome.", "Bienvenue.") + jugs, "inn/translations/fr.po")


TALE = 'use "../inn"\nstory tale:\n    greet\n    > Goodbye.\n'


def opening(main, **options):
    return [event.text for event in wutherwyld.load(main, **options).start(0).events]


def test_an_add_on_to_a_bundled_story_plays_in_its_language(cli, write):
    main = write("use wenora\n")
    assert opening(main, language="fr") == opening("wenora", language="fr") != opening(main)
    assert "C’est annulé." in cli("play", main, "--language", "fr", input="1\nannuler\n").output
    with pytest.raises(wutherwyld.ChoiceError, match="Its languages are: en, fr"):
        opening(main, language="de")


def test_its_own_file_holds_only_the_rest_and_may_overrule(inn, translated):
    tale = translated(TALE).give({"Goodbye.": "Adieu."})
    assert tale.sources() == ["Goodbye."]
    assert "The stories that it uses translate 2 more." in tale.report
    assert tale.opening() == ["Bienvenue.", "0 pot", "Adieu."]
    with tale.path.open("a", encoding="utf-8") as file:
        file.write(entry("inn.greet", "Welcome.", "Salut.") + entry("inn.greet", JUGS, "{bière}"))
    tale.update()
    assert tale.opening() == ["Salut.", "0 pot", "Adieu."]


def test_the_cache_follows_a_used_file_and_a_fault_is_placed_in_it(inn, write):
    main, text = write(TALE, "tale/main.wyld"), inn.read_text(encoding="utf-8")
    write(entry("tale", "Goodbye.", "Adieu."), "tale/translations/fr.po")
    inn.unlink()
    assert opening(main, language="fr") == ["Welcome.", "0 jugs", "Adieu."]
    inn.write_text(text, encoding="utf-8")
    assert opening(main, language="fr") == ["Bienvenue.", "0 pot", "Adieu."]
    inn.write_text(text.replace("Bienvenue.", "{1 / ale}"), encoding="utf-8")
    with pytest.raises(wutherwyld.StoryError) as fault:
        opening(main, language="fr")
    assert inn.samefile(fault.value.diagnostics[0].file)


def test_it_is_inherited_through_a_third_story_and_by_a_regional_language(inn, write):
    write('use "../inn"\nprocedure call:\n    greet\n', "town/main.wyld")
    main = write('use "../town"\nstory tale:\n    language: "fr-CA"\n    call\n', "tale/main.wyld")
    assert opening(main) == ["Bienvenue.", "0 pot"]


def test_an_english_story_has_the_english_of_a_french_one(write):
    write('story conte:\n    language: "fr"\nprocedure greet:\n    > Salut.\n', "inn/main.wyld")
    write(entry("greet", "Salut.", "Hello."), "inn/translations/en.po")
    main = write(TALE.replace("tale:", 'tale:\n    language: "en"'), "tale/main.wyld")
    assert opening(main) == ["Hello.", "Goodbye."]


def test_the_interface_s_plurals_are_inherited_from_a_file_with_another_rule(inn, write):
    forms = 'msgid "{count} a"\nmsgid_plural "{count} as"\nmsgstr[0] "un"\nmsgstr[1] "des"\n'
    write(f'{HEADER}\nmsgctxt "(interface)"\n{forms}', "inn/translations/fr.po")
    write(HEADER.replace("n > 1", "n < 2"), "tale/translations/fr.po")
    build = build_of(locate(write(TALE, "tale/main.wyld")), "fr")
    words = build["story"]["interface"]
    assert [words["plurals"]["{count} a"][words["plural_table"][n]] for n in (1, 2)] == [
        "un",
        "des",
    ]
