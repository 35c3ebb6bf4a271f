"""Names that the player and the simulator look for, misspelt or declared as they cannot use."""

from wutherwyld.check.lints.context import Context
from wutherwyld.check.symbols import Routine
from wutherwyld.check.types import INT, UNKNOWN, described
from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.spelling import nearest

_SPECIAL_PANELS = {"status": "always on show", "summary": "shown at an ending"}
# Real words that are one slip from those.
_MEANT = frozenset({"stats", "state", "states", "statue", "statues", "statute", "summery"})


def warn_of_tool_names(context: Context) -> None:
    _misspelt_panels(context)
    _unusable_prospects(context)


def _misspelt_panels(context: Context) -> None:
    own = {name: p for name, p in context.root.panels.items() if p.package is context.root}
    wanted = [name for name in _SPECIAL_PANELS if name not in own]
    for name, panel in own.items():
        if name in _SPECIAL_PANELS or name.casefold() in _MEANT:
            continue
        if meant := nearest(name, [other for other in wanted if abs(len(other) - len(name)) < 2]):
            message = f"Only `panel {meant}` is {_SPECIAL_PANELS[meant]}, and this is `{name}`."
            context.warn(Code.IGNORED_NAME, panel.span, message, f"Write `panel {meant}`.")


def _unusable_prospects(context: Context) -> None:
    found = context.root.own.get("prospects")
    if not isinstance(found, Routine) or found.role != "def":
        return
    if found.parameters:
        why = "it takes parameters"
    elif found.result not in (INT, UNKNOWN, None):
        why = f"it is {described(found.result or UNKNOWN)}"
    else:
        return
    message = f"The careful player ignores this `prospects`, because {why}."
    hint = "Make it a number that is higher when things go well, or give it another name."
    context.warn(Code.IGNORED_NAME, found.span, message, hint)
