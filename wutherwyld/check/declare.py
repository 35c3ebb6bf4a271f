"""Gives every declaration its symbol, story by story, and applies amendments."""

from collections.abc import Iterator
from itertools import islice

from wutherwyld.check import hints, renames, tables
from wutherwyld.check.builtins import FUNCTIONS
from wutherwyld.check.declare_members import Members, link_original
from wutherwyld.check.option_names import declare_option_names
from wutherwyld.check.report import chained, place_of
from wutherwyld.check.symbols import (
    Builtin,
    Copies,
    Enum,
    EnumMember,
    Kind,
    Member,
    Package,
    Routine,
    Shape,
    Symbol,
    Table,
    Thing,
    Variable,
)
from wutherwyld.check.types import BOOL, INT, TEXT, UNKNOWN, a
from wutherwyld.diagnostics import limits
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.source import whole_file
from wutherwyld.diagnostics.spelling import nearest
from wutherwyld.syntax import nodes
from wutherwyld.syntax.reader import OUTSIDE


class Declarer(Members):
    def declare_all(self) -> None:
        self._copied = 0
        self._unplaced_rows: set[int] = set()  # the first rows of things whose table was not found
        built_in = self.program.packages[0]
        for name in FUNCTIONS:
            built_in.own[name] = Builtin(name, whole_file("<built-in>"), built_in)
        for package in self.program.packages:
            if package is not built_in:
                self._inherit(package, built_in)
            first = len(self.program.routines)
            self._declare(package)
            declare_option_names(self, self.program.routines[first:])
            renames.declare_renames(self, package)
        for table in self.program.tables:
            tables.check_filled(table, self._unplaced_rows, self.report)

    def _inherit(self, package: Package, built_in: Package) -> None:
        package.inherited.update(built_in.own)
        package.sees.add(built_in)
        for used in package.uses:
            package.sees |= used.sees
            for name, symbol in (used.inherited | used.own).items():
                if not name.startswith("_") and symbol.package is not built_in:
                    package.inherited[name] = symbol
            package.panels.update((k, v) for k, v in used.panels.items() if not k.startswith("_"))
            package.option_names |= used.option_names  # a private one's key names its story
            package.story = used.story or package.story

    def _declare(self, package: Package) -> None:
        # Names first, since any declaration may use one that comes later.
        named = [(node, self._name(node, package)) for node in self._declarations(package)]
        kinds = {s: n for n, s in named if isinstance(s, Kind) and isinstance(n, nodes.Kind)}
        self._kinds(kinds, package)
        for node, symbol in named:
            if isinstance(node, nodes.Table) and isinstance(symbol, Table):
                self._table(symbol, node)
        once: dict[tuple[str, str], nodes.Node] = {}
        for node, symbol in named:
            match node:
                case nodes.Thing() if isinstance(symbol, Thing | Copies):
                    self._thing(symbol, node)
                case nodes.Var() | nodes.Def() | nodes.Procedure() if isinstance(symbol, Member):
                    self.define(symbol, node)
                case nodes.Always():
                    routine = Routine("always", "always", node.span, package)
                    self.bare_formula(routine, node.test, BOOL)
                case nodes.Anytime(name=name):
                    routine = Routine("anytime", name.name, name.span, package)
                    self.program.anytime.append(self.block_of(routine, node.body))
                case nodes.Panel(name=name):
                    self._once(once, "panel", name.name, node)
                    routine = Routine("panel", name.name, name.span, package)
                    package.panels[name.name] = self.block_of(routine, node.body)
                case nodes.Test():
                    self._once(once, "test", node.title, node)
                    self.block_of(Routine("test", node.title, node.span, package), node.body)
                case nodes.AmendThing(name=name):
                    self._once(once, "amendment of", name.name, node)
                    self._amend_thing(node, package)
                case nodes.Amend():
                    self._once(once, "amendment of", node.replacement.name.name, node)
                    self._amend(node, package)

    def _declarations(self, package: Package) -> Iterator[nodes.Node]:
        """A story's declarations. An unindented statement that parsed as a thing is reported."""
        declared = list(package.declarations())
        verbs = {"play", "end"}
        verbs |= {node.name.name for node in declared if isinstance(node, nodes.Procedure)}
        verbs |= {name for name, symbol in package.inherited.items() if symbol.noun == "procedure"}
        kinds = {node.name.name for node in declared if isinstance(node, nodes.Kind)}
        kinds |= {name for name, symbol in package.inherited.items() if isinstance(symbol, Kind)}
        verbs -= kinds
        for node in declared:
            if isinstance(node, nodes.Thing) and node.kind.name in verbs and not node.title:
                self.report.replace_block_errors(Code.MISPLACED, node.span, *OUTSIDE)
            elif isinstance(node, nodes.Thing) and node.kind.name == "new" and "new" not in kinds:
                self.report.error(Code.SYNTAX, node.kind.span, "Wyld has no `new`.", hints.DECLARED)
                self.report.doubt(node.name.name)
            else:
                yield node

    def _once(
        self, seen: dict[tuple[str, str], nodes.Node], noun: str, name: str, node: nodes.Node
    ) -> None:
        if (earlier := seen.setdefault((noun, name), node)) is not node:
            message = (
                f"There is already {a(noun)} `{name}`, on {place_of(earlier.span, node.span)}."
            )
            self.report.error(Code.REPEATED_NAME, node.span, message, "Rename or merge them.")

    def _name(self, node: nodes.Node, package: Package) -> Symbol | None:
        match node:
            case nodes.Thing(name=name):
                made = Thing if node.copies is None else Copies
                symbol: Symbol = made(name.name, name.span, package)
            case nodes.Kind(name=name):
                symbol = Kind(name.name, name.span, package)
            case nodes.Table(name=name):
                symbol = Table(name.name, name.span, package)
            case nodes.Var(name=name) | nodes.Def(name=name) | nodes.Procedure(name=name):
                symbol = self.create(node, package, None)
            case nodes.Enum(name=name):
                symbol = enum = Enum(name.name, name.span, package)
                enum.members = tuple(EnumMember(m.name, m.span, package) for m in node.members)
            case _:
                return None
        self._register(name, symbol)
        if isinstance(node, nodes.Enum):
            for rank, member in enumerate(enum.members):
                member.enum, member.rank = enum, rank
                self._register(node.members[rank], member)
        return symbol

    def _register(self, name: nodes.Name, symbol: Symbol) -> None:
        self.program.meaning[name] = symbol
        if (earlier := symbol.package.own.setdefault(name.name, symbol)) is not symbol:
            self.report.repeated(name.name, name.span, earlier.span)

    def _kinds(self, kinds: dict[Kind, nodes.Kind], package: Package) -> None:
        root = self.program.builtin_kind("thing")
        for kind, node in kinds.items():
            if kind is root:
                continue
            parent = self.lookup(node.parent, package, Kind) if node.parent else root
            if parent and kind in (above := _ancestors(parent)):
                circle = chained([shape.name for shape in (kind, *above)], "is")
                hint = "One of them must be a kind of something else."
                self.report.error(Code.CYCLE, kind.span, f"This goes in a circle: {circle}.", hint)
                parent = None
            kind.parent, kind.damaged = parent or root, parent is None
        if too_deep := [kind for kind in kinds if len(_ancestors(kind)) > limits.NESTING + 1]:
            message = f"Kinds are nested more than {limits.NESTING} levels deep."
            self.report.error(Code.TOO_DEEP, too_deep[0].span, message, "Merge some of them.")
            for kind in too_deep:
                kind.parent, kind.damaged = root, True
        for kind in sorted(kinds, key=lambda kind: sum(1 for _ in kind.lineage())):
            kind.damaged = any(shape.damaged for shape in kind.lineage())
            self.fill(kind, kinds[kind].block, package)

    def _table(self, table: Table, node: nodes.Table) -> None:
        package = table.package
        table.kind = {"text": TEXT, "int": INT}.get(node.kind.name)
        if table.kind is None or isinstance(package.find(node.kind.name), Kind):
            hint = "A table is `of text`, `of int`, or of a kind such as `scene`."
            table.kind = self.lookup(node.kind, package, Kind, hint)
        if node.title:
            title = Routine("title", table.name, table.span, package)
            table.title = self.bare_formula(title, node.title, TEXT)
        if tables.read_die(table, node.die, self.report):
            self.program.tables.append(table)
        if isinstance(table.kind, Kind) and node.rows:
            message = f"`{table}` holds things, so no rows are written under it."
            hint = f"Make it `of text`, or declare each thing: `{table.kind} NAME in {table} 1`."
            self.report.error(Code.MISPLACED, node.rows[0].span, message, hint)
            self.report.doubt(table.name)
            return
        for row in node.rows:
            formula = Routine("row", f"{table}[{row.rows[0].low}]", row.span, package)
            tables.add_row(
                table,
                row,
                self.bare_formula(formula, row.value, table.kind or UNKNOWN),
                self.report,
            )

    def _kind_of(self, node: nodes.Thing, package: Package) -> Kind | None:
        word, hint = node.kind.name, ""
        hidden = package.inherited.get(word)
        if isinstance(hidden, Kind) and not isinstance(package.own.get(word), Kind):
            self.program.meaning[node.kind] = hidden  # as in `story story:`, only a kind will do
            return hidden
        if not package.find(word) and not self.report.doubtful(word):
            if word.lower() in ("use", "import", "include"):
                hint = f"To build on another story, write `use {node.name.name}`."
            elif keyword := nearest(word, ("kind", "procedure", "panel")):
                near = nearest(word, [keyword, *package.names(Kind)])
                self.missing(node.kind, package, (), "kind", f"Did you mean `{near}`?")
                return None
            elif not package.uses and len(self.program.diagnostics) < 10:
                hint = hints.for_missing_use(word)
        if not hint:
            hint = f"Write `scene {node.name.name}`, or declare the kind: `kind {word}`."
            if word == "anytime" or f"{word} {node.name.name}".lower() == "any time":
                hint = "Write `anytime:`, one word with no name after it."
            elif word[0].isupper():
                hint = "If this line is a heading or a note, start it with #."
            return self.lookup(node.kind, package, Kind, hint)
        self.missing(node.kind, package, (), "kind", hint)
        self.program.incomplete = True  # every name of that story is missing for the same reason
        return None

    def _copies(self, node: nodes.Thing) -> int:
        before, self._copied = self._copied, self._copied + (node.copies or 0)
        if before <= limits.ITEMS < self._copied:
            message = f"A story has at most {limits.ITEMS:,} copies in all."
            self.report.error(
                Code.TOO_LARGE, node.span, message, "Keep a count in a `var` instead."
            )
        return self._copied - before if self._copied <= limits.ITEMS else 1

    def _thing(self, symbol: Thing | Copies, node: nodes.Thing) -> None:
        package = symbol.package
        kind = self._kind_of(node, package)
        shape: Shape
        if isinstance(symbol, Copies):
            shape = symbol.kind = Kind(symbol.name, symbol.span, package)
            symbol.kind.of_copies = True
            names = (f"{symbol.name}#{n}" for n in range(1, self._copies(node) + 1))
            things = symbol.things = tuple(Thing(name, symbol.span, package) for name in names)
            for copy in things:
                copy.parent = symbol.kind
        else:
            shape, things = symbol, (symbol,)
        shape.parent = kind or self.program.builtin_kind("thing")
        shape.damaged = kind is None or kind.damaged
        self.fill(shape, node.block, package)
        title = self.formula("title", shape, node.title, TEXT) if node.title else None
        for thing in things:
            thing.title, thing.damaged = title, shape.damaged
            self.program.things.append(thing)
        if node.table:
            hint = f"Declare it: `table {node.table.name}: d6 of {node.kind.name}`."
            if table := self.lookup(node.table, package, Table, hint):
                tables.place(things, table, node, self.report)
            else:
                self._unplaced_rows.update(rows.low for rows in node.rows)
        if shape.is_a(self.program.builtin_kind("story")):
            if (other := package.story) and other.package is package:
                message = f"There is already a story, on {place_of(other.span, node.span)}."
                self.report.error(
                    Code.REPEATED_NAME, symbol.span, message, "Make this one a scene."
                )
            package.story = things[0]

    def _amended(self, name: nodes.Name, package: Package) -> Symbol | None:
        if symbol := package.inherited.get(name.name):
            self.program.meaning[name] = symbol
        elif name.name in package.own:
            message = f"`{name.name}` is this story's own, and `amend` changes a used story's."
            self.report.error(Code.MISMATCH, name.span, message, "Edit its declaration.")
        else:
            self.missing(name, package, package.inherited, "name", "")
        return symbol

    def _amend_thing(self, node: nodes.AmendThing, package: Package) -> None:
        thing = self._amended(node.name, package)
        if isinstance(thing, Thing):
            self.fill(thing, node.block, package, amending=True)
            if node.title:
                title = Routine("title", thing.name, node.name.span, package, thing)
                link_original(thing.title, title)
                thing.title = self.bare_formula(title, node.title, TEXT)
        elif isinstance(thing, Variable) and node.title and not any(node.block.children()):
            title = Routine("title", thing.name, node.name.span, package)
            link_original(thing.title, title)
            thing.title = self.bare_formula(title, node.title, TEXT)
        elif thing:
            self._wrong_amendment(node.name, thing)

    def _amend(self, amendment: nodes.Amend, package: Package) -> None:
        node = amendment.replacement
        new = self.create(node, package, None)
        self.define(new, node)
        old = self._amended(node.name, package)
        link_original(old if isinstance(old, Member) else None, new)
        match old, new:
            case Variable() as old, Variable() as new:
                self.replace(old, new)
                old.final.amendment = new.initial
                old.title, old.on_change = new.title, new.on_change
                old.spendable, old.price_note = new.spendable, new.price_note
            case Routine() as old, Routine() as new if old.role == new.role:
                self.replace(old, new)
                old.final.amendment = new
            case _ if old:
                self._wrong_amendment(node.name, old)

    def _wrong_amendment(self, name: nodes.Name, old: Symbol) -> None:
        words = {"thing": "", "variable": "var ", "def": "def ", "procedure": "procedure "}
        hint = "Only a thing, a var, a def or a procedure can be amended."
        if old.noun in words:
            hint = f"Write `amend {words[old.noun]}{old.name}`."
        self.report.error(Code.MISMATCH, name.span, f"`{old.name}` is {a(old.noun)}.", hint)


def _ancestors(kind: Kind) -> list[Shape]:
    """A kind and those above it, stopping just past the limit of nesting."""
    return list(islice(kind.lineage(), limits.NESTING + 2))
