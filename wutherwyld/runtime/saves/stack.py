"""Rebuilds the stack of calls. The first call whose place is in doubt starts again."""

import re
from collections.abc import Iterable

from wutherwyld import limits
from wutherwyld.compiled.story import BODY
from wutherwyld.runtime.bodies import Site
from wutherwyld.runtime.dice import position_of
from wutherwyld.runtime.errors import SaveError
from wutherwyld.runtime.events import Event
from wutherwyld.runtime.frames import GROUND, STAGES, Call, Step, named
from wutherwyld.runtime.machine import Machine, play_on, start_call, start_play
from wutherwyld.runtime.outlines import Item
from wutherwyld.runtime.saves.calls import Saved, surviving
from wutherwyld.runtime.saves.directory import sites_like, stages_around
from wutherwyld.runtime.saves.locals import locals_at
from wutherwyld.runtime.saves.moves import Moves, around
from wutherwyld.runtime.saves.names import changed_names
from wutherwyld.runtime.saves.records import Record
from wutherwyld.runtime.saves.state import State, read_state
from wutherwyld.runtime.saves.translator import Translator, Unfit

_PRIVATE = re.compile(r"(?:^|[. ])_")


class Stack:
    def __init__(self, records: list[Record], state: State, translator: Translator) -> None:
        self.story, self.translator, self.moves = translator.story, translator, Moves()
        self.entries = [state]  # the state as each call began, and then as it was saved
        for record in reversed(records):
            self.entries.insert(0, read_state(record.record("entry"), self.entries[0], translator))
        self.calls = surviving(records, self.entries, translator)
        self.all_survive = len(self.calls) == len(records)
        if not self.calls or self.calls[0].routine is not None:
            raise SaveError("Nothing that was in play is left in the story.")

    def resume(
        self, machine: Machine, bottom: Step, shown: list[Event]
    ) -> tuple[Step, list[Event]]:
        """The step to go on with, and the text to show before it."""
        steps = [bottom]
        for depth in range(len(self.calls)):
            try:
                steps.append(self._waiting(depth, steps[-1]))
            except Unfit:
                break
        possible = self._possible_moves()
        # A move that is only possible is worth playing a scene again, but not a whole journey.
        # Nor is it worth that if each side has as many statements as before.
        scene = self._play_at(len(self.calls))
        likely = [n for n in possible if n >= scene > 0] if any(self.moves.gains()) else []
        again = min([len(steps) - 1, *self.moves.certain(), *likely])
        if possible and possible[0] < again:
            thing = self.calls[self._play_at(possible[0])].arguments[0]
            self.translator.tell("save_rewritten", name=machine.words(thing))
        self.entries[again].put_in(machine)
        if again == len(self.calls):
            return steps[-1], shown
        return self._start_again(machine, again, steps[again])

    def _possible_moves(self) -> list[int]:
        then, now = self.translator.statements, self.story.compiled["statements"]
        return [] if then is None else self.moves.possible(now - then)

    def _play_at(self, depth: int) -> int:
        """The depth of the innermost `play` that is no deeper than this."""
        return max(n for n, call in enumerate(self.calls[: depth + 1]) if not call.routine)

    def _start_again(self, machine: Machine, depth: int, back: Step) -> tuple[Step, list[Event]]:
        saved, tell = self.calls[depth], self.translator.tell
        thing = self.calls[self._play_at(depth)].arguments[0]
        routine, title = saved.routine, machine.words(thing)
        if routine is None or saved.part == BODY:
            tell("save_went_back", name=title)
        elif _PRIVATE.search(routine.label):  # such a name means nothing to a player
            tell("save_went_back_in", name=title)
        else:
            tell("save_went_back", name=routine.label)
        if routine is None:
            return (start_play, GROUND, (back, thing)), []
        headings = [Event("heading", title)] if saved.part == BODY and thing.title else []
        return (start_call, GROUND, (back, routine, *saved.arguments)), headings

    def _waiting(self, depth: int, back: Step) -> Step:
        """Where a call waits for the next one in, or for the player. Raises Unfit."""
        saved, entry = self.calls[depth], self.entries[depth]
        inner = self.calls[depth + 1] if depth + 1 < len(self.calls) else None
        if inner is None and not self.all_survive:
            raise Unfit
        # A thing's stages are parts of its `play`, and no deeper than it.
        caller = named(back)
        nesting = min(caller.call.depth + (caller.block is not play_on), limits.CALLS)
        began = entry.values, entry.marks, position_of(entry.dice)
        call = Call(back, nesting, saved.routine, saved.arguments, *began)
        return (self._in_routine if saved.routine else self._in_play)(depth, call, inner)

    def _in_play(self, depth: int, call: Call, inner: Saved | None) -> Step:
        record, translator = self.calls[depth].record, self.translator
        if not (inner and inner.part in STAGES and inner.arguments == call.arguments):
            raise Unfit
        stage = STAGES.index(inner.part)
        goal = [translator.names.thing(record.get("goto", str))] if "goto" in record.table else []
        if None in goal:
            raise Unfit
        if "behind" in record.table:  # format 1 does not have the other stages' outlines
            names = map(record.strings, ("behind", "ahead"))
            old = [_lines(map(translator.outline_but_names, side)) for side in names]
            parts = stages_around(call.arguments[0], stage)
            new = [_lines(self.story.bodies[part].outline for part in side) for side in parts]
            self.moves.add(depth, old, new)
        return play_on, call, (stage + 1, *goal)

    def _in_routine(self, depth: int, call: Call, inner: Saved | None) -> Step:
        assert call.routine is not None
        saved, body = self.calls[depth], self.story.bodies[call.routine]
        if (place := self.translator.follow(saved.record, body)) is None:
            raise Unfit
        callee = "menu" if inner is None else inner.routine or "play"
        sites = sites_like(body.sites, body.lines.index(place.line), callee)
        if (number := saved.record.count("number", 1)) > len(sites):
            raise Unfit
        site = sites[number - 1]
        if place.item.code != place.line.item.code and not self._only_renamed(saved.record, site):
            raise Unfit
        original = site.declared.get("original")
        if original is not None and self.story.routines[original] is not callee:
            raise Unfit
        saved_locals = saved.record.record("locals").table.items()
        given = {saved.parameters.get(name, name): value for name, value in saved_locals}
        then = self.entries[depth + 1].put_in(Machine(self.story))
        live = locals_at(site, place, given, call.arguments, then, self.translator)
        if self.translator.outline_but_names(saved.record.get("in", str)) is not body.outline:
            old, new = around(place.outline, place.path), around(body.outline, place.line.path)
            self.moves.add(depth, old, new)
        return self.story.blocks[call.routine][site.declared["block"]], call, live

    def _only_renamed(self, record: Record, site: Site) -> bool:
        """Whether the waiting line differs only in names that the story no longer has."""
        changed = changed_names(record.get("line", str, ""), site.declared.get("line", ""))
        if not changed:
            return False
        names, live = self.translator.names, [local["name"] for local in site.locals]
        return not any(old in live or names.is_still_declared(old) for old in changed)


def _lines(outlines: Iterable[Item]) -> list[Item]:
    return [item for outline in outlines for item in outline.children]
