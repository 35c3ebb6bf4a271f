"""Puts the figures of a story or a scene into words, in 80 columns."""

from collections.abc import Iterable, Iterator
from textwrap import indent, wrap

from wutherwyld.diagnostics.printable import cut_to, printable, width_of
from wutherwyld.solving.figures import Figures
from wutherwyld.text.counts import counted

_WIDTH, _COLUMN = 80, 14
_LEAST_CHANGE, _LEAST_MARGIN = 0.005, 0.0005
_MOST_LISTED = 12
_BEST_PLAYER = "The best player sees every variable, but no die to come."
BEST_FOUND = "The best play here is only the best that was found, and good play may do far better."
_OTHER_STOPS = {"none": "No ending", "endless": "Never ends", "error": "Stops with an error"}


def as_text(figures: Figures) -> str:
    blocks = _scene(figures) if "at" in figures else _story(figures)
    blocks += _faults(figures)
    return printable("\n\n".join("\n".join(lines) for block in blocks if (lines := list(block))))


def shown_chance(share: float) -> str:
    """What can happen is never shown as 0%, nor what can fail as 100%."""
    if share in (0, 1):
        return f"{share:.0%}"
    return "<0.1%" if share < 0.001 else ">99.9%" if share > 0.999 else f"{share:.1%}"


def is_settled(option: Figures) -> bool:
    """Whether its best chance of winning is known as closely as it is shown."""
    return bool(option["best_win_bounds"][1] - option["best_win"] < _LEAST_MARGIN)


def shown_best(option: Figures) -> str:
    return shown_chance(option["best_win"]) + ("" if is_settled(option) else " or more")


def _points(margin: float) -> str:
    return f"{100 * margin:.{0 if margin > 0.02 else 1}f} points in 100"


