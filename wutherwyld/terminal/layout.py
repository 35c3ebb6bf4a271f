"""Lays passages and menus out as rows of styled text, for either screen.

Each kind of passage has a shape of its own, so that colour only ever repeats what is there.
"""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from wutherwyld import LockedOption
from wutherwyld.diagnostics.printable import width_of
from wutherwyld.journeys.passages import paragraphs_of
from wutherwyld.session.text import Text, plain, sliced, text_of
from wutherwyld.session.view import Offer, Passage, Question, captioned
from wutherwyld.terminal.characters import fitted
from wutherwyld.terminal.wrap import strips, wrapped, wrapped_line
from wutherwyld.text.sentences import tr

Row = list[tuple[str, str]]  # stretches of text, each after the names of its styles

_PROSE_WIDTH = 88  # a longer line of prose is hard to read
_NARROWEST = 30  # a narrower column of text is hard to read
_LONGEST_ECHO = 200
# What begins a passage's first row, and what begins the rest.
_MARGINS = {
    "note": ("│ ", "│   "),
    "change": ("• ", "  "),
    "answer": ("› ", "  "),
    "written": ("» ", "  "),
    "typed": ("› ", "  "),
}
_PLAIN_MARGINS = {
    "note": ("  ", "    "),
    "change": ("  * ", "    "),
    "answer": ("> ", "  "),
    "written": (">> ", "   "),
    "typed": ("> ", "  "),
}
# Passages that follow one another with no blank row between.
_UNSPACED = [{"note", "change"}, {"line"}, {"entry"}, {"aside", "hint"}]
_LEADS_INTO = {
    "asked": {"answer", "written"},
    "passed": {"answer"},
    "answer": {"answer"},
    "typed": {"aside", "hint"},
}


def _needs_gap(before: str | None, kind: str) -> bool:
    if before is None or kind in _LEADS_INTO.get(before, ()):
        return False
    return not any(before in group and kind in group for group in _UNSPACED)


