"""Variables and fields that are read but never set, or set but never read."""

from collections import Counter, defaultdict

from wutherwyld.check.lints.context import Context
from wutherwyld.check.lints.usage import SET
from wutherwyld.check.symbols import OptionName, Routine, Shape, Symbol, Thing, Variable
from wutherwyld.check.types import INT, a
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.spelling import did_you_mean
from wutherwyld.syntax import nodes

START = "starts as"
# A sign, or START, and the value after it. None stands for any value.
Write = tuple[str, nodes.Expression | None]


def writes_by_variable(context: Context) -> dict[Symbol, list[Write]]:
    program, found = context.program, defaultdict[Symbol, list[Write]](list)
    for variable in program.variables:
        formula = None if context.exports(variable) else variable.final.formula
        found[variable.origin].append((START, formula))
    for routine, usage in context.usage.items():
        if not context.counts_as_play(routine):
            continue
        plain = set()
        for line in usage.statements:
            if isinstance(line, nodes.Assign) and (target := program.referent(line.target)):
                if line.operator == "=" or program.types[line.target] is INT:
                    plain.add(line.target)
                    found[target.origin].append((line.operator, line.value))
            elif isinstance(line, nodes.Let):
                found[program.meaning[line.name]].append((START, line.value))
        for symbol, use, node in usage.mentions:
            if use is SET and node not in plain:  # a price, text, or a list
                found[symbol.origin].append(("=", None))
    return dict(found)


def warn_of_variables(context: Context) -> None:
    read, written = set[Symbol](), set[Symbol]()
    for routine, usage in context.usage.items():
        target: tuple[Symbol, nodes.Node] | None = None
        for symbol, use, node in usage.mentions:
            family = symbol.origin
            if use is SET:
                target = family, node
                if context.counts_as_play(routine):
                    written.add(family)
            elif not (target and target[0] is family and _is_own_update(node, target[1])):
                read.add(family)
    declarations = Counter(variable.origin for variable in context.program.variables)
    for variable in context.program.variables:
        # The player reads what is announced, and the tools read `help`.
        if variable.title or variable.on_change or variable.name == "help":
            if variable.origin in written or variable.name == "help":
                read.add(variable.origin)
    for variable in context.program.variables:
        if variable.origin is not variable or not context.should_use(variable):
            continue
        if isinstance(variable, OptionName):  # even unread, a name keeps saves right
            continue
        if variable not in read:
            _never_read(context, variable, variable in written or declarations[variable] > 1)
        elif (
            variable not in written
            and declarations[variable] == 1
            and _is_meant_to_change(variable)
        ):
            message = f"`{variable}` is read, but nothing in play ever changes it."
            hint = "Set it where it should change. If it never should, declare it with `def`."
            context.warn(Code.NEVER_SET, variable.span, message, hint)
    for routine in context.own_routines:
        _warn_of_locals(context, routine, read)
    for field in context.own_routines:
        if field.owner and field.origin is field and field not in read and field.name != "help":
            _unread_formula(context, field, field.owner)


def _unread_formula(context: Context, field: Routine, owner: Shape) -> None:
    if field.noun == "def" and isinstance(owner, Thing) and context.should_use(field):
        message = f"Nothing reads `{field}`, and {a(str(owner.parent))} has no such field."
        known = (member.name for member in owner.all_members().values() if member is not field)
        hint = did_you_mean(field.name, known) or "Test it or show it somewhere, or remove it."
        context.found = [found for found in context.found if span_of(found) != field.span]
        context.warn(Code.NEVER_READ, field.span, message, hint)


def _is_own_update(read: nodes.Node, target: nodes.Node) -> bool:
    """Whether this is the second `x` in `x = x + 1`, which does not count as reading it."""
    between = read.span.source.text[target.span.end : min(read.span.start, target.span.end + 9)]
    return between.strip() == "=" and read.span.text == target.span.text


def _is_meant_to_change(variable: Variable) -> bool:
    """A field that starts with a real value, such as `var legs = 4`, is only a default."""
    formula = variable.initial.formula
    blank = formula is not None and formula.span.text in ("false", "0", "none", "[]", '""')
    return variable.owner is None or (blank and variable.name != "help")


def _never_read(context: Context, variable: Variable, is_set: bool) -> None:
    message = f"`{variable}` is {'set, but never read' if is_set else 'never used'}."
    hint = "Test it or show it somewhere, or remove it."
    context.warn(Code.NEVER_READ, variable.span, message, hint)


def _warn_of_locals(context: Context, routine: Routine, read: set[Symbol]) -> None:
    for statement in context.usage[routine].statements if routine.role != "test" else ():
        if isinstance(statement, nodes.Let) and not statement.name.name.startswith("_"):
            name = statement.name
            if context.program.meaning[name] not in read:
                hint = "Use it, or remove it."
                if isinstance(context.root.find(name.name), Variable):
                    hint = f"`let` makes a new `{name.name}`. To change the old one, leave it out."
                context.warn(Code.NEVER_READ, name.span, f"`{name.name}` is never read.", hint)
