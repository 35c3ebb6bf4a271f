PURSE = """
    var gold "Gold" = 3
    var health = 2:
        spendable: health - 1
"""


def offered(game):
    return [(option.label, option.price) for option in game.options]


def test_prices(story_with):
    body = """
        * [pay 2 gold] Two.
        * [pay 4 gold] Four.
        * [pay 0 gold] Free.
        * [pay 2 gold] [pay 2 gold] Twice two.
        * [pay 2 health] All her blood.
        * [pay 1 health] [pay gold gold] *Both*.
    """
    game = story_with(body, PURSE).start()
    assert offered(game) == [("Two.", "2 Gold"), ("Free.", ""), ("Both.", "1 health and 3 Gold")]
    game.choose("both")
    assert (game.text, game.value("[gold, health]")) == ("Gold -3, now 0", [0, 1])


def test_a_price_below_nothing_is_a_fault(fault):
    assert fault("* [pay -1 gold] Be paid.", PURSE).code == "bad-price"


def test_once_is_kept_for_each_self_and_item(story_with):
    wells = """
        kind well is scene:
            * [once] [for n in 1..3] [if n != 2] {self} {n}
            else:
                > Dry.
        well a
        well b
    """
    game = story_with("play a\nplay b\nplay a\nplay a", wells).start()
    game.choose("a 1")
    assert offered(game) == [("b 1", ""), ("b 3", "")]
    game.choose("b 3")
    assert offered(game) == [("a 3", "")]
    game.choose(0)
    assert game.text == "Dry."


def test_a_question_opens_a_new_menu(story_with):
    game = story_with("* One.\n\n* Two.\n? Next?\n* Three.").start()
    assert len(game.options) == 2
    game.choose(0)
    assert (game.text, offered(game)) == ("Next?", [("Three.", "")])


def test_an_empty_menu_says_why_each_option_is_hidden(fault):
    body = """
        while true:
            * [once] Knock.
            * [if gold > 5] Boast.
            * [pay 9 gold] Bribe.
            * [for n in 1..0] Count {n}.
    """
    found = fault(body, PURSE, ["Knock"])
    assert (found.code, found.line) == ("empty-menu", 3)
    for reason in (
        '"Knock." is hidden: [once] has been picked',
        '"Boast." is hidden: [if gold > 5] does not hold',
        '"Bribe." is hidden: [pay 9 gold] cannot be afforded',
        "[for n in 1..0] has no items",
    ):
        assert reason in found.hint


def test_vary_counts_by_place_and_looking_does_not_advance_it(story_with):
    body = 'while true:\n    > {weather} {vary("x", "y")} {vary("{1 / 1}", "{2}")}\n    * On.'
    game = story_with(body, 'def weather = vary("rain", "sun", "fog")').start()
    seen = []
    for _ in range(4):
        seen.append(game.text)
        assert game.value("weather") == game.value("weather")
        game.choose(0)
    assert seen == ["rain x 1", "sun y 2", "fog x 1", "rain y 2"]
