"""`wutherwyld play`"""

from contextvars import copy_context
from typing import Any

import click

from wutherwyld.cli.language_option import language_option
from wutherwyld.cli.set_option import set_option
from wutherwyld.project.files import locate
from wutherwyld.session.play import Settings
from wutherwyld.terminal.player import play, screen_for


@click.command("play")
@click.argument("story", default="lyretta")
@click.option("--seed", type=int, metavar="N", help="Replay the dice of an earlier game.")
@click.option("--load", default="", metavar="SAVE", help="Start from a save, by name or path.")
@click.option("--own-dice", is_flag=True, help="Roll real dice and type their faces.")
@click.option("--plain", is_flag=True, help="Only lines of text, as for a screen reader.")
@click.option("--at", default="", metavar="THING", help="Start in one encounter, thread or scene.")
@set_option
@click.option("--watch", is_flag=True, help="Make the same moves again when a file is saved.")
@language_option
def command(story: str, plain: bool, language: str | None, **options: Any) -> None:
    """Play a story: a bundled name or a path. With none, play lyretta."""
    settings = Settings(**options)
    if settings.load and (settings.at or settings.seed is not None):
        raise click.UsageError("A save has its own place and seed, so --load takes neither.")
    # The interface's language is set for this game only.
    copy_context().run(play, locate(story), screen_for(plain), settings, language)
