"""Chooses what a report shows, and in what order."""

from collections import defaultdict

from wutherwyld.simulation.report import charts, highlights
from wutherwyld.simulation.report.model import (
    Cell,
    Figure,
    Name,
    Report,
    Row,
    Section,
    Share,
    Table,
    WinRate,
)
from wutherwyld.simulation.summary import Figures
from wutherwyld.text.counts import counted

_TABLE_BINS, _CHART_BINS, _STAGES = 8, 24, 5
_SCENE_COLUMNS = ("played", "games", "lost here", "won")
_OPTION_COLUMNS = ("offered", "taken", "games", "lost here", "won")
_WIN_RATE_NOTE = (
    "The dot is the win rate of the games in which it came, the line its 95% confidence"
    " interval, and the dotted mark the win rate of all games. Whatever comes late looks good,"
    " because a game had to last to meet it."
)
_NUMBERS_NOTE = (
    "The mean after so many choices, in the games still going. A list counts as its length."
)


def report_of(figures: Figures) -> Report:
    parts = (_endings, _length, _first_choice, _losses, _numbers, _kinds, _unusual)
    sections = [part(figures) for part in (*parts, _every_scene, _every_option)]
    sections = [s._replace(tables=[table for table in s.tables if table.rows]) for s in sections]
    games = counted(figures["runs"], f"{figures['player']} game")
    stopped = counted(figures["errors"], "game")
    return Report(
        title=figures["title"],
        games=f"{games}, seed {figures['seed']}",
        win_rate=_win_rate(figures),
        faults_note=f"Errors stopped {stopped}; `wutherwyld test` shows more.",
        faults=list(map(_fault, figures["faults"])),
        sections=[section for section in sections if section.tables],
    )


def _fault(fault: Figures) -> Name:
    message = f"{fault['message']} ({counted(fault['games'], 'game')})"
    return Name(f"{fault['place']}: error[{fault['code']}]: {message}", message, fault["place"])


def _endings(figures: Figures) -> Section:
    rows = []
    for ending in figures["ending_details"]:
        outcome = "won" if ending["won"] else "lost"
        name = Name(
            f"{outcome:4} {ending['name']}", ending["title"], f"{ending['name']}, {outcome}"
        )
        share = Share(ending["games"] / figures["runs"], "won" if ending["won"] else "lost")
        rows.append(_share_row(name, ending["games"], share))
    return Section("Endings", [Table("Endings", rows, ("games", "share"))])


def _length(figures: Figures) -> Section:
    length, rows = figures["length"], []
    for first, last, games in highlights.length_bins(figures, _TABLE_BINS):
        span = f"{first} to {last}" if first < last else str(first)
        rows.append(_share_row(Name(span, span), games, Share(games / figures["runs"], "plain")))
    heading = f"Choices a game (mean {length['mean']:g}, median {length['median']})"
    caption = Name("", heading, f"from {length['least']:,} to {length['most']:,}")
    chart = charts.histogram(highlights.length_bins(figures, _CHART_BINS))
    table = Table(heading, rows, ("games", "share"))
    return Section("Length", [table], figures=[Figure(caption, chart)])


def _first_choice(figures: Figures) -> Section:
    table = Table("First choice", _rows(figures["first_choices"]), ("games", "won"))
    return Section("The first choice", [table], _WIN_RATE_NOTE)


def _losses(figures: Figures) -> Section:
    def table(heading: str, losses: list[Figures]) -> Table:
        rows = [_share_row(_name(row), row["games"], Share(row["share"], "lost")) for row in losses]
        return Table(heading, rows, ("games", "share"), long=True)

    by_scene = table("Lost in (the innermost scene)", figures["losses"]["scenes"])
    by_option = table("Lost after (the last option)", figures["losses"]["options"])
    return Section("Where games are lost", [by_scene, by_option])


