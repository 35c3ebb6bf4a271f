"""Turns solutions into plain data, averaged over their starts, with titles for people."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from wutherwyld.compiled.outlines import OPTION
from wutherwyld.diagnostics.diagnostic import span_of
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime import wording
from wutherwyld.runtime.answers import wants_text
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing, Value
from wutherwyld.search.numbers import cell_title, titled_cells
from wutherwyld.search.stepping import OptionKey, key_of
from wutherwyld.solving.explorer import Measures, Outcome
from wutherwyld.solving.faults import Found
from wutherwyld.solving.first_menu import Chances, FirstMenu
from wutherwyld.solving.question import Question
from wutherwyld.solving.solution import Solution
from wutherwyld.text.emphasis import unmarked

Figures = dict[str, Any]
Sums = dict[Hashable, float]

_SEEDS_FOR_LABELS = 30
_DIGITS = 12


class Averages:
    """Each figure is weighted by how often its option is on offer."""

    def __init__(self, question: Question) -> None:
        self.question, self._at_start = question, Machine(question.story)
        self._sums: dict[OptionKey | None, Sums] = defaultdict(lambda: defaultdict(float))
        self._labels: dict[OptionKey, tuple[str, str]] = {}
        self._sometimes_best: set[OptionKey] = set()
        self._reached: set[Thing | None] = set()
        self._walked_all = True
        self.doubts: dict[str, None] = {}
        self.count = self.positions = 0

    def add(self, solution: Solution) -> None:
        menu = FirstMenu(solution)
        for key, chances in menu.chances.items():
            for name, value in _measured(solution, chances, from_menu=key is not None).items():
                self._sums[key][name] += chances.offered * value
        self._find_labels(solution.start, menu)
        self._sometimes_best |= menu.sometimes_best
        self._reached.update(outcome.ending for outcome in solution.outcomes.values())
        self._walked_all &= solution.walked_all
        self.doubts |= dict.fromkeys(solution.doubts)
        self.count += 1
        self.positions += len(solution.graph)

    def _find_labels(self, start: Machine, menu: FirstMenu) -> None:
        """From real games, since the solver builds no text."""
        for seed in range(_SEEDS_FOR_LABELS):
            if all(key is None or key in self._labels for key in menu.chances):
                return
            game = start.fork()
            game.dice = seed
            with suppress(PlayError):
                game.begin(self.question.played)
                for option in game.options:
                    self._labels.setdefault(key_of(option), (option.label, option.price))
                    if wants_text(game):
                        self._labels.setdefault((key_of(option)[0], ("",)), (option.label, ""))

    def mean(self, key: OptionKey | None, name: Hashable) -> float:
        sums = self._sums[key]
        return round(sums.get(name, 0.0) / (sums["offered"] or 1), _DIGITS) + 0.0

    # As data

    def figures(self) -> Figures:
        story = self.question.story
        endings = _ending_names(story.every(story.built_in_kind("ending")))
        others = ["none", "endless", *["error"] * ("error" in self._sums[None])]
        titled = titled_cells(story) if self.question.measures else []
        return {
            "title": self.title(self.question.played),
            "exact": not self.doubts,
            "doubts": list(self.doubts),
            "best_play": "lower estimate" if self.doubts else "exact",
            "positions": self.positions,
            **self._chances(None),
            "endings": {name: self.mean(None, ending) for ending, name in endings.items()}
            | {name: self.mean(None, name) for name in others},
            "ending_titles": {name: self.title(ending) for ending, name in endings.items()},
            "unreachable": [
                name
                for ending, name in endings.items()
                if self._walked_all and ending not in self._reached
            ],
            "titles": {str(cell): _capital(cell_title(self._at_start, cell)) for cell in titled},
            "options": [self._option(key) for key in list(self._sums) if key],
        }

    def _chances(self, key: OptionKey | None) -> Figures:
        names = ("best_win", "random_win", "ends", "random_ends", "loses", "random_loses")
        figures: Figures = {name: self.mean(key, name) for name in names}
        # The errors of several starts partly cancel.
        figures["margin"] = round(self.mean(key, "variance") ** 0.5 / self.count**0.5, 6)
        figures["best_win_bounds"] = [self.mean(key, "least_win"), self.mean(key, "most_win")]
        if not self.question.measures:
            return figures
        story, watched = self.question.story, self.question.watched or ()
        numbers = [cell for cell in titled_cells(story) if type(story.start[cell.slot]) is int]
        return figures | {
            "changes": {str(c): self.mean(key, c) for c in numbers if c in watched or not c.thing},
            "gains": self._items(key, "gains"),
            "losses": self._items(key, "losses"),
            "worth": self.mean(key, "worth") if story.prospects else None,
        }

    def _items(self, key: OptionKey | None, verb: str) -> list[Figures]:
        names = (name for name in self._sums[key] if type(name) is tuple and name[0] == verb)
        found: list[Figures] = [
            {"list": str(name[1]), "item": self.title(name[2]), "chance": self.mean(key, name)}
            for name in names
        ]
        return sorted(found, key=lambda each: (-each["chance"], each["list"], each["item"]))

    def _option(self, key: OptionKey) -> Figures:
        written, items = key
        is_answer = written.line.sort != OPTION
        as_written = (str(items[0]) if is_answer else "") or label_of(written)
        label, price = self._labels.get(key, (as_written, ""))
        return {
            "label": label,
            "price": price,
            **place_of(written.span),
            "offered": round(self._sums[key]["offered"] / self.count, _DIGITS),
            **self._chances(key),
            "never_best": not self.doubts and key not in self._sometimes_best,
        }

    def title(self, value: Value) -> str:
        """As at the start of the story, or else its name."""
        with suppress(PlayError):
            return unmarked(self._at_start.words(value))
        return wording.spaced(str(value))


def _capital(title: str) -> str:
    return title[:1].upper() + title[1:]


def label_of(option: WrittenOption) -> str:
    return " ".join(option.label.split())


def place_of(span: SourceRange) -> Figures:
    return {"file": span.source.path, "line": span.line}


def fault_figures(fault: Found) -> Figures:
    found = fault.diagnostic
    return {
        "kind": fault.kind,
        "code": found.code,
        **place_of(span_of(found)),
        "column": found.column,
        "source": span_of(found).source.line(found.line).strip(),
        "message": found.message,
        "hint": found.hint,
        "test": fault.test,
    }


def _ending_names(endings: list[Thing]) -> dict[Thing, str]:
    """One whose name is taken goes by its story's name too."""
    names = Counter(["endless", "error", *(ending.name for ending in endings)])
    return {each: each.name if names[each.name] == 1 else each.qualified for each in endings}


