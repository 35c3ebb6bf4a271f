"""`[once]` options whose label names someone who changes, though the option is used up for all."""

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Enum, EnumMember, Local, Routine, Shape, Thing
from wutherwyld.check.types import TEXT
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes


def warn_of_shared_once(context: Context, routine: Routine) -> None:
    for menu in context.usage[routine].statements:
        for option in menu.options if isinstance(menu, nodes.Menu) else ():
            once = next((tag for tag in option.tags if isinstance(tag, nodes.Once)), None)
            if once and (local := _changing_name(context, routine, option)):
                message = f"Once this is picked for one `{local}`, it is gone for every other."
                hint = f"To offer it once for each, write `[for {local} in [{local}]] [once]`."
                context.warn(Code.SHARED_ONCE, once.span, message, hint)


def _changing_name(context: Context, routine: Routine, option: nodes.Option) -> Local | None:
    """A local that the label shows, that can differ each time, and that no `[for]` tag covers."""
    program = context.program
    items = [tag for tag in option.tags if isinstance(tag, nodes.Each)]
    covered = {program.meaning.get(tag.name) for tag in items}
    covered |= {symbol for tag in items for symbol in context.program.named_in(tag.items)}
    for shown in option.label.children():
        for local in context.program.named_in(shown):
            if isinstance(local, Local) and local not in covered:
                # A number in a label is a price or a count, not who the option is about.
                is_someone = isinstance(local.type, Shape | Enum) or local.type is TEXT
                if is_someone and _changes(context, routine, local):
                    return local
    return None


def _changes(context: Context, routine: Routine, local: Local) -> bool:
    if local in routine.parameters:
        return context.exports(routine) or _gets_two_values(context, routine, local)
    for line in context.usage[routine].statements:
        if isinstance(line, nodes.Let) and context.program.meaning.get(line.name) is local:
            return _is_drawn(context, routine, line.value) or any(
                isinstance(other, Local)
                and other in routine.parameters
                and _changes(context, routine, other)
                for other in context.program.named_in(line.value)
            )
        loops: list[nodes.For | nodes.Each] = [line] if isinstance(line, nodes.For) else []
        if isinstance(line, nodes.Menu):
            loops = [tag for o in line.options for tag in o.tags if isinstance(tag, nodes.Each)]
        if any(context.program.meaning.get(loop.name) is local for loop in loops):
            return True
    return False


def _is_drawn(context: Context, routine: Routine, value: nodes.Expression) -> bool:
    """Whether a procedure picks a value by chance. A scene that does may well be played once."""
    value = context.program.without_openly(value)
    if routine.role != "procedure" or not isinstance(value, nodes.Call):
        return False
    return context.program.builtin_name(value) in ("pick", "roll")


def _gets_two_values(context: Context, routine: Routine, parameter: Local) -> bool:
    program, place = context.program, routine.parameters.index(parameter)
    given = set()
    for call, arguments in program.arguments.items():
        callee = program.referent(call)
        if isinstance(callee, Routine) and callee.origin is routine.origin and arguments[place:]:
            value = arguments[place]
            if isinstance(value, nodes.Expression) and not _is_constant(context, value):
                return True
            given.add(value.span.text)
    return len(given) > 1


def _is_constant(context: Context, value: nodes.Expression) -> bool:
    return all(isinstance(symbol, Thing | EnumMember) for symbol in context.program.named_in(value))
