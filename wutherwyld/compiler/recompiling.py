"""Keeps a compiled story's declarations while only bodies and words in quotes are edited."""

from __future__ import annotations

import copy
from collections.abc import Mapping
from functools import cached_property

from wutherwyld.check.program import Program
from wutherwyld.check.rechecking import Reach, reach_of
from wutherwyld.check.symbols import Routine, Thing
from wutherwyld.compiled import story as compiled
from wutherwyld.compiler import renames, routines
from wutherwyld.compiler.numbering import Numbering, media_in, sources_in
from wutherwyld.compiler.story import compile_numbered, edition_of

_FROM_THE_BODIES = ("bodies", "fingerprints")


class Compilation:
    """A program with no errors, and with its tests. It is good until that program is edited."""

    def __init__(self, program: Program) -> None:
        self.numbering = Numbering(program)
        self.story = compile_numbered(self.numbering, tests=True)  # but for `_FROM_THE_BODIES`
        self._routines = [*self.numbering.routines]
        self._media = [media.path for media in media_in(program)]
        self._pools = self.numbering.pools
        self._wordings: renames.Wordings = {}

    def body(self, number: int) -> compiled.Body:
        return routines.body(self.numbering, self._routines[number])

    @cached_property
    def fingerprints(self) -> dict[str, str]:
        names = (declared["name"] for declared in self.story["routines"])
        named = dict(zip(names, self._routines, strict=True))
        return renames.fingerprints(self.numbering, named, self._wordings)

    def after(self, edited: Mapping[Routine, Reach]) -> Compilation | None:
        """Given each edited routine's earlier reach. None if another would compile differently."""
        program = self.numbering.program
        reaches = [(before, reach_of(routine, program)) for routine, before in edited.items()]
        named = (symbol for pair in reaches for reach in pair for symbol in reach.named)
        if any(self._pools.holds_a_pool(symbol.origin) for symbol in named):
            return None
        new = self._moved()
        for routine in edited:
            self._wordings.pop(routine, None)
            old = new.story["routines"][number := new.numbering.routines[routine]]
            now = new.story["routines"][number] = routines.declaration(
                new.numbering, routine, old["name"]
            )
            # A default that is constant is written into each call.
            if routine.role == "default" or {**old, "constant": None} != {**now, "constant": None}:
                return None
        if self._media != [media.path for media in media_in(program)]:
            return None
        return new if all(old == now for old, now in reaches) or _is_as_if_fresh(new) else None

    def _moved(self) -> Compilation:
        """The same declarations, in the files as they now read."""
        new, program = copy.copy(self), self.numbering.program
        vars(new).pop("fingerprints", None)
        numbering = new.numbering = copy.copy(self.numbering)
        numbering.sources = {source: n for n, source in enumerate(sources_in(program))}
        story = new.story = self.story.copy()
        files = story["files"] = [*story["files"]]
        things = story["things"] = [*story["things"]]
        declared = story["routines"] = [*story["routines"]]
        story["edition"] = edition_of(program)
        for package in program.packages:
            for source in package.paths.keys() - self.numbering.sources.keys():
                number = numbering.sources[source]
                files[number] = {**files[number], "text": source.text}
                for symbol in package.symbols_in[source]:
                    place = numbering.place(symbol.span)
                    if isinstance(symbol, Thing):
                        n = numbering.things[symbol]
                        things[n] = {**things[n], "place": place}
                    elif isinstance(symbol, Routine):
                        n = numbering.routines[symbol]
                        declared[n] = {**declared[n], "place": place}
        return new


def _is_as_if_fresh(kept: Compilation) -> bool:
    """Works out every number and declaration again, which costs far less than to link them."""
    fresh, ours = Numbering(kept.numbering.program), vars(kept.numbering)
    if any(ours[key] != value for key, value in vars(fresh).items() if key[0] != "_"):
        return False
    left_out = dict.fromkeys(_FROM_THE_BODIES)
    return {**compile_numbered(fresh, tests=True), **left_out} == {**kept.story, **left_out}
