"""`wutherwyld play`"""

import click

from wutherwyld.player.session import Settings
from wutherwyld.player.sitting import play, screen_for
from wutherwyld.project.files import locate


@click.command("play")
@click.argument("story", default="lyretta")
@click.option("--seed", type=int, metavar="N", help="Replay the dice of an earlier game.")
@click.option("--load", default="", metavar="SAVE", help="Start from a save, by name or path.")
@click.option("--own-dice", is_flag=True, help="Roll real dice and type their faces.")
@click.option("--plain", is_flag=True, help="Only lines of text, as for a screen reader.")
@click.option("--at", default="", metavar="THING", help="Start in one encounter, thread or scene.")
@click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="'X = Y'",
    help="Make an assignment first. May be repeated.",
)
@click.option("--watch", is_flag=True, help="Reload when a file is saved, and keep the place.")
def command(
    story: str,
    seed: int | None,
    load: str,
    own_dice: bool,
    plain: bool,
    at: str,
    assignments: tuple[str, ...],
    watch: bool,
) -> None:
    """Play a story: a bundled name or a path. With none, play lyretta."""
    if load and (at or seed is not None):
        raise click.UsageError("A save has its own place and seed, so --load takes neither.")
    play(locate(story), screen_for(plain), Settings(seed, at, assignments, load, own_dice, watch))