def _measured(solution: Solution, chances: Chances, from_menu: bool) -> Sums:
    """Changes are counted from the first menu, or else from the start."""
    sums: Sums = defaultdict(float)
    sums["offered"], sums["variance"] = 1.0, chances.margin**2
    for outcomes, player in ((chances.best, ""), (chances.random, "random_")):
        for outcome, chance in outcomes.items():
            sums[f"{player or 'best_'}win"] += chance * outcome.won
            sums[f"{player}ends"] += chance * _ends(outcome, solution.question)
            sums[f"{player}loses"] += chance * bool(outcome.ending and not outcome.won)
    for outcome, chance in chances.random.items():
        other = "error" if outcome.fault else "endless" if outcome.endless else "none"
        sums[outcome.ending or other] += chance
    for outcome, chance in chances.best.items():
        before = (outcome.before if from_menu else None) or solution.at_start
        for name, amount in _changes(solution, before, outcome).items():
            sums[name] += chance * amount
    found = max(sums["best_win"], sums["random_win"])
    sums["best_win"] = min(max(found, chances.least_win), chances.most_win)
    sums["least_win"], sums["most_win"] = chances.least_win, chances.most_win
    return sums


def _ends(outcome: Outcome, question: Question) -> bool:
    """A whole story is over when it stops, even with no ending."""
    stops = not (outcome.fault or outcome.endless or question.is_scene)
    return stops or outcome.ending is not None


def _changes(solution: Solution, before: Measures, outcome: Outcome) -> Sums:
    if (after := outcome.after) is None:
        return {}
    is_lost = outcome.ending and not outcome.won
    worth = min(solution.prospects_range[0], after.prospects) if is_lost else after.prospects
    changes: Sums = {"worth": worth - before.prospects}
    watched = solution.question.watched or ()
    for cell, old, new in zip(watched, before.values, after.values, strict=True):
        if type(new) is int:
            changes[cell] = new - old
        elif old != new:
            changes |= {("gains", cell, item): 1 for item in Counter(new) - Counter(old)}
            changes |= {("losses", cell, item): 1 for item in Counter(old) - Counter(new)}
    return changes
