"""A checked program that follows edits to its bodies, with the story last linked from it."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from wutherwyld.check.fixtures import game_of
from wutherwyld.check.program import Program
from wutherwyld.check.rechecking import Reach, Rechecker, reach_of
from wutherwyld.check.symbols import Routine
from wutherwyld.compiled.lazy import LazyBodies
from wutherwyld.compiler.recompiling import Compilation
from wutherwyld.compiler.renames import Fingerprints
from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.loading.from_source import media_paths
from wutherwyld.runtime.linked_story import FunctionMaker, LinkedStory
from wutherwyld.runtime.linking import link
from wutherwyld.syntax.edits import Edit


class Following:
    def __init__(self, program: Program) -> None:
        self.program, self._rechecker = program, Rechecker(program)
        self._game: Following | None = None
        self._compilation: Compilation | None = None
        self._edited: dict[Routine, Reach] | None = None  # since it was compiled
        self._linked: LinkedStory | None = None  # with the same declarations as the compilation
        self._ran_at_start: set[int] = set()  # the routines behind its declared values

    def follow(self, edits: Sequence[Edit]) -> bool:
        """Whether it could. If not, it is of no more use."""
        if not self._rechecker.can_follow(edits):
            return False
        program, edited = self.program, self._rechecker.follow(edits)
        self._edited = edited | (self._edited or {})
        if self._game and self._game is not self:
            # What a test names decides whether the game keeps it, and the game may name no fixture.
            met = (symbol for each in edited for symbol in (each, *reach_of(each, program).named))
            in_tests = any(program.root.is_for_tests(symbol.span.source) for symbol in met)
            if in_tests or not self._game.follow(edits):
                self._game = None
        return True

    def game(self) -> Following:
        """Without its fixtures. Raises StoryError."""
        if self.program.errors:
            raise StoryError(self.program.diagnostics)
        if self._game is None or self._game.program.errors:  # `game_of` explains them
            game = game_of(self.program)
            self._game = self if game is self.program else Following(game)
        if self._game.program.errors:
            raise StoryError(self._game.program.diagnostics)
        return self._game

    def compilation(self) -> Compilation:
        if self._compilation and self._edited is not None:
            numbers = self._compilation.numbering.routines
            if any(numbers[routine] in self._ran_at_start for routine in self._edited):
                self._linked = None
            self._compilation = self._compilation.after(self._edited)
        if self._compilation is None:
            self._compilation, self._linked = Compilation(self.program), None
        self._edited = None
        return self._compilation

    def link(self, later: Callable[[], Compilation], build: FunctionMaker) -> LinkedStory:
        """Bodies are compiled as they are needed, by what `later` then gives. Raises StoryError."""
        compilation = self.compilation()
        story, sources = compilation.story.copy(), [*compilation.numbering.sources]
        story["bodies"] = LazyBodies(lambda n: later().body(n), range(len(story["routines"])))
        story["fingerprints"] = Fingerprints(lambda: later().fingerprints)
        if self._linked:
            self._linked = self._linked.edited(story, sources)
        else:
            self._linked = link(story, sources, media_paths(self.program), build)
            self._ran_at_start = {r.number for r in (*self._linked.constants, *self._linked.bodies)}
        return self._linked
