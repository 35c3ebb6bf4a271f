"""Each rule of the checker, as a story whose faulty lines are marked with their codes."""

import pytest

STORIES = {
    "names are known before they are declared, and locals only within their block": """
        story tale:
            play later
            if true:
                let inner = 1
            > {inner}                           <- unknown-name
            let later = 2
            for later in [later]:
                > {later}
            > {self} {[n for n in 1..2]} {n}    <- unknown-name
        scene later
        def lonely = self                       <- misplaced
    """,
    "names are declared once": """
        var gold = 0
        def gold = 1                            <- repeated-name
        enum mood: calm, cross
        enum sea: rough, calm                   <- repeated-name
        procedure p(n: int, n: int):            <- repeated-name
            pass
        panel status:
            | one
        panel status:                           <- repeated-name
            | two
        thing status:
            var lit = true
            var lit = false                     <- repeated-name
        story one
        story two                               <- repeated-name
    """,
    "fields and parts": """
        kind beast:
            var legs = 4
            def wild = true
            on bite(depth: int):
                pass
        beast hen:
            legs: 2
            wild: self.legs > 2
            var eggs = 0
            wings: 2                            <- unknown-field
            on peck:                            <- unknown-part
                pass
        beast dog:
            legs: "four"                        <- wrong-type
            bite: 1                             <- mismatch
        beast cat:
            def legs = 3                        <- mismatch
            on bite:                            <- mismatch
                pass
        story tale:
            hen.eggs += 1
            let any_beast = hen
            any_beast.eggs += 1                 <- unknown-field
            hen.wild = false                    <- not-assignable
            hen.bite 2
    """,
    "types": """
        kind beast
        kind bird is beast
        bird hen
        beast dog
        enum mood: calm, cross
        story tale:
            let herd: list of beast = [hen]
            let mixed = [hen, dog, none]
            let flock: list of bird = mixed     <- wrong-type
            let nobody: bird = none
            let count: int = none               <- wrong-type
            let jumble = [1, "two"]             <- wrong-type
            let blank = []                      <- needs-type
            let odd: number = 1                 <- unknown-name
            herd += hen
            herd += mixed
            herd -= none
            herd -= mixed                       <- wrong-type
            let words = "a" + "b"
            words -= "b"                        <- wrong-type
            > {calm < cross} {hen == dog} {1 in 1..3} {len("abc")}
            > {calm < 1}                        <- wrong-type

            > {"a" < "b"}                       <- wrong-type

            > {"a" + 1}                         <- wrong-type

            > {herd - herd}                     <- wrong-type

            > {1 if true else "no"}             <- wrong-type

            > {sorted(herd)}                    <- wrong-type

            > {first([1])}                      <- wrong-type
            while 1:                            <- wrong-type
                pass
            end hen                             <- wrong-type
    """,
    "arguments": """
        procedure fight(power: int, began = true):
            pass
        story tale:
            fight 1
            fight 1, false
            fight began = false, power = 2
            fight                               <- arguments
            fight 1, true, 2                    <- arguments
            fight 1, begun = true               <- arguments
            fight 1, power = 2                  <- arguments
            fight began = true, 1               <- arguments
            fight 1, 2                          <- wrong-type
            let got = fight(1)                  <- wrong-type
            let most = max()                    <- arguments
            len [1]                             <- not-callable
    """,
    "branches": """
        enum grade: setback, tradeoff, breakthrough
        procedure act -> grade:
            return tradeoff
        story tale:
            act:                                <- missing-branch
                breakthrough:
                    pass
                setback:
                    pass
            act:
                setback, tradeoff:
                    pass
                [breakthrough, tradeoff]:       <- repeated-branch
                    pass
            act:
                else:
                    pass
                setback:                        <- repeated-branch
                    pass
            act:                                <- misplaced
                > You try.
            match d6:
                1..3:
                    pass
                "four":                         <- wrong-type
                    pass
    """,
    "every path returns": """
        enum side: left, right
        ending over
        procedure asked -> int:
            * One
                return 1
            * Out
                end over
        procedure matched(way: side) -> int:
            match way:
                left:
                    return 1
                right:
                    return 2
        procedure endless -> int:
            while true:
                return 1
        procedure looped -> int:                <- missing-return
            for n in 1..3:
                return n
        procedure bare -> int:
            return                              <- missing-return
        story tale
    """,
    "pure places": """
        procedure luck -> int:
            return d6
        var gold = d6                           <- impure
        def rich = luck() > 2                   <- impure
        always pick([1]) > 0                    <- impure
        panel status:
            let shown = gold
            shown += 1
            gold += 1                           <- impure
            * Ask                               <- impure
            play tale                           <- impure
        story tale "{shuffle([1])}":            <- impure
            * [if d6 > 1] Go                    <- impure
            * Stay {luck()}                     <- impure
                gold = luck()
    """,
    "cycles of formulas": """
        def one = two
        def two = one                           <- cycle
        def typed: int = typed + 1              <- cycle
        def either(n: int) -> int = either(1) if n > 0 else either(2)   <- cycle
        def stops(n: int) -> int = 0 if n == 0 else stops(n - 1)
        def guarded(n: int) -> bool = n == 0 or guarded(n - 1)
        def each(n: int) -> int = sum([each(m) for m in 1..n - 1])
        kind link:
            def ready = true
            def next: link = none
            def depth: int = 1 + self.next.depth
        link last:
            ready: self.ready                   <- cycle
            depth: 0
        story tale
    """,
    "a cycle of initial values": """
        var hen: int = egg                      <- cycle
        var egg: int = hen
        story tale
    """,
    "a cycle of kinds": """
        kind hen is egg
        kind egg is hen                         <- cycle
        story tale
    """,
    "tables": """
        kind omen is scene
        table short: d6 of omen                 <- table-gap
        omen crow in short 1, 3..5
        table wide: 2d6 of omen
        omen owl in wide 2..12
        omen wren in wide 1                     <- row-off-die
        scene stranger in wide 7                <- wrong-type
        table flat: d0 of omen                  <- bad-dice
        story tale:
            wide[2] = [owl]                     <- not-assignable
    """,
    "a misspelt table leaves no gap": """
        table omens: d6 of scene
        scene crow in omens 1..3
        scene owl in omnes 4..6                 <- unknown-name
        story tale
    """,
    "the words of a test": """
        story tale:
            expect true                         <- misplaced
            > {said("it")}                      <- misplaced
            break                               <- misplaced
        test "it":
            dice "six"                          <- wrong-type
            * Ask                               <- misplaced
    """,
    "a library has nothing to play, and needs nothing": """
        procedure rest:
            pass
    """,
    "scenes alone are nothing to play": """
        scene glade                             <- nothing-to-play
    """,
    "every fault is found in one run, in file order": """
        story tale:
            if gold > 1                         <- unknown-name, missing-colon
                The wind blows.                 <- bare-prose
            > You have {1 + true}.              <- wrong-type
        var name = “Ann”                        <- curly-quote
        scene glade:
            > {name} and {gold} are not told again.
            play river                          <- unknown-name
    """,
}


