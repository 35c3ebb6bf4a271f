"""`wutherwyld stories`"""

import shutil

import click

from wutherwyld.player.catalogue import catalogue
from wutherwyld.player.glyphs import terminal_encoding
from wutherwyld.player.layout import Layout, text_of


@click.command("stories")
def command() -> None:
    """List the stories that can be played."""
    layout = Layout(shutil.get_terminal_size().columns, terminal_encoding(), plain=True)
    for row in layout.page(catalogue()):
        click.echo(text_of(row))
