"""`wutherwyld solve`"""

import json
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import click

from wutherwyld.cli.set_option import set_option
from wutherwyld.loading.stories import load_home
from wutherwyld.project.files import locate
from wutherwyld.solving import POSITIONS, solve_scene, solve_story
from wutherwyld.solving.budget import Progress
from wutherwyld.solving.text import as_text

_INTERRUPTED = 130
_CLEAR = f"\r{' ' * 79}\r"


@click.command("solve")
@click.argument("story")
@click.option("--at", default="", metavar="THING", help="Give a card for one encounter or scene.")
@set_option
@click.option(
    "--arrivals",
    type=click.IntRange(1, 1_000),
    metavar="N",
    help="With --at, average over N states in which journeys came there or to another of its "
    "kind, and compare it with those others.",
)
@click.option(
    "--positions",
    type=click.IntRange(min=1),
    default=POSITIONS,
    show_default=True,
    metavar="N",
    help="How many to walk. Past that, the rest is estimated.",
)
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
def command(
    story: str, at: str, assignments: tuple[str, ...], arrivals: int, positions: int, form: str
) -> None:
    """Work out exact chances, and look for dead ends.

    It tries every option and every fall of the dice.
    """
    if arrivals and not at:
        raise click.UsageError("--arrivals is for one scene, so give --at too.")
    loaded = load_home(locate(story))
    with _watched() as (progress, interrupts):
        given: dict[str, Any] = {"positions": positions, "progress": progress}
        given["encoding"] = "utf-8" if form == "json" else sys.stdout.encoding
        if at:
            figures = solve_scene(loaded, at, assignments, arrivals=arrivals or 0, **given)
        else:
            figures = solve_story(loaded, assignments, changes=form == "json", **given)
    click.echo(json.dumps(figures, indent=2) if form == "json" else as_text(figures))
    raise SystemExit(1 if figures["faults"] else _INTERRUPTED if interrupts else 0)


@contextmanager
def _watched() -> Iterator[tuple[Progress, list[int]]]:
    """Shows progress. A first Ctrl-C asks for what is known so far, and a second gives up."""
    interrupts: list[int] = []
    shown = [""]

    def show(line: str) -> None:
        if sys.stderr.isatty() and line != shown[0]:
            shown[0] = line
            click.echo(f"{_CLEAR}{line}", err=True, nl=False)

    def progress(positions: int) -> bool:
        if interrupts:
            show("Stopping, to give what is known. Ctrl-C again gives up.")
        elif positions:
            show(f"Solving: {positions:,} positions. Ctrl-C gives what is known so far.")
        return not interrupts

    def interrupt(number: int, _: object) -> None:
        interrupts.append(number)
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, interrupt)
    try:
        yield progress, interrupts
    finally:
        signal.signal(signal.SIGINT, before)
        show("")