@pytest.mark.parametrize("name", STORIES)
def test_story(marked, name):
    marked(STORIES[name], "error")


@pytest.fixture
def base(write):
    write(
        """
        var gold = 1
        def _secret = 2
        def toll = _secret
        procedure rest(hours: int):
            pass
        scene camp
        story tale:
            > {toll}
        """,
        "base.wyld",
    )


@pytest.mark.usefixtures("base")
def test_amendments_keep_their_sort_and_type(marked):
    story = """
        use "base"
        amend var gold = "one"                  <- wrong-type
        amend procedure rest:                   <- mismatch
            pass
        amend def camp = 1                      <- mismatch
        amend def _secret = 3                   <- private-name
        amend def tol = 3                       <- unknown-name
    """
    marked(story, "error")


@pytest.mark.usefixtures("base")
def test_a_used_story_keeps_the_meaning_of_a_hidden_name(start):
    assert start('use "base"\ndef toll = 9\ndef _secret = 7').text.endswith("2")


def test_the_later_use_wins_and_names_pass_through(write, start):
    write("def deep = 1", "deep.wyld")
    write('use "deep"\ndef shared = "first"', "first.wyld")
    write('use "deep"\ndef shared = "second"', "second.wyld")
    game = start('use "first"\nuse "second"\nstory tale:\n  > {shared} {deep}')
    assert game.text == "second 1"


def test_a_cycle_of_use_shows_its_chain(write, findings):
    write('use "third"', "second.wyld")
    write('use "story"', "third.wyld")
    (found,) = findings('use "second"\nstory tale')
    assert "story uses second uses third uses story" in found.message


def test_a_missing_use_is_one_mistake(marked):
    (found,) = marked("""
        encounter hare in underbrush 3:         <- unknown-name
            health -= 1
            fight poacher
    """)
    assert "`use lyretta`" in found.hint


def test_where_goto_and_ask_cannot_stand(marked):
    marked(
        """
        story tale:
            goto over               <- wrong-type
            on exit:
                goto tale           <- misplaced
        ending over:
            goto tale               <- misplaced
        panel map:
            goto tale               <- impure
        var name = ask("?", "")     <- impure
        test "it":
            goto tale               <- misplaced
            ask "?", ""             <- misplaced
        """,
        "error",
    )


def test_where_original_cannot_stand(marked, write):
    write("scene gate\nprocedure greet(n: int) -> int:\n    return n\nstory tale", "base.wyld")
    marked(
        """
        use "base"
        amend gate:
            var new = original      <- misplaced
            original                <- misplaced
        amend procedure greet(n: int):
            original                <- arguments
            > {original(n)}         <- impure
            return original         <- wrong-type
        """,
        "error",
    )
