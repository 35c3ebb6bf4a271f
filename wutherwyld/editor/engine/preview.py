"""The game beside the text. After each edit its moves are made again, with the same dice."""

from typing import Any

from wutherwyld import debugging
from wutherwyld.debugging.forcing import faces_for
from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.editor.engine.manuscript import Json, Manuscript
from wutherwyld.editor.engine.openings import Begun, Opening, begun, thing_to_play
from wutherwyld.journeys import documents, moves, retracing
from wutherwyld.journeys.moves import Move
from wutherwyld.journeys.opening import position_in
from wutherwyld.journeys.steps import Position, Step, line_of
from wutherwyld.loading.drafts import Draft
from wutherwyld.runtime.errors import ChoiceError, PlayError, SaveError
from wutherwyld.runtime.saves.tables import Table

_FIRST = Opening(at=None, test="", arrival=None, assignments=[], dice="", seed="1", first=None)


class Preview:
    """Its methods raise Error for a move that cannot be made, and then nothing has changed."""

    def __init__(self, manuscript: Manuscript) -> None:
        self._manuscript = manuscript
        self._played: Draft | None = None
        self.opening, self.at = _FIRST, ""
        self.entries: list[Table] = []  # the moves after the opening, undone or not
        self.goal = 0  # how many of those are to be made
        # What that gives, in the last text that had no errors.
        self.begun: Begun | None = None
        self.position: Position | None = None
        self.stop: Error | None = None  # why it falls short

    def follow(self) -> None:
        if self._manuscript.draft is not self._played:
            self._replay()

    def do(self, verb: str, *arguments: Any) -> None:
        self._manuscript.refuse_errors()
        getattr(self, f"_{verb}_action")(*arguments)

    def memo(self) -> Json:
        """What `resume` needs, to bring a new engine to the same place."""
        return {"opening": self.opening, "entries": self.entries, "goal": self.goal}

    def resume(self, memo: Json) -> None:
        self.opening, self.entries, self.goal = memo["opening"], memo["entries"], memo["goal"]
        self._played = None
        self._replay()

    @property
    def steps(self) -> list[Step]:
        """The last step of the opening, and each that has been made since."""
        if not (self.position and self.begun):
            return []
        return self.position.step.since()[len(self.begun.entries) - 1 :]

    def recorded(self) -> str:
        self._manuscript.refuse_errors()
        if self.opening["test"] or self.opening["arrival"]:
            raise ChoiceError("A test can be made only of a game that starts afresh, at a scene.")
        return debugging.recorded(self._here(), "utf-8")

    def _replay(self) -> None:
        if (draft := self._manuscript.draft).errors:
            return
        self._played, self.at = draft, thing_to_play(self.opening, draft)
        self.begun = self.position = None
        try:
            self.begun = first = begun(self.opening, draft)
            self.stop = first.fault
            if first.entries and (last := line_of([*first.entries, *self.entries])):
                seed, goal = int(self.opening["seed"]), len(first.entries) + self.goal
                position, stop = retracing.previewed(first.story, seed, last, goal)
                self._stand_at(position, self.goal, stop or first.fault)
        except Error as error:
            self.stop = error

    def _stand_at(self, position: Position, goal: int, stop: Error | None) -> None:
        assert self.begun
        self.position, self.goal, self.stop = position, goal, stop
        self.entries = [step.entry for step in position.last.since()[len(self.begun.entries) :]]

    def _here(self) -> Position:
        if not self.position:
            raise ChoiceError("The game has not begun.")
        return self.position

    def _make(self, move: Move) -> None:
        """A choice that meets a fault is kept, so that play goes on when the fault is mended."""
        here, goal = self._here(), len(self.steps)
        try:
            game = moves.made(here.game, move)
        except PlayError as error:
            if move.verb not in ("choose", "answer"):
                raise
            shown = {"shown": moves.exchange(here.game, move)}
            entry = moves.unfinished_entry(here.game, move) | shown
            self._stand_at(here.with_undone(entry), goal, error)
        else:
            self._stand_at(here.with_move(moves.entry_of(here.game, move, game), game), goal, None)

    # What the page may ask for

    def _begin_action(self, changes: Opening) -> None:
        self.resume({"opening": self.opening | changes, "entries": [], "goal": 0})

    def _reroll_action(self, seed: str) -> None:
        """The same choices, with other dice and none forced."""
        entries = [entry for entry in self.entries[: self.goal] if "force" not in entry]
        opening = self.opening | {"seed": seed, "dice": ""}
        self.resume({"opening": opening, "entries": entries, "goal": len(entries)})

    def _choose_action(self, index: int, result: str = "") -> None:
        if result and (faces := faces_for(self._here().game, index, result)):
            self._make(debugging.force_dice(" ".join(map(str, faces))))
        self._make(Move("choose", str(index)))

    def _answer_action(self, text: str) -> None:
        self._make(Move("answer", text))

    def _force_action(self, faces: str) -> None:
        self._make(debugging.force_dice(faces))

    def _set_action(self, assignment: str) -> None:
        """Before any choice it joins the opening, so that the first text is told with it too."""
        move, here = debugging.assign(assignment), self._here()
        if len(self.steps) > 1 or self.opening["test"] or self.opening["first"]:
            return self._make(move)
        moves.made(here.game, move)
        name, is_replacing, _ = assignment.partition(" = ")
        earlier = self.opening["assignments"]
        kept = [old for old in earlier if not (is_replacing and old.startswith(f"{name} "))]
        return self._begin_action(self.opening | {"assignments": [*kept, assignment]})

    def _rewind_action(self, goal: int) -> None:
        """Forced dice are taken back with the choice that they were for."""
        while goal > 0 and "force" in self.entries[goal - 1] and goal < len(self.entries):
            goal -= 1
        self.goal = goal
        self._replay()

    def _redo_action(self) -> None:
        later = range(self.goal, len(self.entries))
        self.goal = next((n + 1 for n in later if "force" not in self.entries[n]), later.stop)
        self._replay()

    def _report_action(self, text: str) -> None:
        """A tester's report, played up to its fault; or a save, played up to where it stands."""
        contents = documents.contents_of(text, "", _no_part)
        story, seed = self._manuscript.story(), str(contents.save.get("seed"))
        if "state" in contents.save:
            position = position_in(story, contents)  # which refuses another story's
        if not seed.isdecimal() or not (contents.last or "state" in contents.save):
            raise SaveError("This report is damaged.")
        steps = (contents.last or position.last).since()
        made = steps[: len(steps) - contents.undone + contents.is_report]
        entries = [step.entry for step in made if not step.is_note]
        if not entries or not ("play" in entries[0] or "snapshot" in entries[0]):
            raise SaveError("This report is damaged.")
        opening = _FIRST | {"at": "", "seed": seed, "first": entries[0]}
        self.resume({"opening": opening, "entries": entries[1:], "goal": len(entries) - 1})


def _no_part(name: str) -> str:
    raise SaveError("This file holds only the end of a journey.")
