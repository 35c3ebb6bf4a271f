"""Warnings about what a story declares and never uses."""

import pytest

STORIES = {
    "a scene, an ending and a foe that nothing names": """
        kind foe
        foe wolf                    <- never-reached
        scene glade:                <- never-reached
            > Ferns.
        ending lost                 <- never-reached
        story tale:
            > Nothing happens.
    """,
    "only the head of a lost chain is at fault": """
        scene second:
            end lost
        scene first:                <- never-reached
            play second
        ending lost
        story tale:
            pass
    """,
    "two scenes that only lead to each other": """
        scene ping:                 <- never-reached
            * On
                goto pong
            * Stop
        scene pong:
            goto ping
        story tale:
            pass
    """,
    "tests, panels, visits and fields do not reach a scene": """
        scene tested                <- never-reached
        scene counted               <- never-reached
        scene asked:                <- never-reached
            def open = true
        scene listed                <- never-reached
        panel map:
            for place in [listed]:
                | {place}
        story tale:
            if visits(counted) > 0 or asked.open:
                > Again.
        test "it plays":
            play tested
            expect visits(tested) == 1
    """,
    "tables, every, lists, arguments, fields and defaults all reach": """
        kind errand is scene:
            def next: scene = none
        table omens: d2 of scene
        scene crow in omens 1..2
        errand fetch:
            next: after
        scene after
        scene queued
        scene passed
        scene usual
        def waiting = [queued]
        procedure visit(place: scene = usual):
            play place
        story tale:
            play roll(omens)
            for job in every(errand):
                play job
                play job.next
            play waiting[1]
            visit passed
    """,
    "listing those already met reaches nothing new": """
        kind foe is scene:
            var cheated = false
        foe ogre                    <- never-reached
        foe troll
        var met: list of foe = []
        story tale:
            troll.cheated = true
            met += [f for f in every(foe) if f.cheated or visits(f) > 0]
            for other in every(foe):
                if other in met:
                    play other
            let total = sum([visits(f) for f in every(foe)])
            > {total}
    """,
    "a table that nothing rolls on stands for its rows": """
        table omens: d2 of scene    <- never-reached
        scene crow in omens 1
        scene owl in omens 2
        story tale:
            pass
    """,
    "a scene that only an unused procedure plays": """
        scene cellar                <- never-reached
        procedure descend:
            play cellar
        story tale:
            pass
    """,
    "a thing that only holds fields, or help, is used by a look": """
        thing clock:
            def hour = 3
        thing dice_topic "Dice":
            def help = "Roll two."
        story tale:
            > It is {clock.hour}.
    """,
    "a key that no scene hands out": """
        kind item
        item key                    <- never-given
        item rope                   <- never-given
        item lamp                   <- never-given
        item coin
        var pack: list of item = []
        def holds(wanted: item) = wanted in pack
        story tale:
            pack += coin
            pack -= rope
            if key in pack or holds(lamp) or coin in pack:
                > It opens.
        test "with the key":
            pack += key
            expect key in pack
    """,
    "a key in a lost scene is not a second fault": """
        kind item
        item key
        var pack: list of item = []
        scene attic:                <- never-reached
            pack += key
        story tale:
            if key in pack:
                > It opens.
    """,
    "variables": """
        var door_open = false       <- never-set
        var steps = 0               <- never-read
        var tally = 0               <- never-read
        var idle = 0                <- never-read
        var gold "Gold" = 0
        var purse = 3
        var rooms = [1, 2]
        story tale:
            let roll = d6           <- never-read
            let _spare = d6
            steps += 1
            tally = tally + 1
            gold += 1
            rooms[1] = 2
            if door_open:
                > A draught from room {rooms[1]}.
            * [pay 1 purse] Pay
            * Go
    """,
    "fields": """
        kind beast:
            var legs = 4
            var tame = false        <- never-set
            var wings = 0
            var fed = false         <- never-read
        beast hen:
            wings: 2
        story tale:
            hen.fed = true
            > {hen.legs} {hen.tame} {hen.wings}
    """,
    "what a library offers is not unused, but what it hides is": """
        kind item
        item key
        scene camp:
            play _night
        scene _night
        scene _forgotten            <- never-reached
        var pack: list of item = []
        var luck = 0
        var _idle = 0               <- never-read
        procedure unlock:
            if key in pack and luck > 5:
                > It opens.
    """,
    "a misspelt name does not make the real one unreached": """
        var gold = 0
        scene glade
        story tale:
            play glaed              <- unknown-name
    """,
}


@pytest.mark.parametrize("name", STORIES)
def test_story(marked, name):
    marked(STORIES[name])


def test_a_used_story_is_not_warned_about(write, marked):
    write("scene lost\nvar idle = 0\nthing key\nstory tale:\n  return\n  > Dead.\n", "base.wyld")
    marked("""
        use "base"
        var pack: list of thing = []
        amend tale:
            pack += tale
            if key in pack:         <- never-given
                > It opens.
    """)


def test_a_name_that_hides_a_used_one(write, marked):
    write("def limit = 3\ndef _own = 1\nstory tale:\n  > {limit}", "base.wyld")
    (found,) = marked("""
        use "base"
        def limit = 4               <- hidden-name
        def _own = 2
        def count = 3
    """)
    assert "amend def limit" in found.hint


def test_fixtures_in_the_tests_folder_need_not_be_reached(write, findings):
    write('scene stage\ntest "it":\n  play stage\n  expect visits(stage) == 1', "tale/tests/a.wyld")
    assert findings(write("story tale:\n  pass", "tale/main.wyld")) == []


def test_what_lies_behind_a_lost_scene_is_named(marked):
    (found,) = marked(STORIES["only the head of a lost chain is at fault"])
    assert "`second` and `lost`" in found.hint


@pytest.mark.parametrize(
    ("test", "reaches"),
    [
        ("it.outcome == slain", False),
        ("it.outcome != unmet", False),
        ("it.dead", False),
        ("it.outcome == unmet", True),
        ("it.outcome != slain", True),
    ],
)
def test_a_list_of_things_that_play_has_changed_reaches_no_other(marked, test, reaches):
    marked(f"""
        enum fate: unmet, slain
        kind foe:
            var outcome = unmet
            def dead = self.outcome == slain
            > It growls.
        foe wolf
        foe ogre{"" if reaches else "  <- never-reached"}
        story s:
            wolf.outcome = slain
            for it in every(foe):
                if {test}:
                    play it
    """)
