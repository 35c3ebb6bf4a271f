"""Makes variables and routines from their declarations, and fills kinds and things."""

from wutherwyld.check.names import Names
from wutherwyld.check.report import place_of
from wutherwyld.check.symbols import (
    BODY,
    Kind,
    Local,
    Member,
    Package,
    Role,
    Routine,
    Shape,
    Variable,
)
from wutherwyld.check.types import INT, TEXT, UNKNOWN, VOID, Type, a
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

Definition = nodes.Var | nodes.Def | nodes.Procedure


class Members(Names):
    def create(self, node: Definition, package: Package, owner: Shape | None) -> Member:
        """The symbol alone: its types may name what is not declared yet."""
        name, span = node.name.name, node.name.span
        if isinstance(node, nodes.Var):
            member: Member = Variable(name, span, package, owner)
        elif isinstance(node, nodes.Def):
            member = Routine("def", name, span, package, owner)
        else:
            member = Routine("part" if owner else "procedure", name, span, package, owner)
        self.program.meaning[node.name] = member
        return member

    def define(self, member: Member, node: Definition) -> None:
        if isinstance(member, Variable) and isinstance(node, nodes.Var):
            self._define_variable(member, node)
        elif isinstance(member, Routine) and not isinstance(node, nodes.Var):
            self._define_routine(member, node)

    def formula(
        self, role: Role, of: Member | Shape, value: nodes.Expression, result: Type | None
    ) -> Routine:
        """A formula that belongs to a variable or a thing, and sees the same `self`."""
        owner = of.owner if isinstance(of, Member) else of
        return self.bare_formula(Routine(role, of.name, of.span, of.package, owner), value, result)

    def bare_formula(
        self, routine: Routine, value: nodes.Expression, result: Type | None
    ) -> Routine:
        routine.formula, routine.result = value, result
        self.program.routines.append(routine)
        return routine

    def block_of(self, routine: Routine, body: nodes.Body) -> Routine:
        routine.body, routine.result = body, VOID
        self.program.routines.append(routine)
        return routine

    def _written(self, written: nodes.TypeName | None, package: Package) -> Type | None:
        return None if written is None else self.type(written, package)

    def _define_variable(self, variable: Variable, node: nodes.Var) -> None:
        written = self._written(node.type, variable.package)
        variable.initial = self.formula("initial", variable, node.value, written)
        if node.title:
            variable.title = self.formula("title", variable, node.title, TEXT)
        if node.spendable:
            variable.spendable = self.formula("spendable", variable, node.spendable.value, INT)
        if node.price_note:
            variable.price_note = self.formula("price_note", variable, node.price_note.value, TEXT)
        if handler := node.on_change:
            span = handler.name.span
            routine = Routine("change", variable.name, span, variable.package, variable.owner)
            routine.origin = variable
            self._define_routine(routine, handler)
            variable.on_change = routine
            if len(handler.parameters) != 1 or handler.result or handler.parameters[0].default:
                message = "`on change` takes the wanted value, and returns nothing."
                self.report.error(Code.ARGUMENTS, span, message, "Write `on change(wanted):`.")
        self.program.variables.append(variable)

    def _define_routine(self, routine: Routine, node: nodes.Def | nodes.Procedure) -> None:
        package = routine.package
        for parameter in node.parameters:
            name = parameter.name
            local = self.program.meaning[name] = Local(name.name, name.span, package)
            local.type = self._written(parameter.type, package)
            if parameter.default:
                default = Routine("default", name.name, name.span, package)
                local.default = self.bare_formula(default, parameter.default, local.type)
            elif local.type is None and routine.role != "change":
                local.type = UNKNOWN
                message, hint = f"`{name.name}` needs a type.", f"Write `{name.name}: int`, say."
                self.report.error(Code.NEEDS_TYPE, name.span, message, hint)
            if earlier := [other for other in routine.parameters if other.name == name.name]:
                self.report.repeated(name.name, name.span, earlier[0].span)
            routine.parameters.append(local)
        result = self._written(node.result, package)
        if isinstance(node, nodes.Def):
            self.bare_formula(routine, node.value, result)
        else:
            self.block_of(routine, node.body).result = result or VOID

    def replace(self, old: Member, new: Member) -> bool:
        """Make `new` one of `old`'s family, if it is the sort of member that can be."""
        was, now = _sort(old), _sort(new)
        stored_formula = isinstance(old, Routine) and was == "def" and not old.parameters
        if was != now and not (stored_formula and now == "var"):
            message = f"`{old.name}` is {a(was)}, so {a(now)} cannot replace it."
            hint = f"It is declared on {place_of(old.origin.span, new.span)}."
            hint += " Rename yours." * (new.owner is not None)
            self.report.error(Code.MISMATCH, new.span, message, hint)
            return False
        new.origin, new.key = old.origin, old.key
        self.program.replaced.add(old.origin)
        if isinstance(new, Variable):
            if new.on_change:
                new.on_change.origin = old.origin
            if isinstance(old, Variable):
                new.title = new.title or old.title
                new.spendable = new.spendable or old.spendable
                new.price_note = new.price_note or old.price_note
                new.on_change = new.on_change or old.on_change
            new.initial.origin = old.origin
        elif isinstance(new, Routine) and new.result is VOID:
            new.result = None  # a replacement need not repeat its result
        return True

    def fill(
        self, shape: Shape, block: nodes.Block, package: Package, amending: bool = False
    ) -> None:
        """Add a block's fields, body and parts. The shape's parents must be filled already."""
        seen: dict[str, nodes.Name] = {}
        for node in (*block.fields, *block.parts):
            name = node.name
            old = shape.field(name.name, package)
            if isinstance(node, nodes.Setting):
                member = self._setting(shape, old, node, package)
            else:
                member = self.create(node, package, shape)
                self.define(member, node)
                if old:
                    self.program.redeclared.add(member.span)
                if old is None and isinstance(node, nodes.Procedure) and not _adds_parts(shape):
                    self._not_a_member(shape, name, "part")
            if amending and member:
                link_original(old, member)
            if name.name in seen:
                self.report.repeated(name.name, name.span, seen[name.name].span, "Remove one.")
            elif member and (old is None or self.replace(old, member)):
                shape.members[member.key] = member
            seen[name.name] = name
        if block.body:
            body = Routine("body", shape.name, block.span, package, shape)
            body.key = BODY
            if amending:
                link_original(shape.find(BODY), body)
            shape.members[BODY] = self.block_of(body, block.body)

    def _setting(
        self, shape: Shape, old: Member | None, node: nodes.Setting, package: Package
    ) -> Member | None:
        name = node.name
        if isinstance(old, Variable):
            variable = self.program.meaning[name] = Variable(name.name, name.span, package, shape)
            variable.initial = self.formula("initial", variable, node.value, None)
            self.program.variables.append(variable)
            return variable
        formula = Routine("def", name.name, name.span, package, shape)
        self.bare_formula(formula, node.value, None if old and _sort(old) == "def" else UNKNOWN)
        if old is None:
            self._not_a_member(shape, name, "field")
        elif _sort(old) == "part":
            message = f"`{name.name}` is a part, not a field."
            self.report.error(Code.MISMATCH, name.span, message, f"Write `on {name.name}:`.")
        else:
            self.program.meaning[name] = formula
            return formula
        return None

    def _not_a_member(self, shape: Shape, name: nodes.Name, noun: str) -> None:
        if shape.damaged:
            return
        public = (m for m in shape.fields(shape.package) if not m.name.startswith("_"))
        known = [m.name for m in public if (_sort(m) == "part") == (noun == "part")]
        kind = shape.parent.name if shape.parent else shape.name
        hint = f"To add a field, write `var {name.name} = ...`." if noun == "field" else ""
        if 0 < len(known) <= 24:
            hint = f"It has: {', '.join(known)}. {hint}".strip()
        message = f"{a(kind).capitalize()} has no {noun} `{name.name}`."
        code = Code.UNKNOWN_PART if noun == "part" else Code.UNKNOWN_FIELD
        self.report.unknown(code, name, message, known, hint)


def link_original(old: Member | None, new: Member) -> None:
    """Give each routine of an amendment the one that `original` runs inside it."""
    earlier = _routines_of(old)
    for place, routine in enumerate(_routines_of(new)):
        if routine:
            replaced = earlier[place]
            routine.in_amend, routine.replaces = True, replaced and replaced.final


def _routines_of(member: Member | None) -> list[Routine | None]:
    if isinstance(member, Variable):
        return [member.initial, member.title, member.spendable, member.price_note, member.on_change]
    return [member if isinstance(member, Routine) else None, None, None, None, None]


def _adds_parts(shape: Shape) -> bool:
    # Only a kind may add parts. In a thing, a misspelt `on revist:` would silently never run.
    return isinstance(shape, Kind) and not shape.of_copies


def _sort(member: Member) -> str:
    return member.role if isinstance(member, Routine) else "var"
