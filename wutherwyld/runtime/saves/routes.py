"""Finds the way from one saved call to the next, when the line between them has changed."""

import re

from wutherwyld.runtime.bodies import Body, Site
from wutherwyld.runtime.outlines import Item, Path
from wutherwyld.runtime.saves.calls import Saved
from wutherwyld.runtime.saves.mapper import Mapper, Unfit
from wutherwyld.runtime.symbols import Routine, Value

_PLAIN_CALL = re.compile(r"[^\s(=]+[ (]([^()]*)\)?")
_LONGEST_ROUTE = 4  # of new procedures between the two calls


def only_route(
    body: Body, saved_outline: Item, saved_path: Path, goal: Saved, mapper: Mapper
) -> list[Site]:
    """A site in `body`, then one in each procedure on the way to a call. Raises Unfit."""
    story, code = mapper.story, saved_outline.along(saved_path)[-1].code
    procedures = {r.declared["family"]: r for r in mapper.directory.procedures.values()}

    def routes(sites: list[Site], room: int) -> list[list[Site]]:
        found: list[list[Site]] = []
        for site in sites:
            if len(found) > 1:
                break
            if _leads_to(site, goal):
                found.append([site])
            elif room and (callee := _procedure_at(site, procedures)):
                found += ([site, *rest] for rest in routes(story.bodies[callee].sites, room - 1))
        return found

    # A line that was there already, in another place, is not where this one has gone.
    others = saved_outline.all_code.copy()
    others[code] -= 1
    found = routes([s for s in body.sites if others[s.line.item.code] <= 0], _LONGEST_ROUTE)
    if len(found) != 1:
        raise Unfit
    return found[0]


def _procedure_at(site: Site, procedures: dict[int, Routine]) -> Routine | None:
    awaited = site.declared["waits_for"]
    is_plain = isinstance(awaited, int) and "original" not in site.declared
    return procedures.get(int(awaited or 0)) if is_plain else None


def _leads_to(site: Site, goal: Saved) -> bool:
    if goal.routine is None:
        return site.declared.get("line") == f"play {goal.arguments[0]}"
    if "original" in site.declared or "original" in goal.table.entries:
        return False
    return site.declared["waits_for"] == goal.routine.declared["family"]


def arguments_for(
    site: Site, goal: Saved, held: dict[str, object], mapper: Mapper
) -> tuple[Value, ...]:
    """Those of a new procedure: what it passes on to the goal, or a local's. Raises Unfit."""
    line = _PLAIN_CALL.fullmatch(site.declared.get("line", ""))
    passed = line[1].split(", ") if line and goal.routine and _leads_to(site, goal) else []
    given = dict(zip(passed, goal.arguments, strict=False))
    arguments = []
    for parameter in site.body.routine.declared["parameters"]:
        name, wanted = parameter["name"], parameter["type"]
        if name in given and mapper.directory.holds_all(wanted, given[name]):
            arguments.append(given[name])
        elif name in held:
            arguments.append(mapper.value(held[name], wanted))
        else:
            raise Unfit
    return tuple(arguments)
