"""A simulation's summary as one HTML page, which runs no script and fetches nothing."""

import html
from collections.abc import Iterable, Iterator, Sequence
from importlib.resources import files

from wutherwyld.diagnostics.printable import printable
from wutherwyld.simulation import charts, standouts
from wutherwyld.simulation.summary import Figures
from wutherwyld.testing.formatting import counted, percent

_SHOWN = 10  # rows of a long table; the rest fold away
_AFTERWARDS = (
    "The dot is the win rate of the games in which it came, the line its 95% confidence"
    " interval, and the dotted mark the win rate of all games. What comes late looks good"
    " merely because a game had to last to meet it."
)


def as_page(figures: Figures) -> str:
    style = files(__package__).joinpath("page.css").read_text(encoding="utf-8")
    sections = (_headline, _faults, _endings, _losses, _standouts, _numbers, _scenes, _options)
    return "\n".join(
        [
            '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f"<title>{_text(figures['title'])}: balance</title>\n<style>\n{style}</style>",
            "</head>\n<body>",
            *(part for section in sections for part in section(figures)),
            "</body>\n</html>\n",
        ]
    )


def _headline(figures: Figures) -> Iterator[str]:
    low, high = (f"{100 * end:.1f}%" for end in figures["win_interval"])
    games = counted(figures["runs"], f"{figures['player']} game")
    yield f"<h1>{_text(figures['title'])}</h1>\n<p>{games}, seed {figures['seed']}</p>"
    yield f'<p class="headline"><b>{100 * figures["win_rate"]:.1f}%</b> won'
    yield f"<small>(95% confidence interval {low} to {high})</small></p>"


def _faults(figures: Figures) -> Iterator[str]:
    if figures["errors"]:
        yield f"<h2>Errors</h2>\n<p>These stopped {counted(figures['errors'], 'game')}.</p>"
        rows = [[_named(f["message"], f["place"]), f"{f['games']:,}"] for f in figures["faults"]]
        yield _table(["Error", "Games"], rows)


def _endings(figures: Figures) -> Iterator[str]:
    rows = []
    for ending in figures["ending_details"]:
        outcome, games = "won" if ending["won"] else "lost", ending["games"]
        bar = _bar(games / figures["runs"], outcome)
        rows.append([_name(ending), f'<b class="{outcome}">{outcome}</b>', f"{games:,}", bar])
    yield "<h2>Endings</h2>"
    yield _table(["Ending", "", "Games", "Share of games"], rows)
    length = figures["length"]
    yield f"<h2>Length</h2>\n<p>Games by their number of choices: from {length['least']:,} to"
    yield f"{length['most']:,}, with mean {length['mean']:g} and median {length['median']:,}.</p>"
    yield f"<figure>{charts.columns(standouts.length_bins(figures, 24))}</figure>"


def _losses(figures: Figures) -> Iterator[str]:
    if figures["losses"]["games"]:
        yield "<h2>Where games are lost</h2>"
        for part, heading in (("scenes", "The innermost scene"), ("options", "The last option")):
            losses = figures["losses"][part]
            rows = [[_name(r), f"{r['games']:,}", _bar(r["share"], "lost")] for r in losses]
            yield _folded([heading, "Games", "Share of losses"], rows, _SHOWN)


def _standouts(figures: Figures) -> Iterator[str]:
    scenes, options = (standouts.telling(figures, figures[part]) for part in ("scenes", "options"))
    tables = [
        _scene_table(figures, "Scenes with an unusual win rate", scenes, _SHOWN),
        _option_table(figures, "Options with an unusual win rate", options, _SHOWN),
        _option_table(figures, "Nearly always taken", standouts.always_taken(figures), _SHOWN),
        _option_table(figures, "Never taken", standouts.never_taken(figures), _SHOWN),
    ]
    if first := figures["first_choices"]:
        yield f"<h2>The first choice</h2>\n<p>{_AFTERWARDS}</p>"
        rows = [[_name(row), f"{row['games']:,}", _afterwards(figures, row)] for row in first]
        yield _table(["Option", "Games", "Then won"], rows)
    if any(tables):
        yield "<h2>What stands out</h2>"
        yield from tables


