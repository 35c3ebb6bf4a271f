"""Rebuilds the stack of calls. The first call whose place is in doubt starts again."""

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
from wutherwyld.runtime.saves.calls import Saved, surviving
from wutherwyld.runtime.saves.directory import sites_like
from wutherwyld.runtime.saves.locals import locals_at
from wutherwyld.runtime.saves.mapper import PRIVATE, Followed, Mapper, Unfit
from wutherwyld.runtime.saves.names import changed_names
from wutherwyld.runtime.saves.routes import arguments_for, only_route
from wutherwyld.runtime.saves.state import Snapshot, read_state
from wutherwyld.runtime.saves.tables import SavedTable
from wutherwyld.runtime.symbols import Routine, Value

_DEPTH = re.compile("@[0-9]+")


class Stack:
    def __init__(self, saved_calls: list[SavedTable], state: Snapshot, mapper: Mapper) -> None:
        self.story, self.mapper, self.saved = mapper.story, mapper, saved_calls
        self.entries = [state]  # the state as each saved call began, and then as it was saved
        for table in reversed(saved_calls):
            self.entries.insert(0, read_state(table.table("entry"), self.entries[0], mapper))
        self.calls = surviving(saved_calls, self.entries, mapper)
        if not self.calls or self.calls[0].routine is not None:
            raise SaveError("Nothing that was in play is left in the story.")
        # With an `anytime` block gone, the game is at the question where its option was picked.
        gone = self.calls[-1].place + 1
        self._lost_anytime = any("anytime" in each.entries for each in saved_calls[gone:][:1])
        if self._lost_anytime:
            del self.entries[gone + 1 :]

    def resume(self, machine: Machine, bottom: Step) -> tuple[Step, bool]:
        """The step to go on with, and whether play has had to go back."""
        step = bottom
        for depth, saved in enumerate(self.calls):
            try:
                step = self._waiting(depth, step)
            except Unfit:
                self.entries[saved.place].put_in(machine)
                return self._start_again(machine, depth, step), True
        if self._lost_anytime:
            self.entries[-1].put_in(machine)
            (thing,) = self.calls[self._play_at(len(self.calls))].arguments
            self.mapper.tell("save_went_back_in", name=machine.words(thing))
        return step, self._lost_anytime

    def _play_at(self, depth: int) -> int:
        """The depth of the innermost `play` that is no deeper than this."""
        return max(n for n, call in enumerate(self.calls[: depth + 1]) if not call.routine)

    def _start_again(self, machine: Machine, depth: int, back: Step) -> Step:
        saved, tell = self.calls[depth], self.mapper.tell
        thing = self.calls[self._play_at(depth)].arguments[0]
        routine, title = saved.routine, machine.words(thing)
        if routine and routine.role == "anytime":
            tell("save_went_back_in", name=title)
            return back
        if routine is None or saved.part == BODY:
            tell("save_went_back", name=title)
        elif PRIVATE.search(routine.label):  # such a name means nothing to a player
            tell("save_went_back_in", name=title)
        else:
            tell("save_went_back", name=routine.label)
        if routine is None:
            return start_play, GROUND, (back, thing)
        machine.events = [Event("heading", title)] if saved.part == BODY and thing.title else []
        return start_call, GROUND, (back, routine, *saved.arguments)

    def _waiting(self, depth: int, back: Step) -> Step:
        """Where a call waits for the next one in, or for the player. Raises Unfit."""
        saved = self.calls[depth]
        inner = self.calls[depth + 1] if depth + 1 < len(self.calls) else None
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
        table, names = saved.table, self.mapper.names
        if not (inner and inner.part in STAGES and inner.arguments == call.arguments):
            raise Unfit
        goal = [names.thing(table.get("goto", str))] if "goto" in table.entries else []
        if None in goal:
            raise Unfit
        return play_on, call, (STAGES.index(inner.part) + 1, *goal)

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
