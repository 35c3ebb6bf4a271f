"""Rebuilds the stack of calls. A call whose place is in doubt starts again, or takes a detour."""

import re
from contextlib import suppress

from wutherwyld.compiled.story import BODY
from wutherwyld.diagnostics import limits
from wutherwyld.runtime.bodies import Site
from wutherwyld.runtime.dice import position_of
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.events import Event
from wutherwyld.runtime.frames import GROUND, STAGES, Call, Step, named
from wutherwyld.runtime.machine import Machine, play_on, start_call, start_play
from wutherwyld.runtime.outlines import Path
from wutherwyld.runtime.saves import detours
from wutherwyld.runtime.saves.calls import Saved, earliest_restart, surviving
from wutherwyld.runtime.saves.directory import sites_like
from wutherwyld.runtime.saves.locals import locals_at
from wutherwyld.runtime.saves.mapper import PRIVATE, Followed, Mapper, Unfit
from wutherwyld.runtime.saves.names import changed_names
from wutherwyld.runtime.saves.routes import arguments_for, only_route
from wutherwyld.runtime.saves.state import Snapshot, read_state
from wutherwyld.runtime.saves.tables import SavedTable
from wutherwyld.runtime.symbols import Routine, Thing, Value

_DEPTH = re.compile("@[0-9]+")


