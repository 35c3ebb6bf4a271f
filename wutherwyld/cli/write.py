"""`wutherwyld write`"""

import webbrowser
from importlib.util import find_spec
from pathlib import Path

import click

from wutherwyld.diagnostics.diagnostic import Error
from wutherwyld.diagnostics.printable import printable

_EXTRA = ("aiohttp", "deno", "markdown_it")


@click.command("write")
@click.argument("story", required=False)
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option(
    "--port",
    type=click.IntRange(0, 65_535),
    metavar="N",
    help="The default is always the same for one story.",
)
@click.option(
    "--site",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write the editor as a static site, which needs only a browser.",
)
def command(story: str | None, no_open: bool, port: int | None, site: Path | None) -> None:
    """Write in your browser, with the game playing beside the text.

    STORY is a story's folder or file, or the name of a new one. With none, you are offered the
    stories in this folder, and the templates.
    """
    if site and (story or port is not None):
        raise click.UsageError("A site holds no story and has no port, so --site takes neither.")
    if not all(map(find_spec, _EXTRA)):
        raise Error('The editor needs the `write` extra. In a clone: pip install ".[write]"')
    if site:
        from wutherwyld.editor.site import write_site

        write_site(site, _say)
        _say(f"Wrote {site}. Put that folder on any static host.")
        return
    from wutherwyld.editor import assets, server, shelf

    stories = shelf.Shelf(story)
    with server.listen(stories, port) as listener:
        files = assets.editor_files("server", _say)
        address = server.address(stories, listener.getsockname()[1])

        def ready() -> None:
            _say(f"The editor is at:\n{address}\nKeep this running as you write. Ctrl-C stops it.")
            if not no_open:
                webbrowser.open(address)

        server.serve(stories, files, listener, ready)


def _say(text: str) -> None:
    click.echo(printable(text))
