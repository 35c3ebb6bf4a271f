"""A simulation's summary for a terminal: the headlines, and what stands out."""

from collections.abc import Iterator, Sequence

from wcwidth import wcswidth

from wutherwyld.diagnostics.printable import printable
from wutherwyld.simulation import standouts
from wutherwyld.simulation.summary import Figures
from wutherwyld.testing.formatting import counted, percent

_LABEL, _BAR, _ROWS, _STAGES = 50, 12, 8, 5


def as_text(figures: Figures) -> str:
    sections = [
        _headline(figures),
        _faults(figures),
        _endings(figures),
        _length(figures),
        _after("First choice", figures["first_choices"], None),
        _losses("Lost in (the innermost scene)", figures, "scenes"),
        _losses("Lost after (the last option)", figures, "options"),
        _numbers(figures),
        _kinds(figures),
        _after(
            "Scenes with an unusual win rate", standouts.telling(figures, figures["scenes"]), _ROWS
        ),
        _after(
            "Options with an unusual win rate",
            standouts.telling(figures, figures["options"]),
            _ROWS,
        ),
        _habits("Nearly always taken", standouts.always_taken(figures)),
        _habits("Never taken", standouts.never_taken(figures)),
    ]
    return printable("\n\n".join(filter(None, ("\n".join(lines) for lines in sections))))


def _headline(figures: Figures) -> Iterator[str]:
    games = counted(figures["runs"], f"{figures['player']} game")
    low, high = (f"{100 * end:.1f}%" for end in figures["win_interval"])
    yield f"{figures['title']}: {games}, seed {figures['seed']}"
    yield f"Win rate {100 * figures['win_rate']:.1f}% (95% confidence interval {low} to {high})"


def _faults(figures: Figures) -> Iterator[str]:
    if figures["errors"]:
        yield f"Errors stopped {counted(figures['errors'], 'game')}; `wutherwyld test` shows more."
    for fault in figures["faults"]:
        games = counted(fault["games"], "game")
        yield f"  {fault['place']}: error[{fault['code']}]: {fault['message']} ({games})"


def _endings(figures: Figures) -> Iterator[str]:
    rows = [
        (f"{'won ' if ending['won'] else 'lost'} {ending['name']}", ending["games"])
        for ending in figures["ending_details"]
    ]
    return _shares("Endings", rows, figures["runs"])


def _length(figures: Figures) -> Iterator[str]:
    length = figures["length"]
    rows = [
        (f"{first} to {last}" if first < last else str(first), games)
        for first, last, games in standouts.length_bins(figures, _ROWS)
    ]
    heading = f"Choices a game (mean {length['mean']:g}, median {length['median']})"
    return _shares(heading, rows, figures["runs"])


def _losses(heading: str, figures: Figures, part: str) -> Iterator[str]:
    rows = [(_name(row), row["games"]) for row in figures["losses"][part]]
    yield from _shares(heading, rows[:_ROWS], figures["losses"]["games"])
    yield from _more(rows, _ROWS)


def _shares(heading: str, rows: list[tuple[str, int]], total: int) -> Iterator[str]:
    if rows:
        most = max(1, *(games for _, games in rows))
        yield _heading(heading, "games", "share")
        yield from (_barred(label, games, games / total, games / most) for label, games in rows)


def _after(heading: str, rows: list[Figures], most: int | None) -> Iterator[str]:
    if rows:
        yield _heading(heading, "games", "won")
        yield from (
            _barred(_name(r), r["games"], r["win_rate"], r["win_rate"]) for r in rows[:most]
        )
        yield from _more(rows, most or len(rows))


def _habits(heading: str, rows: list[Figures]) -> Iterator[str]:
    if rows:
        yield _heading(heading, "offered", "taken")
        yield from (
            _row(_name(row), f"{row['offered']:,}", f"{row['taken']:,}") for row in rows[:_ROWS]
        )
        yield from _more(rows, _ROWS)


def _numbers(figures: Figures) -> Iterator[str]:
    if numbers := standouts.moving(figures):
        last = len(standouts.well_attended(numbers[0]["course"])) - 1
        stages = sorted({last * n // (_STAGES - 1) for n in range(_STAGES)}) if last >= 0 else []
        choices = [str(numbers[0]["course"][stage]["choices"]) for stage in stages]
        yield _heading("Mean after so many choices", *choices, "end", narrow=True)
        for number in numbers:
            means = [
                *(number["course"][stage]["mean"] for stage in stages),
                number["final"]["mean"],
            ]
            cells = ["" if mean is None else f"{mean:.1f}" for mean in means]
            yield _row(number["title"], *cells, narrow=True)


def _kinds(figures: Figures) -> Iterator[str]:
    if kinds := [row for row in figures["kinds"] if row["scenes"] > 1]:
        yield _heading("Different scenes met, by kind", "a game", "of")
        yield from (
            _row(row["kind"], f"{row['per_game']:.1f}", str(row["scenes"])) for row in kinds
        )


def _name(row: Figures) -> str:
    return f"{row['in']}: {row['label']}" if "label" in row else str(row["name"])


def _more(rows: Sequence[object], shown: int) -> Iterator[str]:
    if len(rows) > shown:
        yield f"  and {len(rows) - shown:,} more, which --html and --format json show"


def _barred(label: str, games: int, share: float, length: float) -> str:
    # A plain character, so that the report is the same under any locale.
    bar = "#" * max(round(_BAR * length), length > 0)
    return f"{_row(label, f'{games:,}', percent(share))} {bar}".rstrip()


def _heading(title: str, *columns: str, narrow: bool = False) -> str:
    return _row(title, *columns, narrow=narrow, indent="")


def _row(label: str, *cells: str, narrow: bool = False, indent: str = "  ") -> str:
    width = _LABEL - (20 if narrow else 0)
    label = printable(indent + label).replace("\t", " ")
    if wcswidth(label) > width:
        label = label[:width]
        while wcswidth(label) > width - 3:
            label = label[:-1]
        label += "..."
    return label + " " * (width - wcswidth(label)) + "".join(f" {cell:>7}" for cell in cells)