def _wrapped(text: str, first: str = "", later: str | None = None) -> list[str]:
    later = first if later is None else later
    return wrap(text, _WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def _row(name: str, *cells: str) -> str:
    figures = "".join(f"{cell:>{_COLUMN}}" for cell in cells)
    room = _WIDTH - len(figures) - 1
    name = " ".join(["", "", *name.split()]) if name.startswith(" ") else name
    name = name if width_of(name) <= room else f"{cut_to(name, room - 3)}..."
    return f"{name}{' ' * (room - width_of(name))} {figures}".rstrip()


def _label(option: Figures) -> str:
    price = f" ({option['price']})" if option["price"] else ""
    return f"{option['label']}{price}"


def _heading(figures: Figures) -> Iterator[str]:
    size = counted(figures["positions"], "position")
    arrivals = f" from {counted(figures['arrivals'], 'arrival')}" if "arrivals" in figures else ""
    if figures["exact"]:
        yield from _wrapped(f"{figures['title']}: exact, over all {size}{arrivals}.")
        return
    yield from _wrapped(f"{figures['title']}: AN ESTIMATE, from {size}{arrivals}.")
    notes = [f"It is not exact, because {' and '.join(figures['doubts'])}."]
    if figures["margin"] >= _LEAST_MARGIN:
        margin = _points(figures["margin"])
        notes.append(f"The rest was sampled, so a chance may be out by {margin}.")
    if not is_settled(figures) or "at" in figures:
        notes.append(BEST_FOUND)
    if "the budget ran out" in figures["doubts"]:
        notes.append("A larger --positions goes further.")
    yield from _wrapped(" ".join(notes))


# A whole story


def _story(figures: Figures) -> list[Iterable[str]]:
    if not figures["ending_titles"]:
        return [_heading(figures), ["It declares no endings, so it cannot be won or lost."]]
    return [_heading(figures), _wins(figures), _endings(figures), _first(figures), _lost(figures)]


def _wins(figures: Figures) -> Iterator[str]:
    about = "" if figures["exact"] else "about "
    yield _row("Chance of winning")
    least, most = figures["best_win_bounds"]
    yield _row("  with the best play", about + shown_best(figures))
    yield _row("  choosing at random", about + shown_chance(figures["random_win"]))
    if not figures["exact"] and (least, most) != (0, 1):
        bounds = " to ".join(dict.fromkeys(map(shown_chance, (least, most))))
        yield f"It is proved that the best play wins {bounds} of games."
    yield _BEST_PLAYER


def _endings(figures: Figures) -> Iterator[str]:
    yield _row("Endings, choosing at random")
    for name, chance in sorted(figures["endings"].items(), key=lambda pair: -pair[1]):
        title = figures["ending_titles"].get(name) or _OTHER_STOPS.get(name, name)
        if name in figures["unreachable"]:
            yield _row(f"  {title}", "cannot be reached")
        elif chance or name not in _OTHER_STOPS:
            yield _row(
                f"  {title}", shown_chance(chance) if chance or figures["exact"] else "not seen"
            )


def _first(figures: Figures) -> Iterator[str]:
    if len(figures["options"]) > 1:
        yield _row("Chance of winning after the first choice", "best play", "at random")
        for option in figures["options"]:
            yield _row(
                f"  {_label(option)}", shown_best(option), shown_chance(option["random_win"])
            )
        if (margin := max(option["margin"] for option in figures["options"])) >= _LEAST_MARGIN:
            yield f"These may be out by {_points(margin)}."


def _lost(figures: Figures) -> Iterator[str]:
    if options := figures["no_win_after"]:
        yield "After these, play goes on but the game can no longer be won:"
    for option in options[:_MOST_LISTED]:
        when = "" if option["always"] else " (in some games)"
        yield from _wrapped(
            f"{option['file']}:{option['line']}: {option['label']}{when}", "  ", "    "
        )
    if len(options) > _MOST_LISTED:
        yield f"  and {len(options) - _MOST_LISTED:,} more, which --format json shows"


# A scene


def _scene(figures: Figures) -> list[Iterable[str]]:
    options = figures["options"]
    cards: list[Iterable[str]] = [_option(figures, option) for option in options]
    cards = cards or [["It asks nothing.", *_effects(figures, figures)]]
    notes = [
        "Each change is an average, with the best play after that option: the safest"
        + (", and then the best for `prospects`." if figures["worth"] is not None else "."),
        _BEST_PLAYER,
    ]
    legend = _wrapped(" ".join(notes)) if options else []
    return [_heading(figures), *cards, _standing(figures), legend]


def _option(figures: Figures, option: Figures) -> Iterator[str]:
    yield from _wrapped(_label(option), "* ", "  ")
    if option["offered"] < 1:
        yield f"    On offer in {shown_chance(option['offered'])} of games."
    yield from _effects(figures, option)
    if option["margin"] >= _LEAST_MARGIN:
        yield f"    Estimated: a chance may be out by {_points(option['margin'])}."


def _effects(figures: Figures, option: Figures) -> Iterator[str]:
    titles, sentences = figures["titles"], []
    if option["ends"] or option["random_ends"]:
        at_random = f", or {shown_chance(option['random_ends'])} choosing at random"
        differs = shown_chance(option["ends"]) != shown_chance(option["random_ends"])
        best = f"{shown_chance(option['ends'])} with the best play{at_random}"
        sentences.append(f"Ends the game: {best if differs else shown_chance(option['ends'])}.")
    if option["best_win"]:
        sentences.append(f"Wins it: {shown_best(option)}.")
    if changes := changes_in_words(option, titles):
        sentences.append(f"{', '.join(changes)}.")
    for verb in ("gains", "losses"):
        if items := [_item(item, titles) for item in option[verb][:_MOST_LISTED]]:
            sentences.append(f"{'Gains' if verb == 'gains' else 'Loses'} {', '.join(items)}.")
    verdict = [f"Worth {_signed(round(option['worth']))}."] if option["worth"] is not None else []
    verdict += ["Never the best choice."] if option.get("never_best") else []
    for sentence in [*(sentences or ["Changes no number."]), " ".join(verdict)]:
        yield from _wrapped(sentence, "    ", "      ")


def changes_in_words(option: Figures, titles: dict[str, str]) -> list[str]:
    changes = option["changes"].items()
    return [f"{titles[name]} {_signed(by)}" for name, by in changes if abs(by) >= _LEAST_CHANGE]


def _signed(number: float) -> str:
    return f"{number:+,.2f}".rstrip("0").rstrip(".") if number else "0"


def _item(item: Figures, titles: dict[str, str]) -> str:
    chance = "" if item["chance"] == 1 else f", {shown_chance(item['chance'])}"
    return f"{item['item']} ({titles[item['list']]}{chance})"


def _standing(figures: Figures) -> Iterator[str]:
    if not (among := figures.get("among")) or len(scenes := among["scenes"]) < 2:
        return
    about = "" if among["exact"] else ", some of them estimated"
    yield f"Among {len(scenes):,} of its kind, `{among['kind']}`{about}:"
    for measure, meaning, shown in (
        ("danger", "the chance of losing, choosing at random", shown_chance),
        ("reward", "its worth with the best play", lambda worth: _signed(round(worth))),
    ):
        if rank := among[f"{measure}_rank"]:
            every = sorted(scene[measure] for scene in scenes)
            yield from _wrapped(
                f"Number {rank} for {measure}, {meaning}: {shown(scenes[0][measure])}. "
                f"They run from {shown(every[0])} to {shown(every[-1])}, and the middle one is "
                f"{shown(every[len(every) // 2])}.",
                "  ",
                "    ",
            )


# Faults


def _faults(figures: Figures) -> list[Iterable[str]]:
    faults, blocks = figures["faults"], list[Iterable[str]]()
    for fault in faults:
        place = f"{fault['file']}:{fault['line']}:{fault['column']}: error[{fault['code']}]:"
        lines = [
            place,
            *_wrapped(fault["message"], "  "),
            f"{fault['line']:>5} | {fault['source']}",
        ]
        blocks.append(lines + indent(fault["hint"], "  ").splitlines())
        if fault["test"]:
            advice = "# Paste this into the story. It fails until the fault is mended."
            blocks.append([advice, fault["test"].rstrip()])
    if faults:
        return [*blocks, [f"{counted(len(faults), 'fault')}."]]
    if "at" in figures:
        return []
    if figures["exact"]:
        return [["No faults: no game meets an error, and from anywhere the game can end."]]
    return [["No faults were met, but not every game was tried."]]
