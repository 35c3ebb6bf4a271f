"""`wutherwyld stories`"""

import shutil
from collections.abc import Iterator

import click

from wutherwyld.check.packages import read_file
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.session.view import Passage
from wutherwyld.syntax import nodes
from wutherwyld.terminal.characters import terminal_encoding
from wutherwyld.terminal.layout import Layout, row_text


@click.command("stories")
def command() -> None:
    """List the stories that can be played."""
    layout = Layout(shutil.get_terminal_size().columns, terminal_encoding(), plain=True)
    for row in layout.page(
        [*_entries(), Passage.of("aside", "Start one with: wutherwyld play NAME")]
    ):
        click.echo(row_text(row))


def _entries() -> Iterator[Passage]:
    # Each declares its story in main.wyld, and to load them all could take seconds.
    for name, folder in bundled_stories().items():
        for node in read_file(folder / "main.wyld", False).declarations:
            if isinstance(node, nodes.Thing) and node.kind.name == "story" and node.title:
                yield Passage.of("entry", "".join(map(str, node.title.pieces)), name)
