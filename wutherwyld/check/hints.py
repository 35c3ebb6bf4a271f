"""Hints for the usual mistakes in names and types."""

import re

from wutherwyld.check.program import Program
from wutherwyld.check.report import listed
from wutherwyld.check.symbols import Enum, Kind, Package, Shape
from wutherwyld.check.types import BOOL, INT, TEXT, UNKNOWN, ListType, Type, common, fits
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.syntax import nodes

_DICE = "For chance, roll dice (`d6`, `2d6`) or `pick` from a list."
_ALIKE = "To compare two texts in any letter case, write `alike(TEXT, TEXT)`."
_ENDS = "A block ends where its indent does. Remove this line."
DECLARED = "Every thing is declared, at the left margin: `KIND NAME`. None is made during play."
# What writers bring from other languages: as a statement, and as a value.
STATEMENTS = {
    "continue": "There is no `continue`: put the rest of the loop under an `if`.",
    "end": "Name the ending: `end NAME`. A block ends where its indent does.",
    "play": "Name what to play: `play NAME`.",
    "set": "To assign, write `name = value`.",
    "var": "A `var` belongs at the left margin or at the top of a thing. For a local, write `let`.",
    "assert": "In a test, write `expect`. At the left margin, write `always`.",
    "repeat": "To repeat, write `for turn in 1..3:` or `while CONDITION:`.",
    "otherwise": "Write `else:`.",
    **dict.fromkeys(("jump", "divert"), "To go to a scene, write `goto NAME`."),
    **dict.fromkeys(("print", "say", "echo"), "Start prose with > and a space."),
    **dict.fromkeys(("image", "img"), 'Write `picture "FILE.png", "WHAT IT SHOWS"`.'),
    "super": "Inside an `amend`, write `original`.",
    "new": DECLARED,
    "anytime": "`anytime:` belongs at the left margin. To limit an option, use `[if ...]`.",
    "renamed": "A `renamed` line belongs at the left margin.",
    **dict.fromkeys(("elseif", "elsif"), "Write `elif`."),
    **dict.fromkeys(("endif", "endwhile", "endfor"), _ENDS),
}
VALUES = {
    "yes": "Write `true`.",
    "no": "Write `false`.",
    "range": "Write a range with two dots: `1..3`.",
    "length": "Write `len`.",
    "int": "To read a number from text, write `number(TEXT, OTHERWISE)`.",
    "contains": "Write `mentions(TEXT, WORDS)`, or `ITEM in LIST`.",
    **dict.fromkeys(("lower", "upper", "lowercase", "uppercase"), _ALIKE),
    "anytime": "The name of an `anytime` option needs nothing before it: `picked(NAME)`.",
    **dict.fromkeys(("chosen", "read_count", "times_picked"), "Write `picked(OPTION)`."),
    "input": 'Write `ask("QUESTION", "DEFAULT")`.',
    "super": "Inside an `amend`, write `original`.",
    **dict.fromkeys(("null", "nil", "nothing"), "Write `none`."),
    **dict.fromkeys(("random", "rand", "randint"), _DICE),
}


def for_name(name: str) -> str:
    if re.fullmatch(r"D[0-9]+", name):
        return f"With no count in front, dice have a small d: `{name.lower()}`."
    if re.fullmatch(r"[dD]F", name):
        return f"Give the number of dice first: `4{name}`."
    if kept := re.fullmatch(r"[dD][0-9]+k[hl]([0-9]{1,3})", name):
        return f"Give the number of dice first: `{int(kept[1]) + 1}{name}`, say."
    return VALUES.get(name.lower(), "")


def for_undeclared(name: str, value: nodes.Expression) -> str:
    """For a name that is given a value."""
    is_truth = value.span.text in ("true", "false")
    first = '""' if isinstance(value, nodes.Text) else "false" if is_truth else "0"
    return f"Declare it at the left margin: `var {name} = {first}`, say."


def for_type(given: Type, wanted: Type, node: nodes.Node, package: Package) -> str:
    """How to turn what was written into what is wanted."""
    words = node.span.text
    if given is TEXT and isinstance(node, nodes.Text):
        inside = words[1:-1]
        named = isinstance(wanted, Shape | Enum) and package.find(inside)
        if named or (wanted is INT and inside.isdigit()) or inside in ("true", "false"):
            return f"Leave out the quotes: `{inside}`."
        if isinstance(wanted, Kind):
            name = "_".join(re.findall(r"\w+", inside.lower())) or "NAME"
            return (
                f"A thing goes by its name, with no quotes. Declare it: `{wanted} {name} {words}`."
            )
    if isinstance(wanted, Kind) and words.isdigit():
        return f"A name cannot be a number. Start it with a letter: `scene_{words}`, say."
    if wanted is BOOL:
        if isinstance(node, nodes.Constant) and given is INT:
            return f"Write `true`, `false` or a whole comparison, such as `gold == {words}`."
        if isinstance(given, Shape):
            asks = f"`{words} in LIST`, `visits({words}) > 0` or `{words} != none`"
            return f"Say what you ask of it: {asks}."
        if isinstance(given, ListType):
            return f"To ask whether it holds anything, write `len({words}) > 0`."
        return f"Compare it: `{words} {'> 0' if given is INT else '== ...'}`."
    if wanted is TEXT:
        return f'Insert it in a string: "{{{words}}}".'
    if wanted is INT and given is TEXT:
        if isinstance(node, nodes.Text):
            return "Write a number in digits, with no quotes."
        return f"Write `number({words}, 0)`, which gives the 0 if that is no whole number."
    if wanted == ListType(UNKNOWN) and given is INT:
        return "To count, write a range, with two dots: `1..3`."
    if isinstance(wanted, ListType) and common(wanted.item, given):
        return f"Add it with `+=`, look for it with `in`, or make it a list: `[{words}]`."
    if isinstance(given, ListType) and fits(given.item, wanted):
        return f"Take one from it: `{words}[1]` or `pick({words})`."
    return ""


def for_few(wanted: Type, program: Program) -> str:
    """The values of a type, if they are few enough to list."""
    values = [str(member) for member in wanted.members] if isinstance(wanted, Enum) else []
    if isinstance(wanted, Kind):
        values = [t.name for t in program.things if t.is_a(wanted) and t.name[0] != "_"]
    return f"This takes {listed(values, 'or')}." if 1 < len(values) < 7 else ""


def for_missing_use(kind: str) -> str:
    """Which bundled stories would bring this kind with them."""
    stories = bundled_stories()
    declaration = re.compile(rf"^kind {re.escape(kind)}\b", re.MULTILINE)
    for name, folder in stories.items():
        if any(declaration.search(path.read_text("utf-8")) for path in folder.rglob("*.wyld")):
            mains = ((other, (f / "main.wyld").read_text("utf-8")) for other, f in stories.items())
            built_on_it = [other for other, main in mains if f"\nuse {name}\n" in f"\n{main}"]
            uses = " or ".join(f"`use {story}`" for story in (*built_on_it, name))
            return f"It comes with a bundled story. At the top of the file, add {uses}."
    return ""
