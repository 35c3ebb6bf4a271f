"""A story's own attributes, regions and encounters, with only what the rules require."""

RULES = """
    use wutherwyld
    attribute charm "Charm"
    table lands: d6 of region
    region waste "The Waste" in lands 1..6
"""


def test_an_attribute_needs_no_advancements(start):
    game = start(f"{RULES}    story s:\n        lose_for_today charm\n        advance fury")
    assert "Fury advance" in game.text
    assert game.value("len([a for a in abilities if a.active])") == 1


def test_its_advance_goes_to_another(start):
    game = start(f"{RULES}    story s:\n        advance charm")
    assert "Charm has no abilities." in game.text
    game.choose("Occult")
    assert game.value("abilities[1] in every(occult_advancements)")


def test_it_needs_no_description(start):
    assert start(f"{RULES}    story s:\n        begin").options[-1].label == "Charm"


def test_a_region_needs_no_encounters(start):
    game = start(f"{RULES}    story s:\n        explore lands\n        * Wait")
    assert "Nothing is stirring" in game.text
    assert not game.panel("map")


def test_an_encounter_that_declares_ready_is_passed_over(start):
    game = start(
        """
        use wutherwyld
        table lands: d6 of region
        table places: d6 of encounter
        region moor in lands 1..6:
            encounters: places
        encounter fair in places 1..6:
            def ready = day > 3
        story s:
            explore lands
        """
    )
    assert game.value("visits(fair)") == 0
