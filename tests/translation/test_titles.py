"""A text that comes to insert a title, where it had spelt it out, keeps its translation."""

STORY = """
    var health "Health" = 3
    var spare_rope = 1
    thing fury "Fury"
    story tale:
        > Health!
        ! Roll Fury for Health.
        | {title(spare_rope)}
"""
FRENCH = {"Health!": "Santé !", "Roll Fury for Health.": "Fureur contre Santé."}


def inserting_titles(translated):
    tale = translated(STORY).give({**FRENCH, "spare rope": "corde"})
    tale.edit("Health!", "{title(health)}!")
    tale.edit("Fury for Health.", "{fury} for {title(health)}.")
    return tale


def test_an_entry_stays_in_use_before_and_after_an_update(translated):
    tale = inserting_titles(translated)
    assert tale.opening() == [*FRENCH.values(), "corde"]
    tale.update()
    assert tale.opening() == [*FRENCH.values(), "corde"]
    assert tale.entry("{title(health)}!").msgstr == "Santé !"
    assert not tale.lint()


def test_an_entry_is_fuzzy_if_the_words_have_changed_too(translated):
    tale = inserting_titles(translated)
    tale.edit("{title(health)}!", "{title(health)}, at last!")
    tale.edit("Roll {fury} for", "{fury} for")
    tale.update()
    entry = tale.entry("{fury} for {title(health)}.")
    assert (entry.fuzzy, entry.msgstr) == (True, "Fureur contre Santé.")


def test_a_title_that_is_compared_is_not_translated(translated):
    tale = translated(STORY + '        if title(health) == "Health":\n            > Same.\n')
    assert "Health" not in tale.sources()
