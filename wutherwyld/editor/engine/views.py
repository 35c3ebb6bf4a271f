"""A preview as plain data, for the page's own view modules to draw."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

from wutherwyld import debugging
from wutherwyld.diagnostics.diagnostic import Error, StoryError
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.editor.engine.manuscript import Json, Manuscript
from wutherwyld.editor.engine.preview import Preview
from wutherwyld.editor.engine.values import values_of, watched
from wutherwyld.editor.engine.writing import problem
from wutherwyld.journeys import passages
from wutherwyld.journeys.steps import Step
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Event, written_as
from wutherwyld.runtime.game import Game
from wutherwyld.runtime.inside import machine_of, written_at
from wutherwyld.runtime.odds import Odds, shares_of
from wutherwyld.text.emphasis import Span, unmarked
from wutherwyld.text.languages import direction

_TURNS = 40


def view_of(preview: Preview, manuscript: Manuscript, watches: list[str] | None) -> Json:
    """With `watches`, it has the game's values too."""
    view, steps = _View(preview, manuscript), preview.steps
    game = steps[-1].game if steps else None
    before = steps[-2].game if steps[1:] else None
    opening = preview.opening | {key: bool(preview.opening[key]) for key in ("arrival", "first")}
    language = preview.begun.story.title_page.language if preview.begun else ""
    return {
        "opening": opening | {"at": preview.at},
        "language": language or "en",
        "direction": direction(language),
        "turns": view.turns(),
        "moves": max(len(steps) - 1, 0),
        "canRedo": preview.goal < len(preview.entries),
        "stop": preview.stop and view.told_of(preview.stop),
        "reloads": manuscript.reloads,
        "game": game and view.game(game, before),
        "inside": game
        and watches is not None
        and {"values": values_of(game, before), "watches": watched(game, watches)},
    }


class _View:
    def __init__(self, preview: Preview, manuscript: Manuscript) -> None:
        self._preview, self._manuscript = preview, manuscript
        self._place = manuscript.place

    def turns(self) -> list[Json]:
        """The latest few. Each is known by how many moves led to it."""
        steps, begun = self._preview.steps, self._preview.begun
        turns = [
            {"moves": n, "passages": self._turn(steps[n], steps[n - 1] if n else None)}
            for n in range(max(len(steps) - _TURNS, 0), len(steps))
        ]
        if begun and begun.history is not None and len(steps) <= _TURNS:
            history = begun.history[: -1 if begun.game and passages.asked(begun.game) else None]
            turns[:1] = [{"moves": 0, "passages": [*map(self._in_test, history)]}]
        return turns

    def _turn(self, step: Step, before: Step | None) -> list[Json]:
        begun = self._preview.begun
        game = step.game if before or not (begun and begun.game) else begun.game
        assert game
        if step.is_rigging:
            rigged = step.entry.get("set") or f"You set the dice: {step.entry['force']}"
            exchange = [{"kind": "rigged", "text": rigged}]
        else:
            exchange = [each for each in step.shown if each["kind"] in passages.EXCHANGE]
        if before and before.game and "choose" in step.entry:
            option = before.game.options[step.entry["choose"]]
            exchange = [e | {"place": self._place(written_as(option).span)} for e in exchange]
        return exchange + self._placed(passages.told(game), machine_of(game).events, game)

    def _placed(self, shown: Iterable[Json], events: Iterable[Event], game: Game) -> list[Json]:
        """Passages, each with the place of the event that it was made from."""
        each = iter(events)
        return [
            passage
            if passage["kind"] == "dice"
            else passage | {"place": self._where(next(each), game)}
            for passage in shown
        ]

    def _in_test(self, shown: Event | str) -> Json:
        if isinstance(shown, str):
            return {"kind": "answer", "text": shown}
        passage = passages.passage_of(shown) | {"place": self._where(shown, None)}
        return passage | {"kind": "asked"} if shown.kind == "question" else passage

    def _where(self, event: Event, game: Game | None) -> Json | None:
        span: SourceRange | None = written_at(event)
        if not span and game and event.kind == "heading":
            machine = machine_of(game)
            titled = (thing for thing in [*machine.playing(), machine.ending] if thing)
            constants = machine.story.constants
            spans = (t.span for t in titled if t.title and constants[t.title] == event.text)
            span = next(spans, None)
        return self._place(span) if span else None

    def game(self, game: Game, before: Game | None) -> Json:
        machine = machine_of(game)
        playing = [*filter(None, [machine.ending]), *machine.playing()]
        return {
            "status": self._panel(game, "status"),
            "oldStatus": before and self._panel(before, "status"),
            "summary": self._panel(game, "summary") if game.over else [],
            "asked": passages.asked(game),
            "wantsText": game.wants_text,
            "over": game.over,
            "ending": game.ending,
            "playing": [thing.name for thing in playing],
            "forced": debugging.forced_dice(game),
            "menu": self._menu(game),
            "hidden": [*self._hidden(game)],
        }

    def _menu(self, game: Game) -> Json:
        options = [
            {
                "label": option.label,
                "spans": _spans(option.spans),
                "price": option.price,
                "anytime": option.anytime,
                "odds": _odds(None if game.wants_text else game.odds(index)),
                "place": self._place(written_as(option).span),
            }
            for index, option in enumerate(game.options)
        ]
        locked = [asdict(option) | {"spans": _spans(option.spans)} for option in game.locked]
        return {"options": options, "locked": locked, "routine": game.routine}

    def _hidden(self, game: Game) -> Iterator[Json]:
        for hidden in debugging.hidden_options(game):
            yield {
                "label": unmarked(hidden.option.label),
                "why": f"{hidden.tag.text} {hidden.why}",
                "values": [value.strip() for value in hidden.values],
                "place": self._place(hidden.option.span),
                "isOwn": self._manuscript.is_own(hidden.option.span),
            }

    def _panel(self, game: Game, name: str) -> list[Json]:
        try:
            events = game.panel(name) if name in game.panels else []
        except PlayError as error:
            return [{"kind": "line", "text": str(error.diagnostics[0])}]
        return self._placed(map(passages.passage_of, events), events, game)

    def told_of(self, error: Error) -> Json:
        if isinstance(error, StoryError):
            return problem(self._manuscript, error.diagnostics[0])
        return {"code": "", "severity": "warning", "message": str(error), "hint": "", "place": None}


def _spans(spans: Iterable[Span]) -> list[Json]:
    return [span._asdict() for span in spans]


def _odds(odds: Odds | None) -> Json | None:
    if odds is None:
        return None
    chances = [
        {"name": name, "title": title, "percent": percent, "chance": float(odds.chances[name])}
        for name, title, percent in shares_of(odds)
    ]
    return {"label": odds.label, "exact": odds.exact, "chances": chances}
