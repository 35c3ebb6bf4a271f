"""Names that do not stand for what their author expects."""

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Routine, Thing, Variable
from wutherwyld.check.types import a
from wutherwyld.diagnostics.codes import Code
from wutherwyld.syntax import nodes

_AMENDS = {Thing: "amend", Variable: "amend var"}


def warn_of_names(context: Context) -> None:
    _hidden_names(context)
    for routine in context.own_routines:
        if routine.role == "body":
            _assigned_field(context, routine)


def _hidden_names(context: Context) -> None:
    for name, symbol in context.root.own.items():
        hidden = context.root.inherited.get(name)
        if hidden and hidden.package.home:
            message = f"This hides {a(hidden.noun)} of the same name in `{hidden.package.name}`"
            message += f", which goes on using its own `{name}`."
            amend = (
                f"amend {hidden.role}" if isinstance(hidden, Routine) else _AMENDS.get(type(hidden))
            )
            hint = f"Rename yours, or write `{amend} {name}` to change theirs."
            context.warn(Code.HIDDEN_NAME, symbol.span, message, hint if amend else "Rename yours.")


def _assigned_field(context: Context, body: Routine) -> None:
    match body.body:
        case [nodes.Assign(target=nodes.Name() as name, operator="=") as line, *_] if body.owner:
            if body.owner.find(name.name) and isinstance(
                context.program.meaning.get(name), Variable
            ):
                message = f"This changes the variable `{name.name}`, not the field of that name."
                hint = f"To set the field, write `{name.name}: {line.value.span.text}`."
                context.warn(Code.NOT_THE_FIELD, line.span, message, hint)
