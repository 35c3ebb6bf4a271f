"""`[needs]`, `[no odds]`, and why an option is not on offer."""

from wutherwyld.runtime import why

STATE = "var key = false\nvar gold = 0\nvar seen = false\nthing ann\nthing bob"
MENU = """
    * Knock.
    * [needs key, "a key"] Unlock it.
    * [needs gold >= 2, "two coins"] [pay 2 gold] Bribe.
    * [needs key, "a key"] [if seen] Open the hatch.
    * [for who in [ann, bob]] [if who == ann] Call {who}.
    * [for n in 1..gold] Count {n}.
"""


def test_a_locked_option_has_its_reason_and_its_place_but_no_number(story_with):
    story = story_with(MENU, STATE)
    for game in (story.start(0), story.loads(story.start(0).dumps()), story.start(0).fork()):
        assert [option.label for option in game.options] == ["Knock.", "Call ann."]
        assert [(each.label, each.reason, each.after) for each in game.locked] == [
            ("Unlock it.", "a key", 1),
            ("Bribe.", "two coins", 1),
        ]


def test_a_menu_of_only_locked_options_is_empty(fault, story_with):
    menu = '* [needs key, "a key"] Unlock it.\n'
    assert '[needs key, "a key"] does not hold' in fault(menu, STATE).hint
    game = story_with(f"{menu}else:\n    * Go.", STATE).start(0)
    assert (len(game.options), game.locked) == (1, [])


def test_no_odds_hides_only_that_options_odds(story_with):
    toss = "enum side: heads, tails\nprocedure toss -> side:\n    return pick(every(side))"
    game = story_with("* [no odds] A.\n    toss\n* B.\n    toss", toss).start(0)
    assert (game.odds(0), str(game.odds(1))) == (None, "heads 50%, tails 50%")


def test_why_options_are_hidden(story_with):
    hidden = why.hidden_options(story_with(MENU, STATE).start(0)._machine)
    assert [(each.option.span.line, each.why, each.values) for each in hidden] == [
        (3, "does not hold", ["  key is false"]),
        (4, "does not hold", ["  gold is 0"]),
        (5, "does not hold", ["  key is false"]),
        (5, "does not hold", ["  seen is false"]),
        (6, "does not hold", ["  who is bob"]),
        (7, "has no items", []),
    ]


def test_why_a_thing_is_not_ready(story_with):
    things = "kind job:\n    var age = 1\n    def ready = self.age > 2\njob dig\nthing stone"
    machine = story_with("* On.", things).start(0)._machine
    dig, stone = machine.story.things[-2:]
    found = why.readiness(machine, dig)
    assert (found.ready, found.condition.text) == (False, "self.age > 2")
    assert found.values == ["  self.age is 1"]
    assert why.readiness(machine, stone) is None
