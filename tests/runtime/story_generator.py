"""Writes well-typed stories at random."""

from contextlib import contextmanager

WORLD = """
enum grade: low, high
kind beast is scene:
    var hp "{self}" = 2:
        on change(wanted):
            if wanted < 0:
                * Spare {self}.
                * [once] [as let_be] Let it be.
                    self.hp = wanted
            else:
                self.hp = wanted
    var pack = [1]
    def might(by = 1) = self.hp + by
    on bite(force: int) -> int:
        return force
beast wolf "the wolf {gold}" in wild 1..2:
    def might(by = 1) = 7
    * Run.
    on bite(force: int) -> int:
        * [as duck] Duck.
            return 0
        * Stand.
            return force + d6
beast crow in wild 2..3
table wild: d3 of beast
var gold "Gold" = 3
var tally = 0:
    on change(wanted):
        tally = max(wanted, 0)
var words "Words" = "*a*"
var rolls "Rolls" = [1, 2]
var herd = [wolf, crow]
var foe = wolf
var lit = false
var mood = low
ending done:
    * Close the book.
procedure plain(a: int, b = 2) -> int:
    gold += 1
    return a - b
procedure ask(a: int) -> int:
    * Keep {a}.
        return a
    * [pay 1 gold] [as gamble] Roll.
        return d6
procedure act -> grade:
    return low if d6 < 4 else high
"""

# By type: what needs nothing, then forms whose <holes> are filled in turn. "!" marks impure ones.
FORMS = {
    "int": (
        ["0", "1", "2", "3", "gold", "tally", "wolf.hp", "picked(ask.gamble)", "picked(wolf.duck)"],
        """<int> + <int>; <int> - <int> + <int> - <int>; <int> * <int>; <int> / (2 + <int>);
        <int> % 3; -<int>; len(<ints>); sum(<ints>); max(<int>, <int>); min(<ints> + [9]);
        count(<ints>, <int>); index(<beasts>, <beast>); (<ints> + [1])[1]; <beast>.hp;
        <beast>.might(<int>); visits(<beast>); len(<text>); !d6; !2d4; !ask(<int>);
        picked(<beast>.let_be);
        !plain(<int>); !plain(b = <int>, a = <int>); !<beast>.bite(<int>); !pick(<ints> + [0])""",
    ),
    "bool": (
        ["true", "false", "lit"],
        """<int> < <int>; <ints> == <ints>; <grade> <= <grade>; <text> != <text>; not <bool>;
        <bool> and <bool>; <bool> or <bool> or <bool>; <int> in <ints>; <int> not in <int>..<int>;
        <beast> == <beast>; any([<bool> for z in <ints>])""",
    ),
    "ints": (
        ["rolls", "[1]", "crow.pack"],
        """[<int>, <int>]; 1..<int> % 4; <ints> + <ints>; sorted(<ints>); !shuffle(<ints>);
        [z + <int> for z in <ints> if <bool>]; [z for b in <beasts> for z in b.pack];
        !pool(2, 6)""",
    ),
    "text": (
        ["words", '"x"', "title(gold)"],
        "<text> + <text>; join(<ints>, <text>); join(<beasts>, <text>); title(<beast>.hp)",
    ),
    "beast": (["wolf", "crow", "foe"], "first(<beasts>); !roll(wild); !pick(<beasts>)"),
    "beasts": (["herd", "every(beast)"], "wild[2]; [<beast>]; [b for b in <beasts> if <bool>]"),
    "grade": (["low", "high", "mood"], "max(<grade>, <grade>); !act()"),
}
WRITTEN = {"ints": "list of int", "beasts": "list of beast"}
SIMPLE = """gold += <int>; tally -= <int>; words = <text>; rolls += <int>; rolls += <ints>;
    rolls -= <int>; rolls[1] += <int>; herd -= <beast>; foe = <beast>; lit = <bool>; mood = <grade>;
    wolf.hp -= <int>; first([<beast>]).hp -= <int>; foe.pack += <int>; play <beast>; reset <beast>;
    ask <int>; plain <int>; foe.bite <int>; > {<?int>} and {<?beasts>};
    ! {vary(<?text>, "b")} {<?grade>} {<?bool>}"""


