"""Writes small games at random, full of cycles and of values that can be merged."""

WORLD = """
kind item
item rope
item lamp "a lamp, with {oil[1]} to burn"
item key
kind room is scene:
    var seen = false
    on search -> int:
        return d2
var pack: list of item = []
var shelf "Shelf": list of item = [rope]
var hand = [1, 2]
var oil = [1]
var notes: list of text = []
var word = "a"
var misses = 0
var luck = 1
var hp "Health" = 2:
    on change(wanted):
        hp = min(wanted, 2)
        if hp <= 0:
            end done
var friend: room = none
def LIMIT = 2
table finds: d3 of item
item coin in finds 1..3
item bone in finds 3
table omens: d2 of text
    1: "calm"
    2: "fog {luck}"
procedure toss -> bool:
    return d2 == 1
procedure best_of(rounds: int) -> int:
    let wins = 0
    for round in 1..rounds:
        if toss():
            wins += 1
        elif luck == 0:
            break
    return wins
procedure dare -> bool:
    * Dare.
        return toss()
    * Do not.
        return false
procedure hits(faces: list of int) -> int:
    let count = 0
    for face in faces:
        if face >= 2:
            count += 1
    return count
ending done
ending triumph:
    won: true
story tale:
    goto room0
"""
ROOMS = 3
TESTS = """rope in pack; key not in pack; count(pack, lamp) > 1; len(shelf) > 1; lamp in shelf;
    pack == []; misses >= LIMIT; misses == 1; 1 < misses; misses in 1..2; visits(<room>) > 0;
    visits(<room>) >= 2; <room>.seen; luck > 0; hp == 2; word == "b"; len(notes) > 1;
    hand[1] > hand[2]; sum(hand) > 3; 3 in hand; friend == none; max(misses, 1) == 2"""
ROLLS = """d2 == 1; 2d2 > 2; toss(); toss() and <test>; <test> or toss(); best_of(2) > 0; dare();
    hits(pool(2, 3)) == 1; max(pool(2, 3)) == 3; 3d2kh2 > 3; 2dF > 0; <room>.search() == 2;
    roll(finds) == bone; roll(omens) == "calm"; openly(dare()); d2 + best_of(1) > luck + 1;
    len([face for face in pool(2, 3) if face > 1]) == 2; (d2 if toss() else 0) == 1"""
CHANGES = """if count(pack, lamp) < 2: pack += lamp; if key not in pack: pack += key;
    if rope not in pack: pack += rope; pack -= <item>; shelf -= <item>; hp -= 1;
    shelf = [<item>, <item>]; if misses < 3: misses += 1; misses = 0; luck = 1 - luck;
    hp += 1; <room>.seen = true; word = pick(["a", "b"]); hand = pool(2, 3); reset <room>;
    hand = shuffle(hand); hand[1] = d2; notes = [word, "c"]; friend = <room>; oil = [];
    > {hand} {word} {vary("x", "y")}; > {friend.seen}; > {shelf}; > {6 / luck}; > {hand[hp]};
    word = roll(omens); luck = d2 - 1"""


class _Writer:
    def __init__(self, chance):
        self.chance, self.lines = chance, []

    def form(self, forms):
        form = self.chance.choice(forms.split(";")).strip()
        holes = {
            "<test>": lambda: self.form(TESTS),
            "<item>": lambda: self.chance.choice(["rope", "lamp", "key"]),
            "<room>": lambda: f"room{self.chance.randrange(ROOMS)}",
        }
        for hole, filling in holes.items():
            while hole in form:
                form = form.replace(hole, filling(), 1)
        return form

    def write(self, depth, line):
        self.lines.append("    " * depth + line)

    def change(self, depth):
        self.write(depth, self.form(CHANGES).replace(": ", ":\n" + "    " * (depth + 1)))

    def block(self, depth):
        for _ in range(self.chance.randrange(3)):
            self.change(depth)
        if depth < 4 and self.chance.random() < 0.6:
            self.write(depth, f"if {self.form(self.chance.choice([TESTS, ROLLS]))}:")
            self.block(depth + 1)
        self.write(
            depth, self.form("goto <room>;" * 6 + "end done; end triumph; end triumph; pass")
        )

    def story(self):
        for room in range(ROOMS):
            self.write(0, f"room room{room}:")
            self.write(1, "* Go on.")
            self.block(2)
            self.write(1, f"* {self.form('[if <test>]; [once]; [pay 1 luck]; [if <test>]')} Try.")
            self.block(2)
        if self.chance.random() < 0.3:
            self.lines += ["anytime:", "    * [as rest] [if picked(rest) < 2] Rest."]
            self.change(2)
        return WORLD + "\n".join(self.lines)


def small_game(chance):
    return _Writer(chance).story()
