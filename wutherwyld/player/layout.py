"""Lays passages and menus out as rows of styled text, for either front end.

Each kind of passage has a shape of its own, so that colour only ever repeats what is there.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from wutherwyld.player.glyphs import fitted
from wutherwyld.player.screen import Offer, Passage, PassageKind, Question
from wutherwyld.player.wrap import folded, runs, strips, width_of, wrapped

Row = list[tuple[str, str]]  # stretches of text, each after the names of its styles

_MEASURE = 88  # a longer line of prose is hard to read
_NARROWEST = 30  # and a column of text that is narrower than this
_LONGEST_ECHO = 200
# What begins a passage's first row, and what begins the rest.
_MARGINS = {
    "note": ("│ ", "│   "),
    "change": ("• ", "  "),
    "answer": ("› ", "  "),
    "typed": ("› ", "  "),
}
_PLAIN_MARGINS = {
    "note": ("  ", "    "),
    "change": ("  * ", "    "),
    "answer": ("> ", "  "),
    "typed": ("> ", "  "),
}
# Passages that follow one another with no blank row between.
_TIGHT = [{"note", "change"}, {"line"}, {"entry"}, {"aside", "hint"}]
_LEADS_INTO = {
    "asked": {"answer"},
    "passed": {"answer"},
    "answer": {"answer"},
    "typed": {"aside", "hint"},
}


def _needs_gap(before: PassageKind | None, kind: PassageKind) -> bool:
    if before is None or kind in _LEADS_INTO.get(before, ()):
        return False
    return not any(before in group and kind in group for group in _TIGHT)


@dataclass(frozen=True)
class Layout:
    columns: int | None  # None where nothing is wrapped, as in a pipe
    encoding: str
    plain: bool = False

    @property
    def _full(self) -> int:
        # Some terminals move down a row as soon as the last column is filled.
        return max(self.columns - 1, 12) if self.columns else 2**62

    @property
    def _measure(self) -> int:
        return min(self._full, _MEASURE) if self.columns else self._full

    def page(self, shown: Iterable[Passage], before: PassageKind | None = None) -> list[Row]:
        return [row for rows in self.blocks(shown, before) for row in rows]

    def blocks(self, shown: Iterable[Passage], before: PassageKind | None) -> Iterator[list[Row]]:
        """The rows of each passage, with any blank row that sets it apart from the one before."""
        # Entries share their columns, and so do the lines between two blank ones.
        for (kind, _), run in groupby(shown, lambda p: (p.kind, not p.text.strip())):
            for rows in self._together(kind, [self._fit(passage.text) for passage in run]):
                yield [[], *rows] if _needs_gap(before, kind) else rows
                before = kind

    def _together(self, kind: PassageKind, texts: list[str]) -> list[list[Row]]:
        if kind == "entry":
            column = max(width_of(text.split("\t")[0]) for text in texts) + 4
            return [self._entry(text, column) for text in texts]
        if kind == "line" and (cut := strips(texts, self._full)):
            # The last line brings them all, so that a page never ends within a drawing.
            return [*([] for _ in texts[1:]), [_styled(kind, row) for row in cut]]
        return [self._passage(kind, text) for text in texts]

    def status(self, shown: Iterable[Passage]) -> list[Row]:
        lines = (self._fit(passage.text) for passage in shown)
        return [_styled("", row) for line in lines for row in folded(line, self._full - 1)]

    def menu(self, question: Question, picked: Collection[int] = ()) -> list[Row]:
        rows = self._passage("question", self._fit(question.text)) if question.text else []
        digits = len(str(len(question.offers)))
        labels = [self._label(offer) for offer in question.offers]
        room = self._full - digits - 4
        column = self._odds_column(question.offers, labels, room)
        for n, (offer, label) in enumerate(zip(question.offers, labels, strict=True)):
            style = "picked" if n in picked else "option"
            number = self._fit(f"{'›' if n in picked else ' '} {n + 1:>{digits}}. ")
            rows += self._hung(style, label, (number, " " * len(number)), self._measure, "number")
            if offer.odds and column:
                gap = " " * (1 if self.plain else column - width_of(label))
                rows[-1] += [("", gap), ("odds", self._odds(offer))]
            elif offer.odds:
                margin = " " * len(number)
                rows += self._hung("odds", self._odds(offer), (margin, margin), self._full)
        return rows

    def _odds_column(self, offers: Sequence[Offer], labels: list[str], room: int) -> int:
        """Where odds line up beside their labels, or 0 if they must go underneath."""
        rolled = [(label, offer) for label, offer in zip(labels, offers, strict=True) if offer.odds]
        column = max((width_of(label) for label, _ in rolled), default=0) + 2
        widest = max((width_of(self._odds(offer)) for _, offer in rolled), default=0)
        unbroken = column <= room - (self._full - self._measure)
        return column if unbroken and column + widest <= room else 0

    def _label(self, offer: Offer) -> str:
        return self._fit(f"{offer.label} (pay {offer.price})" if offer.price else offer.label)

    def _odds(self, offer: Offer) -> str:
        return self._fit(f"[{offer.odds}]" if self.plain else offer.odds)

    def _passage(self, kind: PassageKind, text: str) -> list[Row]:
        match kind:
            case "title" | "heading":
                return self._heading(kind, text)
            case "line":
                return [_styled(kind, row) for row in folded(text, self._full, "  ")]
            case "verbatim":
                return [_styled(kind, row) for row in text.split("\n")]
            case "typed" if len(text) > _LONGEST_ECHO:
                text = f"{text[:_LONGEST_ECHO]}..."
        first, rest = (_PLAIN_MARGINS if self.plain else _MARGINS).get(kind, ("", ""))
        return self._hung(kind, text, (self._fit(first), self._fit(rest)), self._measure)

    def _heading(self, kind: str, text: str) -> list[Row]:
        if self.plain:
            return self._hung(kind, f"== {text} ==", ("", ""), self._measure)
        rule = self._fit("═" if kind == "title" else "─")
        rows = self._hung(kind, text, (f"{rule * 2} ", "   "), self._measure, "rule")
        left = self._measure - width_of(text_of(rows[-1])) - 1
        if left > 0:
            rows[-1].append(("rule", f" {rule * left}"))
        return rows

    def _entry(self, text: str, column: int) -> list[Row]:
        term, meaning = text.split("\t", 1)
        if self._measure < column + _NARROWEST:
            above = self._hung("term", term, ("  ", "  "), self._measure)
            return above + self._hung("", meaning, ("    ", "    "), self._measure)
        padded = f"  {term}{' ' * (column - 2 - width_of(term))}"
        return self._hung("", meaning, (padded, " " * column), self._measure, "term")

    def _hung(
        self, style: str, text: str, margins: tuple[str, str], width: int, margin_style: str = ""
    ) -> list[Row]:
        return [
            [*_styled(margin_style or f"{style},margin", margins[n > 0]), *_styled(style, row)]
            for n, row in enumerate(wrapped(text, width - max(map(width_of, margins))))
        ]

    def _fit(self, text: str) -> str:
        return fitted(text, self.encoding)


def text_of(row: Row) -> str:
    return "".join(text for _, text in row)


def _styled(style: str, text: str) -> Row:
    return [(f"{style},emphasis" if stressed else style, run) for run, stressed in runs(text)]