def _numbers(figures: Figures) -> Section:
    numbers = highlights.numbers_that_change(figures)
    course = highlights.without_thin_tail(numbers[0]["course"]) if numbers else []
    last = len(course) - 1
    stages = sorted({last * n // (_STAGES - 1) for n in range(_STAGES)}) if course else []
    columns = [*(str(course[stage]["choices"]) for stage in stages), "end"]
    rows = []
    for number in numbers:
        means = [*(number["course"][stage]["mean"] for stage in stages), number["final"]["mean"]]
        cells: list[Cell] = ["" if mean is None else f"{mean:.1f}" for mean in means]
        name = Name(number["title"], number["title"])
        rows.append(Row(name, dict(zip(columns, cells, strict=True))))
    table = Table("Mean after so many choices", rows, columns)
    drawn = [_course_figure(number) for number in numbers if number["course"]]
    return Section("Numbers over time", [table], _NUMBERS_NOTE, drawn)


def _course_figure(number: Figures) -> Figure:
    series = {
        outcome: [
            (point["choices"], point[outcome])
            for point in highlights.without_thin_tail(number["course"], outcome)
        ]
        for outcome in ("lost", "won")
    }
    mean = number["final"]["mean"]
    caption = Name("", number["title"], "" if mean is None else f"ends at {mean:g}")
    return Figure(caption, charts.line_chart(series))


def _kinds(figures: Figures) -> Section:
    rows = [
        Row(Name(k["kind"], k["kind"]), {"a game": f"{k['per_game']:.1f}", "of": str(k["scenes"])})
        for k in figures["kinds"]
        if k["scenes"] > 1
    ]
    return Section("Variety", [Table("Different scenes met, by kind", rows, ("a game", "of"))])


def _unusual(figures: Figures) -> Section:
    scenes = highlights.unusual_win_rates(figures, figures["scenes"])
    options = highlights.unusual_win_rates(figures, figures["options"])
    rates, uptake = ("games", "won"), ("offered", "taken")
    tables = [
        Table(heading, _rows(rows), columns, brief_columns, long=True)
        for heading, rows, columns, brief_columns in (
            ("Scenes with an unusual win rate", scenes, _SCENE_COLUMNS, rates),
            ("Options with an unusual win rate", options, _OPTION_COLUMNS, rates),
            ("Nearly always taken", highlights.always_taken(figures), _OPTION_COLUMNS, uptake),
            ("Never taken", highlights.never_taken(figures), _OPTION_COLUMNS, uptake),
        )
    ]
    return Section("What stands out", tables)


def _every_scene(figures: Figures) -> Section:
    scenes = sorted(figures["scenes"], key=lambda scene: (-scene["lost_here"], -scene["games"]))
    tables = [
        Table(kind, _rows([s for s in scenes if s["kind"] == kind]), _SCENE_COLUMNS, closed=True)
        for kind in (row["kind"] for row in figures["kinds"])
    ]
    return Section("Every scene", tables, page_only=True)


def _every_option(figures: Figures) -> Section:
    by_file = defaultdict(list)
    for option in figures["options"]:
        by_file[option["place"].rpartition(":")[0]].append(option)
    tables = [
        Table(file, _rows(options), _OPTION_COLUMNS, closed=True)
        for file, options in sorted(by_file.items())
    ]
    return Section("Every option that was offered", tables, page_only=True)


def _share_row(name: Name, games: int, share: Share) -> Row:
    return Row(name, {"games": f"{games:,}", "share": share})


def _rows(scenes_or_options: list[Figures]) -> list[Row]:
    rows = []
    for row in scenes_or_options:
        counts = (key for key in ("played", "offered", "taken", "games", "lost_here") if key in row)
        cells: dict[str, Cell] = {key.replace("_", " "): f"{row[key]:,}" for key in counts}
        if row["games"]:
            cells["won"] = _win_rate(row)
        rows.append(Row(_name(row), cells))
    return rows


def _win_rate(row: Figures) -> WinRate:
    return WinRate(row["win_rate"], *row["win_interval"])


def _name(scene_or_option: Figures) -> Name:
    row = scene_or_option
    if "label" in row:
        return Name(f"{row['in']}: {row['label']}", row["label"], row["place"])
    return Name(row["name"], row["title"], row["name"])
