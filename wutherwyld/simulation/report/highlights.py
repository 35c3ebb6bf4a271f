"""Picks out of a summary what an author would want to look at first."""

from collections import defaultdict

from wutherwyld.simulation.summary import Figures

_LEAST_OFFERS = 10  # with fewer, it means little that an option is never or always taken


def _by_menu(figures: Figures) -> dict[str, list[Figures]]:
    by_menu = defaultdict(list)
    for option in figures["options"]:
        by_menu[option["menu"]].append(option)
    return by_menu


def always_taken(figures: Figures) -> list[Figures]:
    """Options taken 95% of the time, though another in their menu was offered as often."""
    found = [
        option
        for menu in _by_menu(figures).values()
        for option in menu
        if option["offered"] >= _LEAST_OFFERS and option["taken"] >= 0.95 * option["offered"]
        if any(other is not option and other["offered"] >= option["offered"] for other in menu)
    ]
    return sorted(found, key=lambda option: -option["offered"])


def never_taken(figures: Figures) -> list[Figures]:
    found = [o for o in figures["options"] if o["offered"] >= _LEAST_OFFERS and not o["taken"]]
    return sorted(found, key=lambda option: -option["offered"])


def unusual_win_rates(figures: Figures, rows: list[Figures]) -> list[Figures]:
    """Scenes or options after which the win rate is clearly not the usual one, clearest first."""

    def margin(row: Figures) -> float:
        low, high = row["win_interval"]
        return float(max(low - figures["win_interval"][1], figures["win_interval"][0] - high))

    return sorted((row for row in rows if margin(row) > 0), key=margin, reverse=True)


def numbers_that_change(figures: Figures) -> list[Figures]:
    def values(number: Figures) -> set[float]:
        ends = {number["final"]["least"], number["final"]["most"]} - {None}
        return ends | {point["mean"] for point in number["course"]}

    return [number for number in figures["numbers"] if len(values(number)) > 1]


def without_thin_tail(course: list[Figures], outcome: str | None = None) -> list[Figures]:
    """A number's course, up to where under a tenth of the games (won, lost or all) still go on."""

    def games(point: Figures) -> int:
        won, every = point["wins"], point["games"]
        return int({"won": won, "lost": every - won, None: every}[outcome])

    return [point for point in course if games(point) and 10 * games(point) >= games(course[0])]


def length_bins(figures: Figures, most: int) -> list[tuple[int, int, int]]:
    """The first length, the last, and the games, for each of at most so many equal spans."""
    length = figures["length"]
    size = (length["most"] - length["least"]) // most + 1
    games = [0] * ((length["most"] - length["least"]) // size + 1)
    for choices, count in length["games"]:
        games[(choices - length["least"]) // size] += count
    starts = range(length["least"], length["most"] + 1, size)
    return [(start, start + size - 1, count) for start, count in zip(starts, games, strict=True)]
