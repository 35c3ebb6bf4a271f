"""Gives a waiting call its locals, though the story may since have added or renamed some."""

from contextlib import suppress

from wutherwyld.compiled.outlines import outline_hash
from wutherwyld.compiled.story import LOOP_PLACE, LiveLocal
from wutherwyld.runtime.bodies import Probe, Site
from wutherwyld.runtime.conditions import probed
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.saves.directory import UNSET
from wutherwyld.runtime.saves.mapper import Followed, Mapper, Unfit
from wutherwyld.runtime.symbols import Value


def locals_at(
    site: Site,
    place: Followed,
    given: dict[str, object],
    arguments: tuple[Value, ...],
    then: Machine,
    mapper: Mapper,
) -> tuple[Value, ...]:
    """A value for each local of a site. Raises Unfit if one that is needed is in doubt.

    `given` are the saved ones, and `then` has the state with which play reached the site.
    """
    names = site.declared["names"]
    live: dict[int, Value] = {}
    lost = [name for name in given if name not in names]
    if any(name.startswith("(") for name in lost):
        raise Unfit
    for local, name in zip(site.locals, names, strict=True):
        number = local["number"]
        if name not in given and (former := _former_name(local, lost, place)):
            lost.remove(name := former)
        if local["name"] == LOOP_PLACE:
            live[number] = 0
        elif name in given and name != "self":
            live[number] = mapper.value(given[name], local["type"])
        elif number in site.declared.get("stale", ()):
            live[number] = UNSET
        elif number < len(arguments):
            live[number] = arguments[number]
        else:
            live[number] = _worked_out(local, site, live, then)
        if live[number] is UNSET and number not in site.declared.get("unread", ()):
            raise Unfit
    return tuple(live.values())


def _former_name(local: LiveLocal, lost: list[str], place: Followed) -> str | None:
    """What the save calls a local that has been renamed, or has moved to another depth."""
    for name in lost if "code" in local else ():
        bare = name.partition("@")[0].partition("#")[0]
        if bare == local["name"] or place.same_ignoring_renames:
            tokens = [bare if each == local["name"] else each for each in local["code"].split(" ")]
            if outline_hash(" ".join(tokens)) in place.outline.all_code:
                return name
    return None


def _worked_out(local: LiveLocal, site: Site, live: dict[int, Value], then: Machine) -> Value:
    if "probe" in local:
        probe = Probe(site.body, local["probe"])
        inputs = [live[number] for number in probe.declared["locals"]]
        if all(value is not UNSET for value in inputs):
            with suppress(PlayError):
                return probed(then, probe, 0, inputs)
    return UNSET
