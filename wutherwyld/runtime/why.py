"""Tells an author why an option is not on offer, or a thing is not ready."""

from typing import NamedTuple

from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime.anytime import is_allowed
from wutherwyld.runtime.bodies import Probe, WrittenOption
from wutherwyld.runtime.conditions import values_in
from wutherwyld.runtime.events import written_as
from wutherwyld.runtime.frames import Live, named
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.menus import WHY_HIDDEN
from wutherwyld.runtime.symbols import Thing

_INSIDE = "is not offered inside a roll, an `on change`, an `exit`, an ending or its own block"


class Hidden(NamedTuple):
    option: WrittenOption
    tag: SourceRange
    why: str  # follows the tag in a sentence: "does not hold"
    values: list[str]


class Readiness(NamedTuple):
    ready: bool
    condition: SourceRange
    values: list[str]


class _Watched(Machine):
    hidden: list[tuple[Probe, Live]]

    def note_hidden(self, tag: Probe, given: Live) -> None:
        self.hidden.append((tag, given))


def hidden_options(machine: Machine) -> list[Hidden]:
    """Each option of the open menu that a tag holds back; under `[for]`, once for each item."""
    if machine.question is None or (site := machine.menu) is None:
        return []
    watched, (_, call, live) = machine.fork(_Watched), named(machine.question)
    watched.marks, watched.hidden = machine.marks_before_menu, []
    story = watched.story = machine.story.rebuilt(explaining=True)
    watched.run((story.blocks[site.body.routine][site.declared["block"]], call, live))
    offered, found = {*map(written_as, machine.options)}, []
    is_plain = not site.declared.keys() & {"routine", "wants_text"}
    has_anytime = is_plain and is_allowed(machine, machine.question)
    menus = [site.line, *(story.bodies[block].lines[0] for block in story.anytime)]
    for option in (o for menu in menus for o in menu.body.options if o.line.parent is menu):
        if option.line.parent is not site.line and not has_anytime:
            why = _INSIDE if is_plain else "does not follow a [routine] question or an `ask`"
            found.append(Hidden(option, option.body.routine.span, why, []))
            continue
        sorts = {Probe(option.body, tag["probe"]): tag["sort"] for tag in option.declared["tags"]}
        held = [(tag, given) for tag, given in watched.hidden if tag in sorts]
        if not held and option not in offered:
            held = [(tag, ()) for tag, sort in sorts.items() if sort == "for"][-1:]
        found += [
            Hidden(option, tag.span, WHY_HIDDEN[sorts[tag]], values_in(machine, tag, given))
            for tag, given in held
        ]
    return found


def readiness(machine: Machine, thing: Thing) -> Readiness | None:
    """None if the thing has no `ready` formula. Raises PlayError."""
    if (formula := thing.routine("ready")) and formula.role == "def":
        if "probes" in (body := machine.story.bodies[formula]).compiled:
            condition = Probe(body, 0)
            values = values_in(machine, condition, [thing] * len(condition.declared["locals"]))
            return Readiness(machine.look(formula, thing), condition.span, values)
    return None
