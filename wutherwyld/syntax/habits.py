"""Recognises whole lines that were written as some other language, or plain sense, would have it.

Only lines that the grammar has refused come here, so a pattern need not be exact.
"""

import re
from typing import NamedTuple

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Mistake

_LONGEST = 200  # the patterns may backtrack


class _Habit(NamedTuple):
    pattern: str  # its group `at`, if it has one, is underlined
    message: str
    hint: str  # \g<name> stands for a group, and \g<snake> for `words` made into one name


_NOT_WYLD = "This is not how Wyld says it."
_ONE_WORD = "A name is one word, of letters, digits and underscores."
_THING = r"(?!(?:use|enum|kind|table|panel|always|test|amend|var|def|procedure|if|for|while)\b)"
_THING += r"(?P<kind>\w+) "
_TARGET = r"(?P<name>[\w.]+) *"

_ANYWHERE = (
    _Habit(r"(<{7}|={7}|>{7})( .*)?", "This is left over from a merge.", "Keep one version."),
    _Habit(r"```\w*", "This is a fence from a Markdown page.", "Remove the line."),
    _Habit(r"(?P<at>//|/\*|<!--).*", "This is not a comment.", "Start a comment with #."),
    _Habit(r"(==+|::) *(?P<words>\w[\w ]*?) *=*", _NOT_WYLD, r"Write `scene \g<snake>:`."),
    _Habit(
        r"(-> *|\*goto |<<jump |go to |\[\[(.*(->|\|))?)(?P<words>\w+)(>>|\]\])?",
        _NOT_WYLD,
        r"To go to a scene, write `play \g<words>`.",
    ),
    _Habit(
        r"(~ *|(\*|<<)?set )\$?(?P<name>\w+) *(to |=| (?=\d)) *(?P<value>.*?)(>>)?",
        _NOT_WYLD,
        r"Write `\g<name> = \g<value>`.",
    ),
    _Habit(
        r"(?P<at>(?P<words>Enum|Kind|Table|Amend|Def|Procedure|Let|For|On)) \w+.*[:=](.*\w)?",
        "The words of the language are in small letters.",
        r"Write `\g<snake>`. If this line is prose, start it with > and a space.",
    ),
    _Habit(r"(?P<at>~|<<).*", _NOT_WYLD, "Code has no marker: write it by itself on the line."),
)
_STATEMENTS = (
    _Habit(_TARGET + r"(?P<at>(?P<by>[-+])(?P=by))", _NOT_WYLD, r"Write `\g<name> \g<by>= 1`."),
    _Habit(
        _TARGET + r"(?P<at>=\+|\+ =|\+(?!=)) *(?P<value>\w.*)",
        "To add to something, the sign is `+=`.",
        r"Write `\g<name> += \g<value>`.",
    ),
    _Habit(
        _TARGET + r"(?P<at>==|:=) *(?P<value>[^=].*[^:]|\w)",
        "To set something, the sign is `=`.",
        r"Write `\g<name> = \g<value>`.",
    ),
    _Habit(
        _TARGET + r"(?P<at>(?P<by>[*/%])=) *(?P<value>.+)",
        _NOT_WYLD,
        r"Write `\g<name> = \g<name> \g<by> \g<value>`.",
    ),
    _Habit(r"(play|end) \w+(?P<at>:)", "This line opens no block.", "Remove the colon."),
    _Habit(
        r"(?P<verb>play|end) (?P<at>(?P<words>\w+ \w+))",
        _ONE_WORD,
        r"Give the name that it is declared with, such as `\g<verb> \g<snake>`.",
    ),
    _Habit(
        r"(el)?if (?P<at>(\w+ )?(has|have|contains) (?P<name>\w+)):?",
        _NOT_WYLD,
        r"To ask whether a list holds it, write `\g<name> in LIST`.",
    ),
    _Habit(
        r"(lose|spend|take|remove) (?P<value>\d+) (?P<name>\w+)",
        _NOT_WYLD,
        r"Write `\g<name> -= \g<value>`.",
    ),
    _Habit(
        r"(gain|get|give|add) (?P<value>\d+) (?P<name>\w+)",
        _NOT_WYLD,
        r"Write `\g<name> += \g<value>`.",
    ),
    _Habit(r"for (?P<at>each) (?P<rest>\w+ in .*)", _NOT_WYLD, r"Write `for \g<rest>`."),
    _Habit(
        r'choose (?P<at>[^"“]+)', "An option's label goes in quotes.", r'Write `choose "\g<at>"`.'
    ),
    _Habit(
        r'expect (not )?(?P<at>(?P<name>said|offered|ended|returned) (?P<value>\w+|".*"))',
        "Inside a condition, a call has brackets.",
        r"Write `\g<name>(\g<value>)`.",
    ),
)
_DECLARATIONS = (
    _Habit(
        r"((let|const|VAR|CONST|Var) )?(?P<name>\w+) *= *(?P<value>[^=].*)",
        "At the left margin, a variable is declared with `var`.",
        r"Write `var \g<name> = \g<value>`, or indent this line under its scene.",
    ),
    _Habit(
        r"var (?P<name>\w+) *: *(?P<value>\d+|true|false|\".*\")",
        "A variable takes its first value after `=`.",
        r"Write `var \g<name> = \g<value>`.",
    ),
    _Habit(
        r"var (?P<name>\w+)", "A variable needs a first value.", r"Write `var \g<name> = 0`, say."
    ),
    _Habit(
        r"(def|function|func|proc|sub) (?P<rest>\w+(\(.*\))?( -> [\w ]+)?:)",
        "A block of statements with a name is a procedure.",
        r"Write `procedure \g<rest>`. A `def` is one formula: `def rich = gold > 2`.",
    ),
    _Habit(r'use (?P<at>[^"“]*[./\\][^"]*)', "A path goes in quotes.", r'Write `use "\g<at>"`.'),
    _Habit(
        r'test (?P<at>[^"“\':]+):?', "A test's title goes in quotes.", r'Write `test "\g<at>":`.'
    ),
    _Habit(
        r"(?P<name>(?!else)\w+):",
        "This needs a kind before its name.",
        r"Write `scene \g<name>:`, say, or indent this line under its scene.",
    ),
    _Habit(
        _THING + r'(?P<at>"(?P<words>[\w ]+)")(?P<rest>( in .*)?:?)',
        "This needs a name before its title.",
        r"Write `\g<kind> \g<snake> \g<at>\g<rest>`.",
    ),
    _Habit(
        _THING + r'(?P<name>\w+)(?P<at>:) *(?P<title>".*"):?',
        "The colon comes last, after the title.",
        r"Write `\g<kind> \g<name> \g<title>:`.",
    ),
    _Habit(
        _THING + r'(?P<name>\w+)(?P<rows> in \w+ [\d., ]+) (?P<at>".*")(?P<rest>:?)',
        "The title comes straight after the name.",
        r"Write `\g<kind> \g<name> \g<at>\g<rows>\g<rest>`.",
    ),
    _Habit(
        _THING + r".* in \w+ (?P<at>(?P<low>\d+) *(-|–|to|\.\.\.) *(?P<high>\d+)):?",
        "A range has two dots.",
        r"Write `\g<low>..\g<high>`.",
    ),
    _Habit(
        _THING + r'\w+( ".*")? in (?P<at>\w+):?',
        "This does not say which row of the table it is in.",
        r"Write `in \g<at> 3` or `in \g<at> 1..6`, say.",
    ),
    _Habit(
        _THING + r"(?P<name>[a-z]\w*) (?P<at>[A-Z][\w' ]*):",
        "A title goes in quotes.",
        r'Write `\g<kind> \g<name> "\g<at>":`.',
    ),
    _Habit(
        _THING + r"(?P<at>(?P<words>\w+([- '](?!in |copies )\w+)+))( \".*\")?( in .*)?:",
        _ONE_WORD,
        r"Write `\g<kind> \g<snake>`, and put any title after it in quotes.",
    ),
)
_BY_RULE = {"statement": _STATEMENTS, "declaration": _DECLARATIONS}


def habit(code: str, rule: str) -> Mistake | None:
    """What the writer of a refused line most likely meant, with offsets from its start."""
    for pattern, message, hint in (*_ANYWHERE, *_BY_RULE.get(rule, ())):
        if len(code) <= _LONGEST and (match := re.fullmatch(pattern, code)):
            groups = match.groupdict("")
            snake = "_".join(re.findall(r"\w+", groups.get("words", "").lower()))
            start, end = match.span("at" if "at" in groups else 0)
            hint = match.expand(hint.replace(r"\g<snake>", snake))
            return Mistake(Code.SYNTAX, start, end, message, hint)
    return None
