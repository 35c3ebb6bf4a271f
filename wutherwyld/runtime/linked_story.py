"""A compiled story made ready to run: its declarations as objects, and functions built on use."""

from __future__ import annotations

import copy
from collections.abc import Callable, Sequence
from typing import Literal, NoReturn, TypeVar

from wutherwyld.compiled import story as compiled
from wutherwyld.compiled.instructions import Constant
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.runtime.bodies import Body, Line, Probe, Site, constant_text
from wutherwyld.runtime.errors import Fault
from wutherwyld.runtime.frames import STAGES, Block
from wutherwyld.runtime.symbols import (
    Cell,
    EnumMember,
    Lookup,
    Media,
    Routine,
    Shape,
    Table,
    Thing,
    Value,
    Variable,
)

_Found = TypeVar("_Found")
Function = Callable[..., Value]
# A stage of a `play` that has something to do: its block, its routine, and where to go on from.
Stage = tuple[Block, Routine, tuple[int]]
# Makes the functions of a routine's blocks, or of a probe's values.
FunctionMaker = Callable[["LinkedStory", Body | Probe], list[Function]]
SnippetSort = Literal["expression", "assignment", "test"]
# Compiles text that is in none of a story's files. It may load the parser to do so.
SnippetCompiler = Callable[[str, SnippetSort], Routine]
NOT_CONSTANT = object()


