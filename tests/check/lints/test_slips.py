"""Legal lines that do not do what they seem to. One that must be warned of ends in `<- CODE`."""

import pytest

STORIES = {
    "options under an if": """
        var key = false
        story s:
            key = d2 == 1
            * Knock
            if key:  <- split-menu
                * Unlock
            * Leave
    """,
    "options under ifs alone, and under a for": """
        story s:
            if d2 == 1:  <- split-menu
                * Unlock
            if d2 == 1:  <- split-menu
                * Climb
            > Later.
            for n in 1..3:  <- split-menu
                * Take {n}
    """,
    "questions that are meant to be separate": """
        story s:
            * Knock
            * Call
            if d2 == 1:
                * Hide
                * Run
            ? And then?
            * Wait
            if d2 == 1:
                ? It opens.
                * Enter
            > Later.
            for n in 1..3:
                * Row
    """,
    "once for a parameter or a loop's item": """
        thing ann
        thing bob
        procedure talk(who: thing):
            * [once] Ask {who}  <- shared-once
            * [for who in [who]] [once] Thank {who}
            * [once] Sigh
            * Nod
        procedure greet(who: thing, price: int):
            * [once] Pay {who} {price}
            * Nod
        story s:
            for other in [ann, bob]:
                talk other
                greet ann, d6
                * [once] Wave to {capital(other)}  <- shared-once
                * Pass
    """,
    "once for someone named by a let": """
        procedure talk(who: text):
            let name = capital(who)
            let other = pick(["Cy", "Di"])
            let host = "Eve"
            * [once] Ask {name}  <- shared-once
            * [once] Ask {other}  <- shared-once
            * [once] Ask {host}
            * Nod
        story s:
            talk "ann"
            talk "bob"
    """,
    "drawings": r"""
        story s:
            | /_/\_\_\  <- altered-line
            | \\ o \ /  <- altered-line
            | *.*  <- altered-line
            | {6} \|/  <- altered-line
            || /_/\_\_\ *.*
            | / \ *calm* * * \o
            | \{ a \\ b \* {"\"" + "x"}
    """,
    "glue from ink": r"""
        story s:
            > You nod <>  <- printed-code
            >
            > A diamond: \<>
    """,
    "a nested option from ink": r"""
        story s:
            * One
            * * Two  <- printed-code
            * \* Three
            * *Four*
    """,
    "thousands": """
        var prices = [250, 1,000, 2,500]  <- misread-number, misread-number
        story s:
            prices += [1,000,000]  <- misread-number
            prices += [100,200,300] + [max(1,500)]
            > A purse of 1,000, or "2,500", for {prices}.
    """,
    "tens and units": """
        story s:
            let room = d66  <- misread-number
            > Room {room} of d66, or {66}.
    """,
    "a range with spaces": """
        story s:
            match d6 - 4:
                1 - 2:  <- misread-number
                    pass
            match d6:
                1-2:
                    pass
                7-8:  <- never-true
                    pass
    """,
    "names that the tools look for": """
        panel staus:  <- ignored-name
            | A
        panel Summary:  <- ignored-name
            | B
        panel stats:
            | C
        def prospects = "fair"  <- ignored-name
        story s
    """,
    "a panel beside the real one": """
        panel status:
            | A
        panel status2:
            | B
        def prospects = 1
        story s
    """,
    "a formula that nothing reads": """
        kind errand is scene:
            def urgent = false
        errand post:
            def ready = true  <- never-read
            def urgnet = true  <- never-read
            def fee = 2
            def help = "Take the post."
            > {self.fee} {self.urgent}
        story s:
            play post
    """,
    "needs": """
        var key = false
        story s:
            * [no odds] Search
                key = d2 == 1
            * [needs key and not key, "a miracle"] Pray  <- never-true
            * [needs false, "wings"] Fly
            play door
        scene door:
            * [needs key, "a key"] [no odds] Unlock  <- dry-menu
    """,
    "what a tag needs must be given": """
        thing key  <- never-given
        var bag: list of thing = []  <- never-set
        story s:
            * [needs key in bag, "{key}"] Unlock
            * Go [no odds]  <- printed-code
    """,
    "an answer and stages differ each time": """
        story s:
            while ask("The word?", "elm") != "elm":
                > No.
            if ask("One?", "a") == "a" and ask("One?", "a") == "b":
                * {stages("A", "B")}
                * {stages("A", "B")}
    """,
    "the range of dice as books print them": """
        story s:
            if 4dF == -4 and 4dF == 4 and 4d6kh3 == 3:
                pass
            if 4d6kh3 > 18:  <- never-true
                pass
            if 4dF > 4:  <- never-true
                pass
    """,
    "tables of text": """
        var day = 1
        thing owl
        table weather: d2 of text
            1: "Rain on day {day}"
            2: "{an(owl)}"
        table spare: d2 of int  <- never-reached
            1-2: 5
        story s:
            day += 1
            let today = roll(weather)
            > {today}
    """,
    "a renamed line is no use of a name": """
        var cape = 0  <- never-read
        renamed cloak to cape
        story s
    """,
    "silencing": r"""
        scene spare "A 6\" nail":  # lint: ignore never-reached
            let tag = "# lint: ignore never-read"  <- never-read
            let sums = [
                1,000, 2,  # lint: ignore misread-number
            ]
            # lint: ignore printed-comment
            > A paragraph of {sums} counts
            > as one line # like this.
            >
            > The next # does not.  <- printed-comment
        story s
    """,
}