class Stack:
    def __init__(self, saved_calls: list[SavedTable], state: Snapshot, mapper: Mapper) -> None:
        self.story, self.mapper, self.saved = mapper.story, mapper, saved_calls
        self.entries = [state]  # the state as each saved call began, and then as it was saved
        for table in reversed(saved_calls):
            self.entries.insert(0, read_state(table.table("entry"), self.entries[0], mapper))
        self.calls = surviving(saved_calls, self.entries, mapper)
        if not self.calls or self.calls[0].routine or self.calls[0].place:
            raise SaveError("Nothing that was in play is left in the story.")
        self.earliest = earliest_restart(saved_calls, self.calls, mapper)
        # The calls inside a scene or a part that is gone go with it, unless that would lose more.
        places = [call.place for call in self.calls]
        for place in range(self.earliest, len(saved_calls)):
            if place not in places and "procedure" not in saved_calls[place].entries:
                self.calls = [call for call in self.calls if call.place < place]
        # With an `anytime` block gone, the game is at the question where its option was picked.
        gone = self.calls[-1].place + 1
        self._lost_anytime = gone >= self.earliest and self._is_anytime(gone)
        if self._lost_anytime:
            del self.entries[gone + 1 :]

    def resume(self, machine: Machine, bottom: Step) -> tuple[Step, bool]:
        """The step to go on with, and whether play has left the question where it was saved."""
        step = bottom
        for depth, saved in enumerate(self.calls):
            with suppress(Unfit):
                step = self._waiting(depth, step)
                continue
            try:
                step = self._detour(depth, step)
            except Unfit:
                self._take_state(saved.place, machine)
                return self._start_again(machine, depth, step), True
            if not self._keeps_inner(depth):
                self._take_state(self.earliest, machine)
                self.mapper.tell("save_went_on_in", name=self._title(depth, machine))
                return step, True
        self._take_state(-1, machine)
        if self._lost_anytime:
            self.mapper.tell("save_went_back_in", name=self._title(len(self.calls), machine))
        return step, self._lost_anytime

    def _take_state(self, place: int, machine: Machine) -> None:
        self.entries[place].put_in(machine)
        for words, values in self.entries[place].lost_marks.values():
            self.mapper.tell(words, **values)

    def _is_anytime(self, place: int) -> bool:
        return place < len(self.saved) and "anytime" in self.saved[place].entries

    def _inner(self, depth: int) -> Saved | None:
        return self.calls[depth + 1] if depth + 1 < len(self.calls) else None

    def _keeps_inner(self, depth: int) -> bool:
        """Whether a detour waits for the next call in, since that holds a scene or has had one."""
        if (inner := self._inner(depth)) is None:
            return False
        was_kept = "resumes" in self.calls[depth].table.entries
        return was_kept or inner.place < self.earliest + (inner.routine is None)

    def _known_play(self, depth: int) -> Thing:
        """The innermost thing in play, no deeper than this, that has a title or a public name."""
        plays = [call.arguments[0] for call in self.calls[: depth + 1] if not call.routine]
        known = (thing for thing in plays[::-1] if thing.title or not PRIVATE.search(thing.name))
        thing: Thing = next(known, plays[0])
        return thing

    def _title(self, depth: int, machine: Machine) -> str:
        return machine.words(self._known_play(depth))

    def _start_again(self, machine: Machine, depth: int, back: Step) -> Step:
        saved, tell = self.calls[depth], self.mapper.tell
        routine, title = saved.routine, self._title(depth, machine)
        if routine and routine.role == "anytime":
            tell("save_went_back_in", name=title)
            return back
        thing = saved.arguments[0] if routine is None or saved.part == BODY else None
        is_known_play = thing is self._known_play(depth)
        if routine and not thing and not PRIVATE.search(routine.label):
            tell("save_went_back", name=routine.label)
        else:
            tell("save_went_back" if is_known_play else "save_went_back_in", name=title)
        if routine is None:
            return start_play, GROUND, (back, thing)
        machine.events = [Event("heading", title)] if thing and thing.title else []
        return start_call, GROUND, (back, routine, *saved.arguments)

    def _waiting(self, depth: int, back: Step) -> Step:
        """Where a call waits for the next one in, or for the player. Raises Unfit."""
        saved = self.calls[depth]
        if "resumes" in saved.table.entries:
            raise Unfit
        inner = self._inner(depth)
        is_whole = (inner.place if inner else len(self.entries) - 1) == saved.place + 1
        call = self._call(back, saved.routine, saved.arguments, self.entries[saved.place])
        if is_whole:
            with suppress(Unfit):
                return (self._in_routine if saved.routine else self._in_play)(saved, call, inner)
        if saved.routine is None or inner is None:
            raise Unfit
        return self._by_another_route(saved, call, inner)

    def _call(
        self, back: Step, routine: Routine | None, arguments: tuple[Value, ...], entry: Snapshot
    ) -> Call:
        # A thing's stages are parts of its `play`, and no deeper than it.
        caller = named(back)
        depth = min(caller.call.depth + (caller.block is not play_on), limits.CALLS)
        began = entry.values, entry.marks, position_of(entry.dice)
        return Call(back, depth, routine, arguments, *began)

    def _in_play(self, saved: Saved, call: Call, inner: Saved | None) -> Step:
        if not (inner and inner.arguments == call.arguments):
            raise Unfit
        return self._after_stage(saved, call, inner.part)

    def _after_stage(self, saved: Saved, call: Call, stage: object) -> Step:
        table, names = saved.table, self.mapper.names
        goal = [names.thing(table.get("goto", str))] if "goto" in table.entries else []
        if stage not in STAGES or None in goal:
            raise Unfit
        return play_on, call, (STAGES.index(stage) + 1, *goal)

    def _in_routine(self, saved: Saved, call: Call, inner: Saved | None) -> Step:
        assert call.routine is not None
        body = self.story.bodies[call.routine]
        if (place := self.mapper.follow(saved.table, body)) is None:
            raise Unfit
        callee = "menu" if inner is None else inner.routine or "play"
        sites = sites_like(body.sites, body.lines.index(place.line), callee)
        if (number := saved.table.count("number", 1)) > len(sites):
            raise Unfit
        site = sites[number - 1]
        if place.item.code != place.line.item.code and not self._only_renamed(saved.table, site):
            raise Unfit
        original = site.declared.get("original")
        if original is not None and self.story.routines[original] is not callee:
            raise Unfit
        return self._at(site, call, place, saved.locals, self.entries[saved.place + 1])

    def _by_another_route(self, saved: Saved, call: Call, inner: Saved) -> Step:
        """For a line that has changed, if the story has one way from there to the next call."""
        assert call.routine is not None
        body = self.story.bodies[call.routine]
        outline, path = self.mapper.saved_place(saved.table, body)
        route = only_route(body, outline, path, inner, self.mapper)
        place = Followed(outline, path, route[0].line, same_ignoring_renames=False)
        # A local may have moved, with its line, to another depth or another procedure.
        gone = (each.table("locals").entries for each in self.saved[saved.place + 1 : inner.place])
        every = [saved.locals, *gone]
        held = {_DEPTH.sub("", name): each[name] for each in every[::-1] for name in each}
        unnamed = [name for each in every for name in each if name.startswith("(")]
        names = [_DEPTH.sub("", name) for site in route for name in site.declared["names"]]
        if any(names.count(name) != 1 or unnamed.count(name) != 1 for name in unnamed):
            raise Unfit
        state, step = self.entries[saved.place + 1], call.back
        for site in route:
            if site is not route[0]:
                arguments = arguments_for(site, inner, held, self.mapper)
                call = self._call(step, site.body.routine, arguments, state)
            bare = {name: _DEPTH.sub("", name) for name in site.declared["names"]}
            given = {name: held[each] for name, each in bare.items() if each in held}
            step = self._at(site, call, place, given, state)
        return step

    def _detour(self, depth: int, back: Step) -> Step:
        """Where a call that is in doubt goes on from. Raises Unfit if it had better go back."""
        saved, mapper = self.calls[depth], self.mapper
        if saved.place >= self.earliest:
            raise Unfit
        call = self._call(back, saved.routine, saved.arguments, self.entries[saved.place])
        resumes = saved.table.get("resumes", str, "")
        if saved.routine is None:
            stages = (each.entries.get("part") for each in self.saved[saved.place + 1 :])
            return self._after_stage(saved, call, resumes or next(stages, None))
        if resumes in (detours.AT_START, detours.AT_END):
            paths = []
        elif step := self._after(saved, call, mapper.saved_place(saved.table, None)[1], True):
            return step
        else:
            paths = [*detours.earlier_paths(saved.table, mapper)]
        if self._is_finished(depth):
            return detours.at_end, call, ()
        steps = filter(None, (self._after(saved, call, path, False) for path in paths))
        return next(steps, (detours.at_start, call, ()))

    def _is_finished(self, depth: int) -> bool:
        """Whether it has nothing to do but return. The outermost never has: the game would end."""
        saved, inner = self.calls[depth], self._inner(depth)
        assert saved.routine is not None
        if saved.routine.role == "anytime":
            return True
        if not (inner and self._keeps_inner(depth)) or depth == 1:
            return False
        return "result" not in saved.routine.declared and not any(
            detours.had_more_to_do(each, self.mapper)
            for each in self.saved[saved.place : inner.place]
        )

    def _after(self, saved: Saved, call: Call, path: Path, is_own: bool) -> Step | None:
        """The step after one of a call's saved lines, if the story still has that."""
        assert call.routine is not None
        body, mapper = self.story.bodies[call.routine], self.mapper
        place = mapper.follow_path(mapper.saved_place(saved.table, body)[0], path, body)
        or_menu = is_own and (self._is_anytime(saved.place + 1) or "resumes" in saved.table.entries)
        if place and (site := detours.site_after(body, place, mapper, or_menu=or_menu)):
            names = site.declared["names"]
            given = {name: value for name, value in saved.locals.items() if name in names}
            with suppress(Unfit):
                return self._at(site, call, place, given, self.entries[saved.place + 1])
        return None

    def _at(
        self, site: Site, call: Call, place: Followed, given: dict[str, object], state: Snapshot
    ) -> Step:
        then = state.put_in(Machine(self.story))
        live = locals_at(site, place, given, call.arguments, then, self.mapper)
        return self.story.blocks[site.body.routine][site.declared["block"]], call, live

    def _only_renamed(self, table: SavedTable, site: Site) -> bool:
        """Whether the waiting line differs only in names that the story no longer has."""
        changed = changed_names(table.get("line", str, ""), site.declared.get("line", ""))
        if not changed:
            return False
        names, live = self.mapper.names, [local["name"] for local in site.locals]
        return not any(old in live or names.is_still_declared(old) for old in changed)
