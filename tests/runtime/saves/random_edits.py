"""Makes a small story at random, and edits it at random."""

import re
from dataclasses import dataclass, field
from itertools import count

WORLD = """\
var gold = 1
var fame = 2
enum mood: calm, cross
thing rope "Rope" in loot 1
thing lamp "Lamp" in loot 2
table loot: d2 of thing
"""
RENAMES = ["road", "inn", "haggle", "stake", "each", "luck", "rope", "loot", "calm", "gold", "tale"]
DECLARABLE = ["road", "inn", "haggle", "rope", "loot", "calm", "gold"]


@dataclass(eq=False)
class Line:
    old: str | None
    new: str | None
    block: list = field(default_factory=list)

    @property
    def text(self):
        return self.old or self.new or ""

    def walk(self):
        yield self
        for line in self.block:
            yield from line.walk()


def kept(text, *block):
    return Line(text, text, [*block])


def added(line):
    line.old = None
    return line


def written(lines, version, indent=""):
    for line in lines:
        if text := getattr(line, version):
            yield indent + text
            # A menu's options stand level with its question.
            yield from written(line.block, version, indent + "    " * (text[0] != "?"))


class Author:
    def __init__(self, chance):
        self.chance, self.numbers = chance, count(1)
        self.routines = [
            kept("procedure haggle(stake: int, ware: thing, from: table of thing, how: mood):"),
            kept('scene inn "The Inn":'),
            kept('scene road "The Road":'),
            kept('story tale "A Tale":'),
        ]
        call = "haggle gold % 5, rope, loot, calm"
        for routine, calls in zip(
            self.routines, ([], [call], [call, "play inn"], ["play road", call]), strict=True
        ):
            routine.block = [kept("let luck = d20"), *self.block(calls, 2), kept("| Luck {luck}.")]
            waits = kept(chance.choice(calls)) if calls else self.menu([], 1)
            routine.block[1:1] = [self.effect(), waits]
        self.routines[0].block.append(kept("| {stake} for {ware}, {how == cross}, {from[2]}."))
        story = self.routines[-1]
        story.block = [kept("for each in 1..3:", *story.block, kept("| Day {each}."))]
        if chance.random() < 0.5:
            options = [self.option([], 2, tags) for tags in ("[once] ", "[if gold % 2 == 0] ")]
            self.routines.append(kept("anytime:", *options))
        self.renamed, self.procedures, self.reworded = None, "", {}

    def words(self):
        return f"W{next(self.numbers)}."

    def effect(self):
        forms = ["gold += N", "fame += N", "fame = (fame * 3 + gold) % N + d4"]
        return kept(self.chance.choice(forms).replace("N", str(self.chance.randint(2, 9))))

    def block(self, calls, room):
        return [self.statement(calls, room) for _ in range(self.chance.randint(1, 3))]

    def statement(self, calls, room):
        sort = self.chance.randrange(8 if room else 4)
        if sort == 0:
            inserted = self.chance.choice(["", " {gold}", ' {stages("a", "b", "c")}'])
            return kept(f"| {self.words()}{inserted}")
        if sort == 3 and calls:
            return kept(self.chance.choice(calls))
        if sort < 4:
            return self.effect()
        if sort == 4:
            test = self.chance.choice(["gold % 2 == 0", "fame % 3 > 0"])
            return kept(f"if {test}:", *self.block(calls, room - 1))
        if sort == 5 and room == 2:
            return kept("for _twice in 1..2:", *self.block(calls, room - 1))
        return self.menu(calls, room)

    def option(self, calls, room, tags):
        prose = [kept(f"| {self.words()}")]
        block = self.chance.choice([[], prose, prose + self.block(calls, room - 1)])
        if self.chance.random() < 0.3:
            tags += f"[as {(name := f'option{next(self.numbers)}')}] "
            block = [*block, kept(f"| {self.words()} {{picked({name})}}")]
        return kept(f"* {tags}{self.words()}", *block)

    def menu(self, calls, room):
        options = [self.option(calls, room, tags) for tags in ("[once] ", "")]
        return kept(f"? {self.words()}", *options)

    # Edits

    def any_line(self, pattern):
        """An unedited line that matches, and the block that it is in."""
        found = [
            (line, holder.block)
            for routine in self.routines
            for holder in routine.walk()
            for line in holder.block
            if holder.old and line.old and line.old == line.new
            if re.match(pattern, line.text)
        ]
        return self.chance.choice(found) if found else (kept("pass"), [kept("pass")])

    def put(self, block, line):
        block.insert(self.chance.randint(0, len(block)), line)

    def reword(self):
        line, _ = self.any_line(r"[|?*].* W")
        if old := re.search(r"W\d+\.", line.text):
            line.new = line.old.replace(old[0], new := self.words())
            self.reworded[old[0]] = new

    def add_statement(self):
        self.put(self.any_line("[^*]")[1], added(self.statement([], 1)))

    def remove_statement(self):
        line, block = self.any_line(r"(?!let|\*|for each)")
        if sum(bool(each.new) for each in block) > 1:
            line.new = None

    def add_option(self):
        self.put(self.any_line(r"\*")[1], added(self.option([], 1, "[once] ")))

    def replace_option(self):
        line, block = self.any_line(r"\* \[once")
        if line in block:
            line.new = None
            block.insert(block.index(line), added(self.option([], 1, "[once] ")))

    def name_option(self):
        line, block = self.any_line(r"\* (?!.*\[as)")
        if line in block:
            line.new = line.old.replace("W", f"[as option{next(self.numbers)}] W")

    def swap_options(self):
        self.any_line(r"\*")[1].reverse()

    def move_statement(self, respelt=lambda text: text):
        line, block = self.any_line("gold|fame")
        if line in block:
            at = self.chance.choice([0, len(block), self.chance.randint(0, len(block))])
            block.insert(at, Line(None, respelt(line.old)))
            line.new = None

    def move_to_another_routine(self):
        line, block = self.any_line("gold|fame")
        if sum(bool(each.new) for each in block) > 1:
            self.put(self.chance.choice(self.routines[:4]).block, Line(None, line.old))
            line.new = None

    def change_number(self):
        line, _ = self.any_line("gold|fame|if|let luck")
        line.new = re.sub(r"\d+", lambda found: str(int(found[0]) + 1), line.text, count=1)

    def move_and_change(self):
        self.move_statement(lambda text: f"{text} + 1")

    def move_into_procedure(self):
        def call(text):
            name = f"moved{next(self.numbers)}"
            self.procedures += f"procedure {name}:\n    {text}\n"
            return name

        self.move_statement(call)

    def add_let(self):
        _, block = self.any_line("[^*]")
        name, value = f"price{next(self.numbers)}", self.chance.choice(["0", "gold", "fame * 2"])
        lines = [Line(None, f"let {name} = {value}")]
        if self.chance.random() < 0.5:
            lines.append(Line(None, "if gold > 3:", [kept(f"{name} = 7")]))
        at = self.chance.randint(0, len(block))
        block[at:at] = lines
        block.append(added(kept(f"| Price {{{name}}}.")))

    def rename(self):
        name = self.chance.choice(RENAMES)
        # A story that is renamed and edited at once is another story, unless it says otherwise.
        self.renamed = name, name == "tale" or (name in DECLARABLE and self.chance.random() < 0.4)

    EDITS = (
        reword, add_statement, remove_statement, add_option, replace_option, swap_options,
        move_statement, move_and_change, move_into_procedure, add_let, rename, rename,
        move_to_another_routine, change_number, name_option,
    )  # fmt: skip

    def text(self, version):
        text = WORLD + "\n".join(written(self.routines, version)) + "\n"
        text += self.procedures * (version != "old")
        if version == "new" and self.renamed:
            name, declared = self.renamed
            text = re.sub(rf"\b{name}\b", f"{name}_2", text)
            text += f"renamed {name} to {name}_2\n" * declared
        return text