@pytest.mark.parametrize("name", STORIES)
def test_story(marked, name):
    marked(STORIES[name])


@pytest.mark.parametrize(
    ("story", "faulty"),
    [
        ("story s:\n    match d6:\n        1 - 2:\n            pass", "1 - 2"),
        ("story s:\n    match d10:\n        6-0:\n            pass", "6-0"),
        ("story s:\n    > {[250, 2,500]}", "2,500"),
        ("story s\npanel staus:\n    | A", "panel staus"),
    ],
)
def test_following_the_hint_mends_it(findings, story, faulty):
    (found,) = findings(story)
    assert findings(story.replace(faulty, found.hint.split("`")[1])) == []


def test_a_d66_table_is_told_the_cause_of_its_gaps(findings):
    rows = "".join(f"    {n}1-{n}6: {n}\n" for n in range(1, 7))
    story = f"table loot: d66 of int\n{rows}story s:\n    let x = roll(loot)\n    > {{x}}"
    (hint,) = [found.hint for found in findings(story) if found.code == "misread-number"]
    assert findings(story.replace("d66", hint.split("`")[1])) == []


def test_original_leads_to_what_it_replaced(marked, write):
    rules = """
        table omens: d2 of scene
        scene crow in omens 1..2
        ending done
        procedure night:
            play roll(omens)
            end done
    """
    write(rules, "rules.wyld")
    story = """
        use "rules.wyld"
        scene owl in omens 1
        amend procedure night:
            original
        story s:
            while true:
                night
    """
    marked(story)
    marked(story.replace("original", "end done").replace("omens 1", "omens 1  <- never-reached"))


def test_an_amendment_that_calls_itself_is_pointed_to_original(marked, write):
    write("procedure rest:\n    > Zz.", "rules.wyld")
    story = 'use "rules.wyld"\nstory s:\n    rest\namend procedure rest:{}\n    {}'
    (found,) = marked(story.format("  <- endless-replay", "rest"))
    marked(story.format("", found.hint.split("`")[1]))


def test_the_hint_for_once_works(marked, start):
    story = """
        procedure talk(who: text):
            * [once] Ask {who}  <- shared-once
            * Nod
        story s:
            talk "Ann"
            talk "Bob"
            talk "Ann"
    """
    (found,) = marked(story)
    mended = story.replace("[once]", found.hint.split("`")[1]).replace("  <- shared-once", "")
    marked(mended)
    game = start(mended)
    game.choose("Ask Ann")
    game.choose("Ask Bob")
    assert [option.label for option in game.options] == ["Nod"]