def _numbers(figures: Figures) -> Iterator[str]:
    numbers = [number for number in standouts.moving(figures) if number["course"]]
    if not numbers:
        return
    yield "<h2>Numbers over time</h2>\n<p>The mean after so many choices, in games still going"
    yield 'that were later <b class="won">won</b> or <b class="lost">lost</b>.'
    yield 'A list counts as its length.</p>\n<div class="charts">'
    for number in numbers:
        series = {
            outcome: [
                (point["choices"], point[outcome])
                for point in standouts.well_attended(number["course"], outcome)
            ]
            for outcome in ("lost", "won")
        }
        mean = number["final"]["mean"]
        caption = _named(number["title"], "" if mean is None else f"ends at {mean:g}")
        yield f"<figure><figcaption>{caption}</figcaption>{charts.lines(series)}</figure>"
    yield "</div>"


def _scenes(figures: Figures) -> Iterator[str]:
    yield "<h2>Every scene</h2>"
    for kind in figures["kinds"]:
        scenes = [scene for scene in figures["scenes"] if scene["kind"] == kind["kind"]]
        scenes.sort(key=lambda scene: (-scene["lost_here"], -scene["games"]))
        about = _named(kind["kind"], f"a game meets {kind['per_game']:g} of {kind['scenes']}")
        yield f"<details><summary>{about}</summary>"
        yield f"{_scene_table(figures, 'Scene', scenes, len(scenes))}</details>"


def _options(figures: Figures) -> Iterator[str]:
    by_file: dict[str, list[Figures]] = {}
    for option in figures["options"]:
        by_file.setdefault(option["place"].rpartition(":")[0], []).append(option)
    if by_file:
        yield "<h2>Every option that was offered</h2>"
    for file, options in sorted(by_file.items()):
        yield f"<details><summary>{_text(file)}</summary>"
        yield f"{_option_table(figures, 'Option', options, len(options))}</details>"


def _scene_table(figures: Figures, heading: str, scenes: list[Figures], shown: int) -> str:
    rows = [
        [_name(s), *_counts(s, "played", "games", "lost_here"), _afterwards(figures, s)]
        for s in scenes
    ]
    return _folded([heading, "Played", "Games", "Lost here", "Then won"], rows, shown)


def _option_table(figures: Figures, heading: str, options: list[Figures], shown: int) -> str:
    rows = [
        [_name(o), *_counts(o, "offered", "taken", "lost_here"), _afterwards(figures, o)]
        for o in options
    ]
    return _folded([heading, "Offered", "Taken", "Lost here", "Then won"], rows, shown)


def _counts(row: Figures, *names: str) -> list[str]:
    return [f"{row[name]:,}" for name in names]


def _folded(headings: Sequence[str], rows: list[list[str]], shown: int) -> str:
    rest = rows[shown:]
    more = f"<details><summary>{len(rest):,} more</summary>{_table(headings, rest)}</details>"
    return (_table(headings, rows[:shown]) if rows else "") + (more if rest else "")


def _table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head = "".join(f"<th>{heading}</th>" for heading in headings)
    body = "".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>\n" for row in rows)
    return f'<div class="table"><table>\n<tr>{head}</tr>\n{body}</table></div>'


def _bar(share: float, colour: str) -> str:
    bar = f'<i class="{colour}" style="width:{share:.1%}"></i>'
    return f'{_text(percent(share))}<span class="bar">{bar}</span>'


def _afterwards(figures: Figures, row: Figures) -> str:
    if not row["games"]:
        return '<span class="bar"></span>'
    (low, high), rate = row["win_interval"], row["win_rate"]
    return (
        f'{_text(percent(rate))}<span class="bar">'
        f'<i class="usual" style="left:{figures["win_rate"]:.1%}"></i>'
        f'<i class="range" style="left:{low:.1%};width:{high - low:.1%}"></i>'
        f'<i class="dot" style="left:{rate:.1%}"></i></span>'
    )


def _name(row: Figures) -> str:
    if "label" in row:
        return _named(row["label"], row["place"])
    return _named(row["title"], row["name"])


def _named(words: str, aside: str) -> str:
    return f"<bdi>{_text(words)}</bdi> <small>{_text(aside)}</small>"


def _text(words: str) -> str:
    """All story text comes to the page through here."""
    return html.escape(printable(words))
