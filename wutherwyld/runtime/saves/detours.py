"""Where a call goes on from, when its place is in doubt and it has too much to lose by going back.

The scenes that it has played stay played, and any that is in play is finished first.
"""

from collections.abc import Iterator

from wutherwyld.compiled.outlines import ARM, BRANCH, LOOP, OPTION, SHOW, WHILE, outline_hash
from wutherwyld.runtime.bodies import Body, Site
from wutherwyld.runtime.frames import BACK, Frame, Live, Step
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.outlines import Path
from wutherwyld.runtime.saves.mapper import Followed, Mapper
from wutherwyld.runtime.saves.tables import SavedTable
from wutherwyld.runtime.symbols import Thing

# What a saved routine's `resumes` may be. That of a `play` is the stage that it is in.
AT_START, AT_LINE, AT_END = "start", "line", "end"
_RETURN = outline_hash("return")
_ALTERNATIVES = (ARM, BRANCH, OPTION)


def at_start(m: Machine, frame: Frame, _: Live) -> Step:
    back, _depth, routine, arguments, *_entry = frame
    assert routine is not None
    return m.call(back, routine, arguments)


def at_end(_m: Machine, frame: Frame, _: Live) -> Step:
    return frame[BACK]


def is_scene(thing: Thing | None, mapper: Mapper) -> bool:
    """A thing that is gone may have been one."""
    return thing is None or thing.is_a(mapper.story.built_in_kind("scene"))


def has_finished_a_scene(call: SavedTable, mapper: Mapper) -> bool:
    """Between its own start and that of the next call in."""
    played = call.table("entry").table("visits").entries.keys() - {call.get("play", str, "")}
    return any(is_scene(mapper.names.thing(name), mapper) for name in played)


def had_more_to_do(call: SavedTable, mapper: Mapper) -> bool:
    """Besides showing text, once the line that it waits at was done."""
    if "play" in call.entries:
        return "goto" in call.entries
    if "resumes" in call.entries:
        return call.get("resumes", str) != AT_END
    outline, path = mapper.saved_place(call, None)
    *around, item = outline, *outline.along(path)
    if item.children:
        return True
    for parent, place in zip(around[::-1], path[::-1], strict=True):
        later = (each for each in parent.children[place + 1 :] if each.sort != SHOW)
        if (following := next(later, None)) and following.sort not in _ALTERNATIVES:
            return following.code != _RETURN
        if parent.sort in (LOOP, WHILE):
            return True
    return False


def earlier_paths(call: SavedTable, mapper: Mapper) -> Iterator[Path]:
    """Of the statements that play must have passed on its way to the line, the latest first."""
    outline, path = mapper.saved_place(call, None)
    for depth, item in reversed([*enumerate(outline.along(path))]):
        if item.sort not in _ALTERNATIVES:
            yield from ([*path[:depth], place] for place in reversed(range(path[depth])))


def site_after(body: Body, place: Followed, mapper: Mapper, *, or_menu: bool) -> Site | None:
    """Where play goes on after an unchanged line, if that waits once and needs no result."""
    sites = [site for site in body.sites if site.line is place.line]
    if len(sites) != 1 or place.item.code != place.line.item.code:
        return None
    awaited = sites[0].declared["waits_for"]
    if isinstance(awaited, int):
        callee = next(r for r in mapper.story.routines if r.declared.get("family") == awaited)
        fits = "result" not in callee.declared and not place.line.item.children
    else:
        fits = awaited == "play" or (or_menu and awaited == "menu")
    return sites[0] if fits else None
