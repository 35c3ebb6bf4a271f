"""What could be typed next, the likeliest first."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from wutherwyld.authoring.lsp.cursor import Cursor, last_operand
from wutherwyld.check import types
from wutherwyld.check.builtins import PROCEDURES, Trait, having
from wutherwyld.check.calls import signature
from wutherwyld.check.option_names import options_of
from wutherwyld.check.scope import typed_by
from wutherwyld.check.symbols import (
    Builtin,
    Copies,
    Enum,
    EnumMember,
    Kind,
    Local,
    Member,
    Routine,
    Shape,
    Symbol,
    Table,
    Thing,
    Variable,
)
from wutherwyld.check.types import UNKNOWN, ListType, TableType, Type
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.syntax import keywords, nodes

_OPERANDS = sorted(keywords.VALUES - {"self"} | keywords.OPERATORS | {"if", "else"})
_OPTION_TAGS = sorted(keywords.OPTION_TAGS - {"no", "odds"} | {"no odds"})

# More than an editor shows at once, and few enough to send at every keystroke.
MOST_SENT = 60

_NEW_NAME = re.compile(r"(let|for|var|def)\s+|.*\bfor\s+")
_TYPE = re.compile(r"(let|var|def|on|procedure|amend)\s[^=]*(:|\bof\s)\s*|.*->\s*(list of )*")
_PICKED = re.compile(r"\bpicked\(\s*(?:([^()]+)\.)?$")
_ASSIGNMENT = re.compile(r"(\S+)\s*[-+]?=\s*")
_CALL = re.compile(r"(\S+)\s+([^(\[]*,\s*)?")
_BRACKETED_CALL = re.compile(r"(.*)\(([^()\[]*,)?\s*")


class Suggestion(NamedTuple):
    label: str
    symbol: Symbol | None = None
    text: str = ""  # what is inserted, if not the label


def suggestions(cursor: Cursor) -> list[Suggestion]:
    lead = cursor.lead
    if cursor.place in ("text", "string", "comment"):
        return []
    if not cursor.indent and lead.split()[:1] == ["renamed"]:
        return _renamed(cursor)
    if found := _PICKED.search(lead):
        return _option_names(cursor, found[1])
    if cursor.place == "tag" and lead.split() == ["as"]:
        return []
    if lead.endswith(".") and not lead.endswith(".."):
        return _named(_members(cursor, cursor.type_of(last_operand(lead[:-1]))))
    if cursor.place == "tag" and not lead:
        return _words(sorted(keywords.QUESTION_TAGS) if cursor.marker == "?" else _OPTION_TAGS)
    if cursor.place == "tag" and lead.split() == ["no"]:
        return _words(["odds"])
    if cursor.place != "code":
        return _expression(cursor)
    if _TYPE.fullmatch(lead):
        return _words(sorted(keywords.TYPES)) + _of_sort(cursor, Kind, Enum)
    if not cursor.indent:
        return _declaration(cursor)
    if lead.split() == ["on"]:
        return _parts(cursor)
    if any(isinstance(node, nodes.Table) for node in cursor.around) and ":" not in lead:
        return []  # a row starts with its numbers
    return _expression(cursor) if lead else _start_of_line(cursor)


def shortlist(offers: list[Suggestion], word: str) -> list[Suggestion]:
    """All, if they are few. Otherwise the likeliest that have the typed letters in order."""
    if len(offers) <= MOST_SENT:
        return offers
    typed = unicodedata.normalize("NFC", word).casefold()

    def has_letters(offer: Suggestion) -> bool:
        rest = iter(offer.label.casefold())
        return all(letter in rest for letter in typed)

    def distance(offer: Suggestion) -> tuple[bool, ...]:
        label = offer.label.casefold()
        return label != typed, not label.startswith(typed), typed not in label

    return sorted(filter(has_letters, offers), key=distance)[:MOST_SENT]


def _declaration(cursor: Cursor) -> list[Suggestion]:
    amendable = [s for s in cursor.package.inherited.values() if s.package.home]
    match re.sub('".*"', "", cursor.lead).split():
        case []:
            return _of_sort(cursor, Kind) + _words(
                sorted(keywords.DECLARATIONS | {"renamed", "anytime:"})
            )
        case ["use"]:
            return _words(bundled_stories())
        case ["amend"]:
            things = [symbol for symbol in amendable if isinstance(symbol, Thing)]
            return _named(things) + _words(["var", "def", "procedure"])
        case ["amend", word] if word in ("var", "def", "procedure"):
            noun = "variable" if word == "var" else word
            return [_replacing(symbol) for symbol in amendable if symbol.noun == noun]
        case words if "=" in words or words[0] == "always":
            return _expression(cursor)
        case ["kind", _, "is"]:
            return _of_sort(cursor, Kind)
        case ["table", *_, "of"]:
            return _words(["text", "int"]) + _of_sort(cursor, Kind)
        case [kind, *_, "in"]:
            placed = cursor.symbol_of(kind)
            return _named(
                table
                for table in cursor.names.values()
                if isinstance(table, Table) and isinstance(table.kind, Kind)
                if isinstance(placed, Kind) and placed.is_a(table.kind)
            )
    return []


def _option_names(cursor: Cursor, before_dot: str | None) -> list[Suggestion]:
    """What `picked` takes: a name, or with no dot yet, what holds some."""
    package = cursor.package
    if before_dot:
        given = cursor.type_of(before_dot)
        holder = given if isinstance(given, Shape) else cursor.symbol_of(before_dot)
        return _named(options_of(holder, package) if isinstance(holder, Shape | Member) else [])
    at_any_time = options_of(None, package) if cursor.holder else []
    holders = [s for s in cursor.names.values() if isinstance(s, Thing | Member)]
    return _named(
        [
            *options_of(cursor.holder, package),
            *at_any_time,
            *(h for h in holders if options_of(h, package)),
        ]
    )


def _renamed(cursor: Cursor) -> list[Suggestion]:
    """Only the new name is one that the story has."""
    match cursor.lead.split():
        case [_, _] if cursor.lead[-1].isspace():
            return _words(["to"])
        case [_, _, "to"]:
            return _named(cursor.package.own.values())
        case [_, _, "to", owner] if owner.endswith("."):
            symbol = cursor.symbol_of(owner[:-1])
            return _named(_members(cursor, symbol.kind if isinstance(symbol, Copies) else symbol))
    return []


def _start_of_line(cursor: Cursor) -> list[Suggestion]:
    words = sorted(keywords.STATEMENTS)
    match cursor.around:
        case [*_, nodes.Match() as match]:
            return _branches(cursor, match, cursor.program.types.get(match.subject))
        case [*_, nodes.Armless(span=span, call=call)]:  # the first branch, with no colon yet
            callee = cursor.symbol_of(call.callee.span.text)
            if callee and isinstance(result := _type(callee), Enum):
                return _branches(cursor, nodes.Match(span, call, []), result)
        case [*_, nodes.Var()]:
            settings = [Suggestion(word, text=f"{word} ") for word in ("spendable:", "price_note:")]
            return [*settings, Suggestion("on change(wanted):")]
        case [*_, nodes.Block() as block]:
            parts = [part._replace(label=f"on {part.label}") for part in _parts(cursor)]
            members = _fields(cursor, block) + parts + _words(["var", "def"])
            return members + _statement(cursor, words)
        case [nodes.Test(), *_]:
            words = sorted(keywords.DIRECTIONS) + words
    return _statement(cursor, words)


def _statement(cursor: Cursor, words: list[str]) -> list[Suggestion]:
    def can_start(symbol: Symbol) -> bool:
        return not isinstance(symbol, Builtin) or symbol.name in {*PROCEDURES, "original"}

    names = sorted(filter(can_start, _values(cursor)), key=lambda s: s.noun != "procedure")
    return _words(words) + _named(names)


def _branches(cursor: Cursor, match: nodes.Match, subject: Type | None) -> list[Suggestion]:
    if not isinstance(subject, Enum):
        return _expression(cursor, subject)
    here = cursor.file.source.position(cursor.offset)[0]
    taken = {
        cursor.program.referent(node)
        for arm in match.arms
        if arm.span.line != here
        for value in arm.values
        for node in value.walk()
        if isinstance(node, nodes.Name)
    }
    missing = [member for member in subject.members if member not in taken]
    if not cursor.ends_line:
        return _named(missing)
    offers = [Suggestion(f"{member}:", member) for member in missing]
    if len(missing) > 1:
        # One step of indent, as this file writes it.
        step = cursor.indent[match.span.column - 1 :]
        text = f"\n{cursor.indent}".join(f"{m}:\n{cursor.indent}{step}pass" for m in missing)
        offers.append(Suggestion(" ".join(offer.label for offer in offers), text=text))
    return [*offers, Suggestion("else:")]


def _fields(cursor: Cursor, block: nodes.Block) -> list[Suggestion]:
    """The fields that are not yet set, while it is not too late to set them."""
    line_start = cursor.offset - len(cursor.word)
    if any(node.span.start < line_start for node in (*block.body, *block.parts)):
        return []
    written = {field.name.name for field in block.fields}
    return [
        Suggestion(f"{member}:", member, f"{member}: ")
        for member in _members(cursor, cursor.shape)
        if member.noun != "part" and member.name not in written
    ]


def _parts(cursor: Cursor) -> list[Suggestion]:
    """The parts that this block has not yet replaced."""
    match cursor.around:
        case [*_, nodes.Var()]:
            return [Suggestion("change(wanted):")]
        case [*_, nodes.Block(parts=parts)]:
            written = {part.name.name for part in parts} - {cursor.word}
            here = SourceRange(cursor.file.source, cursor.offset, cursor.offset)
            # The half-typed line may have declared a part itself.
            members = [m for m in _members(cursor, cursor.shape) if not m.origin.span.holds(here)]
            return [_replacing(m) for m in members if m.noun == "part" and m.name not in written]
    return []


def _replacing(symbol: Symbol) -> Suggestion:
    """A replacement repeats the parameters of what it replaces."""
    if not isinstance(symbol, Routine):
        return Suggestion(symbol.name, symbol)
    return Suggestion(signature(symbol) + ("" if symbol.role == "def" else ":"), symbol)


def _expression(cursor: Cursor, wanted: Type | None = None) -> list[Suggestion]:
    if _NEW_NAME.fullmatch(cursor.lead):
        return []
    if re.search(r"\bevery\(\s*$", cursor.lead):
        return _of_sort(cursor, Kind, Enum, Table)
    wanted = wanted or _wanted(cursor)
    if isinstance(wanted, ListType):
        wanted = wanted.item

    def misfit(symbol: Symbol) -> tuple[bool, bool]:
        given = _type(symbol)
        fits = wanted is not UNKNOWN and given is not UNKNOWN and types.fits(given, wanted)
        return not fits, fits and isinstance(symbol, Member)

    refused = PROCEDURES
    if cursor.place != "code":  # a tag or an insertion is pure
        refused |= having(Trait.ROLLS, Trait.PAUSES)
    values = (s for s in _values(cursor) if not (isinstance(s, Builtin) and s.name in refused))
    return _named(sorted(values, key=misfit)) + _words(_OPERANDS)


def _wanted(cursor: Cursor) -> Type:
    """The type that the code before the cursor calls for, where that is plain."""
    lead = cursor.lead
    if lead.split() in (["play"], ["goto"], ["end"]):
        return cursor.program.builtin_kind("ending" if "end" in lead else "scene")
    if found := _ASSIGNMENT.fullmatch(lead):
        return cursor.type_of(found[1])
    if found := _BRACKETED_CALL.fullmatch(lead) or _CALL.fullmatch(lead):
        callee, place = cursor.symbol_of(last_operand(found[1])), (found[2] or "").count(",")
        if isinstance(callee, Routine) and place < len(callee.parameters):
            return callee.parameters[place].type or UNKNOWN
    return UNKNOWN


def _type(symbol: Symbol) -> Type:
    match symbol:
        case Thing():
            return symbol
        case EnumMember():
            return symbol.enum
        case Table() if symbol.kind:
            return TableType(symbol.kind)
        case Local():
            return symbol.type or UNKNOWN
        case Variable() | Routine():
            return typed_by(symbol).result or UNKNOWN
    return UNKNOWN


def _values(cursor: Cursor) -> list[Symbol]:
    """The names that an expression can hold: locals, then this story's, then those it uses."""
    out_of_place: set[str] = set()
    if not any(isinstance(node, nodes.Test) for node in cursor.around):
        out_of_place |= having(Trait.IN_TESTS)
    in_amend = any(isinstance(node, nodes.Amend | nodes.AmendThing) for node in cursor.around)
    if not (in_amend or cursor.lead.startswith("amend")):
        out_of_place.add("original")
    nearness = {package: -rank for rank, package in enumerate(cursor.program.packages)}
    values = [
        symbol
        for symbol in cursor.names.values()
        if not isinstance(symbol, Kind | Enum)
        if not (isinstance(symbol, Builtin) and symbol.name in out_of_place)
    ]
    return sorted(values, key=lambda s: (not isinstance(s, Local), nearness[s.package], s.name))


def _members(cursor: Cursor, owner: Type | Symbol | None) -> list[Member]:
    """The fields and parts that this story may use, the nearest kind's first."""
    if not isinstance(owner, Shape):
        return []
    visible = set(owner.fields(cursor.package))
    return [m for shape in owner.lineage() for m in shape.members.values() if m in visible]


def _of_sort(cursor: Cursor, *sorts: type[Symbol]) -> list[Suggestion]:
    return _named(symbol for symbol in cursor.names.values() if isinstance(symbol, sorts))


def _named(symbols: Iterable[Symbol]) -> list[Suggestion]:
    return [Suggestion(symbol.name, symbol) for symbol in symbols]


def _words(words: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(word) for word in words]
