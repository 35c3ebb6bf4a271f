"""Reads the histories that were kept beside saves in formats 1 and 2, which have no record."""

import json
from contextlib import suppress
from typing import Any, NamedTuple

from wutherwyld.journeys.moves import Given, Move
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.text.emphasis import EM_OFF, EM_ON, STRONG_OFF, STRONG_ON, Span

_MARKER = "\n# history "
_DAMAGE = (ValueError, TypeError, LookupError, OverflowError, RecursionError)


class OldStep(NamedTuple):
    move: Move  # its verb may also be `note`, or `resume` where a save had to be fitted
    shown: list[Table] | None  # None in format 1, which kept only moves


class OldHistory(NamedTuple):
    steps: list[OldStep]
    description: str = ""
    before_edits: tuple[str, ...] = ()

    @property
    def words(self) -> list[str]:
        return [move.what for move, _ in self.steps if move.verb in ("answer", "note")]


def history_in(text: str, moves_file: str) -> OldHistory | None:
    """Format 2 has it as comments after the save. None if there is none, or it is damaged."""
    _, marker, rest = text.rpartition(_MARKER)
    with suppress(*_DAMAGE):
        if marker:
            first, *rows = filter(str.strip, rest.splitlines())
            header = json.loads(first)
            if header["format"] == 1 and header["steps"] == len(rows):
                steps = [_step(*json.loads(row.removeprefix("#"))) for row in rows]
                before_edits = tuple(map(str, header["before_edits"]))
                return OldHistory(steps, str(header["description"]), before_edits)
        elif (old := json.loads(moves_file))["format"] == 1:
            return OldHistory([_step(*row) for row in old["moves"]])
    return None


def _step(verb: object, what: object, rolls: Any, shown: Any = None) -> OldStep:
    given = tuple(Given(tuple(map(int, faces)), bool(typed)) for faces, typed in rolls)
    move = Move("force" if verb == "dice" else str(verb), str(what), given)
    if shown is None:
        return OldStep(move, None)
    passages = [{"kind": str(kind), "text": "".join(map(_marked, spans))} for kind, *spans in shown]
    return OldStep(move, [p for p in passages if p["text"] or p["kind"] == "line"])


def _marked(saved: Any) -> str:
    text, emphasis, strong = Span(saved) if isinstance(saved, str) else Span(*saved)
    text = f"{EM_ON}{text}{EM_OFF}" if emphasis else str(text)
    return f"{STRONG_ON}{text}{STRONG_OFF}" if strong else text