@dataclass(frozen=True)
class Layout:
    columns: int | None  # None where nothing is wrapped, as in a pipe
    encoding: str
    plain: bool = False

    @property
    def _full_width(self) -> int:
        # Some terminals move down a row as soon as the last column is filled.
        return max(self.columns - 1, 12) if self.columns else 2**62

    @property
    def _prose_width(self) -> int:
        return min(self._full_width, _PROSE_WIDTH) if self.columns else self._full_width

    def page(self, shown: Iterable[Passage], before: str | None = None) -> list[Row]:
        return [row for rows in self.blocks(shown, before) for row in rows]

    def blocks(self, shown: Iterable[Passage], before: str | None) -> Iterator[list[Row]]:
        """The rows of each passage, with any blank row that sets it apart from the one before."""
        # Entries share their columns, and so do the lines between two blank ones.
        for (kind, _), run in groupby(shown, lambda p: (p.kind, not p.text.strip())):
            for rows in self._group(kind, [p._replace(spans=self._fit(captioned(p))) for p in run]):
                yield [[], *rows] if _needs_gap(before, kind) else rows
                before = kind

    def _group(self, kind: str, group: list[Passage]) -> list[list[Row]]:
        if kind == "entry":
            column = max(width_of(self._shown(passage.term)) for passage in group) + 4
            return [self._entry(passage, column) for passage in group]
        if kind == "line" and (cut := strips([p.text for p in group], self._full_width)):
            # All the rows go to the last line, so that a page never ends within a drawing.
            return [*([] for _ in group[1:]), [_styled(kind, plain(row)) for row in cut]]
        return [self._passage(kind, passage.spans) for passage in group]

    def status(self, shown: Iterable[Passage]) -> list[Row]:
        lines = (wrapped_line(self._fit(p.spans), self._full_width - 1) for p in shown)
        return [_styled("", row) for line in lines for row in line]

    def menu(self, question: Question, picked: Collection[int] = ()) -> list[Row]:
        rows = self._passage("question", self._fit(question.spans)) if question.spans else []
        digits = len(str(len(question.offers)))
        labels = [self._label(offer) for offer in question.offers]
        widths = [width_of(text_of(label)) for label in labels]
        odds = [self._odds(offer) for offer in question.offers]
        column = self._odds_column(widths, odds, self._full_width - digits - 4)
        own = sum(not offer.anytime for offer in question.offers)
        for n, label in enumerate(labels):
            rows += self._before(question, n, own, digits)
            style = "picked" if n in picked else "option"
            number = self._shown(f"{'›' if n in picked else ' '} {n + 1:>{digits}}. ")
            margin = " " * len(number)
            rows += self._indented(style, label, (number, margin), self._prose_width, "number")
            if odds[n] and column:
                rows[-1] += [
                    ("", " " * (1 if self.plain else column - widths[n])),
                    ("odds", odds[n]),
                ]
            elif odds[n]:
                rows += self._indented("odds", plain(odds[n]), (margin, margin), self._full_width)
        rows += self._before(question, len(labels), own, digits)
        return rows + self._how_to_write(question)

    def _before(self, question: Question, place: int, own: int, digits: int) -> list[Row]:
        """The locked options at a place in a menu, and the gap after the menu's `own` options."""
        locked = [option for option in question.locked if option.after == place]
        above, below = (
            [
                row
                for each in locked
                if each.anytime is anytime
                for row in self._locked(each, digits)
            ]
            for anytime in (False, True)
        )
        has_gap = place == own and (below or question.offers[own:])
        return [*above, [], *below] if has_gap else above + below

    def _locked(self, option: LockedOption, digits: int) -> list[Row]:
        margins = f"  {'-':>{digits}}  ", " " * (digits + 4)
        needs = plain(" " + tr("(needs {reason})", reason=option.reason))
        return self._indented("locked", self._fit(option.spans + needs), margins, self._prose_width)

    def _how_to_write(self, question: Question) -> list[Row]:
        if question.default is None:
            return []
        if question.default:
            text = tr("Type your own words, or press Enter for “{text}”.", text=question.default)
        else:
            text = tr("Type your own words, or press Enter to pass.")
        if question.has_undo:
            text = tr("{advice} A command needs a slash: /undo", advice=text)
        else:
            text = tr("{advice} A command needs a slash: /help", advice=text)
        return self._indented("advice", self._fit(plain(text)), ("  ", "  "), self._prose_width)

    def _odds_column(self, widths: list[int], odds: list[str], room: int) -> int:
        """Where odds line up beside labels of these widths, or 0 if they must go underneath."""
        column = max((w for w, text in zip(widths, odds, strict=True) if text), default=0) + 2
        unbroken = column <= room - (self._full_width - self._prose_width)
        return column if unbroken and column + max(map(width_of, odds), default=0) <= room else 0

    def _label(self, offer: Offer) -> Text:
        price = " " + tr("(pay {price})", price=offer.price) if offer.price else ""
        return self._fit(offer.label + plain(price))

    def _odds(self, offer: Offer) -> str:
        if offer.odds is None:
            return ""
        return self._shown(f"[{offer.odds}]" if self.plain else str(offer.odds))

    def _passage(self, kind: str, text: Text) -> list[Row]:
        match kind:
            case "title" | "heading":
                return self._heading(kind, text)
            case "line":
                return [_styled(kind, row) for row in wrapped_line(text, self._full_width, "  ")]
            case "verbatim":
                return [_styled(kind, plain(row)) for row in text_of(text).split("\n")]
            case "typed" if len(text_of(text)) > _LONGEST_ECHO:
                text = sliced(text, 0, _LONGEST_ECHO) + plain("...")
        first, rest = (_PLAIN_MARGINS if self.plain else _MARGINS).get(kind, ("", ""))
        margins = self._shown(first), self._shown(rest)
        parts = paragraphs_of(kind, text)
        blocks = [self._indented(kind, part, margins, self._prose_width) for part in parts]
        return [row for block in blocks for row in ([], *block)][1:]

    def _heading(self, kind: str, text: Text) -> list[Row]:
        width = self._prose_width
        if self.plain:
            return self._indented(kind, plain("== ") + text + plain(" =="), ("", ""), width)
        rule = self._shown("═" if kind == "title" else "─")
        rows = self._indented(kind, text, (f"{rule * 2} ", "   "), width, "rule")
        if (left := width - width_of(row_text(rows[-1])) - 1) > 0:
            rows[-1].append(("rule", f" {rule * left}"))
        return rows

    def _entry(self, entry: Passage, column: int) -> list[Row]:
        term, width = self._shown(entry.term), self._prose_width
        if width < column + _NARROWEST:
            above = self._indented("term", plain(term), ("  ", "  "), width)
            return above + self._indented("", entry.spans, ("    ", "    "), width)
        padded = f"  {term}{' ' * (column - 2 - width_of(term))}"
        return self._indented("", entry.spans, (padded, " " * column), width, "term")

    def _indented(
        self, style: str, text: Text, margins: tuple[str, str], width: int, margin_style: str = ""
    ) -> list[Row]:
        """Wrapped text, with one margin on its first row and another on the rest."""
        return [
            _styled(margin_style or f"{style},margin", plain(margins[n > 0])) + _styled(style, row)
            for n, row in enumerate(wrapped(text, width - max(map(width_of, margins))))
        ]

    def _fit(self, text: Text) -> Text:
        return tuple(span._replace(text=self._shown(span.text)) for span in text)

    def _shown(self, text: str) -> str:
        return fitted(text, self.encoding)


def row_text(row: Row) -> str:
    return "".join(text for _, text in row)


def _styled(style: str, text: Text) -> Row:
    return [(style + ",emphasis" * s.emphasis + ",strong" * s.strong, s.text) for s in text]