class LinkedStory:
    """Get one from `linking.link`."""

    def __init__(
        self,
        story: compiled.CompiledStory,
        sources: Sequence[Source],
        media_paths: Sequence[str],
        build: FunctionMaker,
    ) -> None:
        self.compiled, self.sources, self.words = story, sources, story["words"]
        self.packages = [package["name"] for package in story["packages"]]
        self.name = self.packages[-1]
        self.routines = [
            Routine(number, routine, self._span(routine["place"]))
            for number, routine in enumerate(story["routines"])
        ]
        self.kinds = [Shape(*self._names(kind), self._members(kind)) for kind in story["kinds"]]
        self.things = [self._thing(number, thing) for number, thing in enumerate(story["things"])]
        for shapes, declared in ((self.kinds, story["kinds"]), (self.things, story["things"])):
            for shape, each in zip(shapes, declared, strict=True):
                shape.parent = None if each["parent"] is None else self.kinds[each["parent"]]
        self.members = [EnumMember(*self._names(m), n) for n, m in enumerate(story["members"])]
        self.tables = [self._table(table) for table in story["tables"]]
        self.media = [
            Media(media["kind"], media["name"], path)
            for media, path in zip(story["media"], media_paths, strict=True)
        ]
        variables = [self._variable(variable) for variable in story["variables"]]
        self.cells = [
            Cell(slot, variables[variable], None if thing is None else self.things[thing])
            for slot, (variable, thing) in enumerate(story["cells"])
        ]
        for cell in self.cells:
            if cell.thing:
                cell.thing.fields[cell.variable.key] = cell

        self.to_play = None if story["story"] is None else self.things[story["story"]]
        self.panels = {name: self.routines[number] for name, number in story["panels"].items()}
        self.always = [self.routines[number] for number in story["always"]]
        self.anytime = [self.routines[number] for number in story["anytime"]]
        self.tests = [(title, self.routines[number]) for title, number in story["tests"]]
        self.prospects = self._routine(story["prospects"])
        self.bodies = self._bodies()
        # A formula's value if it takes no working out, else NOT_CONSTANT.
        self.constants = Lookup[Routine, Value](self._constant_of)
        self.start: list[Value] = []  # the declared values
        self.build = build
        self._declared_in = Lookup[int, list[Routine | Thing]](self._declarations)
        self.cell_of = self._by_thing(lambda thing, key: thing.fields[key])
        self.slot_of = self._by_thing(lambda thing, key: thing.fields[key].slot)
        self.part_of = self._by_thing(_part)
        self._forget_functions(traced=False, silent=False, explaining=False)

    def _bodies(self) -> Lookup[Routine, Body]:
        bodies, sources = self.compiled["bodies"], self.sources
        return Lookup(lambda routine: Body(routine, bodies[routine.number], sources))

    def _span(self, place: compiled.SourcePlace) -> SourceRange:
        file, start, end = place
        return SourceRange(self.sources[file], start, end)

    def _names(self, declared: compiled.Named) -> tuple[str, str]:
        return declared["name"], self.packages[declared["package"]]

    def _routine(self, number: int | None) -> Routine | None:
        return None if number is None else self.routines[number]

    def _members(self, shape: compiled.Kind) -> dict[str, Routine | None]:
        return {key: self._routine(number) for key, number in shape["members"].items()}

    def _thing(self, number: int, thing: compiled.Thing) -> Thing:
        span, title = self._span(thing["place"]), self._routine(thing["title"])
        members = self._members(thing)
        return Thing(*self._names(thing), members, number=number, span=span, title=title)

    def _table(self, table: compiled.Table) -> Table:
        entries = [(low, high, self.value_of(each, ())) for low, high, each in table["entries"]]
        return Table(*self._names(table), self._routine(table["title"]), table, entries)

    def _variable(self, variable: compiled.Variable) -> Variable:
        return Variable(
            *self._names(variable),
            variable["key"],
            variable["type"],
            variable["assigned"],
            self.routines[variable["initial"]],
            self._routine(variable.get("title")),
            self._routine(variable.get("spendable")),
            self._routine(variable.get("price_note")),
            self._routine(variable.get("on_change")),
        )

    def _constant_of(self, formula: Routine) -> Value:
        is_snippet = formula.number < 0
        declared = formula.declared if is_snippet else self.compiled["routines"][formula.number]
        constant = declared.get("constant")  # which an `edited` story may have of its own
        return self.value_of(*constant) if constant else NOT_CONSTANT

    def value_of(
        self,
        constant: Constant,
        texts: Sequence[Sequence[compiled.TextSpan]],
        body: Body | None = None,
    ) -> Value:
        match constant:
            case [*items]:
                return tuple(self.value_of(item, texts, body) for item in items)
            case {"text": int(number)}:
                return constant_text(texts[number])
            case {"thing": int(number)}:
                return self.things[number]
            case {"member": int(number)}:
                return self.members[number]
            case {"table": int(number)}:
                return self.tables[number]
            case {"cell": int(number)}:
                return self.cells[number]
            case {"routine": int(number)}:
                return self.routines[number]
            case {"option": int(number)} if body:
                return body.options[number]
            case {"vary": int(number)} if body:
                return body.varies[number]
            case {"probe": int(number)} if body:
                return Probe(body, number)
        return constant

    def built_in_kind(self, name: str) -> Shape:
        return next(kind for kind in self.kinds if kind.name == name)  # they come first

    def every(self, kind: Shape) -> list[Thing]:
        return [thing for thing in self.things if thing.is_a(kind)]

    def add_snippet(self, declared: compiled.Routine, body: compiled.Body, text: Source) -> Routine:
        """A routine compiled from text that is in none of the story's files."""
        routine = Routine(-1, declared, SourceRange(text, 0, len(text.text)))
        self.bodies[routine] = Body(routine, body, [*self.sources, text])
        return routine

    def rebuilt(
        self, *, traced: bool = False, silent: bool = False, explaining: bool = False
    ) -> LinkedStory:
        """The same story, with the same things, built another way.

        A `traced` one notes in `reached` what its games have run. A `silent` one does not work
        out prose or labels, which are much of the cost of playing. An `explaining` one tells its
        machine of each option that a tag hides. A game cannot move between them.
        """
        other = copy.copy(self)
        other._forget_functions(traced, silent, explaining)
        return other

    def edited(self, story: compiled.CompiledStory, sources: Sequence[Source]) -> LinkedStory:
        """This story with other bodies, constants and places, in each file with a new source.

        The two share their things and routines, whose `span` is from now on in the new text.
        The places in this one's bodies stay as they were.
        """
        other = copy.copy(self)
        other.compiled, other.sources = story, sources
        other.bodies, other.constants = other._bodies(), Lookup(other._constant_of)
        other.bodies.update(pair for pair in self.bodies.items() if pair[0].number >= 0)
        for file, (was, now) in enumerate(zip(self.sources, sources, strict=True)):
            for each in self._declared_in[file] if now is not was else ():
                if isinstance(each, Thing):
                    each.span = other._span(story["things"][each.number]["place"])
                else:
                    each.span = other._span(story["routines"][each.number]["place"])
                    other.bodies.pop(each, None)
        return other.rebuilt()

    def _declarations(self, file: int) -> list[Routine | Thing]:
        routines, things = self.compiled["routines"], self.compiled["things"]
        return [
            *(each for each in self.routines if routines[each.number]["place"][0] == file),
            *(each for each in self.things if things[each.number]["place"][0] == file),
        ]

    def _forget_functions(self, traced: bool, silent: bool, explaining: bool) -> None:
        self.reached: set[Thing | Line] | None = set() if traced else None
        self.silent, self.explaining = silent, explaining
        # The place of each line of text that inserts nothing, by the `id` of its one event.
        self.fixed: dict[int, SourceRange] = {}
        self.longest_fixed = 0
        self.sites: dict[Block, Site] = {}
        self.blocks = Lookup[Routine, list[Function]](self._blocks)
        self.functions = Lookup[Routine, Function](lambda routine: self.blocks[routine][0])
        self.probes = Lookup[Probe, list[Function]](lambda probe: self.build(self, probe))
        self.stages = Lookup[Thing, list[Stage | None]](self._stages)
        self.function_of = self._by_thing(self._function_of)

    def replace_function(self, routine: Routine, function: Function) -> None:
        """Make later calls of a routine that cannot wait go to another function."""
        old, self.functions[routine] = self.functions[routine], function
        for table in self.function_of.values():
            table.update({thing: function for thing, each in table.items() if each is old})

    def _blocks(self, routine: Routine) -> list[Function]:
        blocks = self.build(self, body := self.bodies[routine])
        self.sites.update((blocks[site.declared["block"]], site) for site in body.sites)
        return blocks

    def _by_thing(
        self, find: Callable[[Thing, str], _Found]
    ) -> Lookup[str, Lookup[Thing | None, _Found]]:
        """A table by a member's key, and then by thing."""

        def of_key(key: str) -> Lookup[Thing | None, _Found]:
            return Lookup(lambda thing: find(thing, key) if thing else _dot_on_none(key))

        return Lookup(of_key)

    def _stages(self, thing: Thing) -> list[Stage | None]:
        """For each stage and the end, the first from there on that has something to do."""
        stages: list[Stage | None] = [None]
        for index in reversed(range(len(STAGES))):
            part = _part(thing, STAGES[index])
            stages.append((self.functions[part], part, (index + 1,)) if part else stages[-1])
        return stages[::-1]

    def _function_of(self, thing: Thing, key: str) -> Function:
        if routine := thing.routine(key):
            return self.functions[routine]
        slot = thing.fields[key].slot  # a var that replaced a def
        return lambda machine, _depth, _thing: machine.values[slot]


def _part(thing: Thing, key: str) -> Routine | None:
    """A thing's part, unless it does nothing."""
    routine = thing.routine(key)
    return routine if routine and "empty" not in routine.declared else None


def _dot_on_none(key: str) -> NoReturn:
    name = key.rpartition(".")[2]
    raise Fault(Code.NONE, f"This is `none`, so it has no `{name}`.", "Check `!= none` first.")