class Author:
    def __init__(self, chance):
        self.chance, self.locals, self.lines, self.depth, self.loops = chance, [], [], 1, 0

    def form(self, forms, pure=False):
        forms = [form.strip() for form in forms.split(";")]
        return self.chance.choice([f for f in forms if not (pure and f.startswith("!"))])

    def fill(self, form, room, pure=False):
        for type_ in FORMS:
            for hole in (f"<{type_}>", f"<?{type_}>"):
                while hole in form:
                    form = form.replace(hole, self.value(type_, room, pure or "?" in hole), 1)
        return form

    def value(self, type_, room, pure):
        leaves, forms = FORMS[type_]
        if room == 0 or self.chance.random() < 0.3:
            return self.chance.choice(leaves + [n for n, of in self.locals if of == type_])
        form = self.form(f"{forms}; <{type_}> if <bool> else <{type_}>", pure)
        return f"({self.fill(form.lstrip('!'), room - 1, pure)})"

    def write(self, form):
        self.lines.append("    " * self.depth + self.fill(form, 2))

    @contextmanager
    def under(self, form, *bound):
        self.write(form)
        count, self.depth = len(self.locals), self.depth + 1
        self.locals += bound
        yield
        del self.locals[count:]
        self.depth -= 1

    def blocks(self, *heads):
        for head in heads:
            with self.under(head):
                self.block()

    def block(self):
        for _ in range(self.chance.randint(1, 3)):
            self.statement()

    def statement(self):
        sort, name = self.chance.randrange(12 if self.depth < 4 else 6), f"x{len(self.lines)}"
        if sort < 4:
            self.write(self.form(SIMPLE))
        elif sort == 4:
            type_ = self.chance.choice(list(FORMS))
            self.write(f"let {name}: {WRITTEN.get(type_, type_)} = <{type_}>")
            self.locals.append((name, type_))
        elif sort == 5:
            with self.under("if <bool> and <bool>:"):
                self.write("break" if self.loops else self.form("return; end done; leave tale"))
        elif sort == 6:
            self.blocks(*["if <bool>:", "elif <bool>:", "else:"][: self.chance.randint(1, 3)])
        elif sort == 7:
            with self.under(self.form("match <grade>:; act:")):
                self.blocks("low:", "high:")
        elif sort == 8:
            with self.under("match <int>:"):
                self.blocks("0 + <?int>, 1..2:", "<?ints> + [0]:")
        elif sort == 9:
            self.write("? <?int>")
            self.blocks("* [if <?bool>] [once] One.", "* [pay abs(<?int>) foe.hp] Two {<?int>}.")
            with self.under(f"* [for {name} in <?ints>] [once] {{{name}}}", (name, "int")):
                self.block()
            self.blocks("else:")
        else:
            self.loops += 1
            head = f"for {name} in <ints>:" if sort == 10 else "while d6 > 2 and <bool>:"
            with self.under(head, *[(name, "int")] * (sort == 10)):
                self.block()
            self.loops -= 1

    def anytime(self):
        self.lines.append("anytime:")
        self.locals = []
        self.blocks('* [needs <?bool>, "luck"] [once] Eat.')
        with self.under("* [as drink] [for sip in <?ints>] [if <?bool>] {sip}", ("sip", "int")):
            self.write(self.form(SIMPLE))

    def story(self):
        self.lines.append("procedure middle:")
        self.block()
        self.lines.append("story tale:\n    middle")
        self.locals = []
        self.block()
        self.block()
        if self.chance.random() < 0.5:
            self.anytime()
        return WORLD + "\n".join(self.lines)
