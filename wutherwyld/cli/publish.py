"""`wutherwyld publish`"""

import webbrowser
from pathlib import Path

import click

from wutherwyld.cli.language_option import language_option
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.loading.stories import build_of, language_code
from wutherwyld.project.files import locate, shown
from wutherwyld.web.publish import PAGE_FILE, page_of


@click.command("publish")
@click.argument("story")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="Where to write it. The default is the story's name, any --language, and .html.",
)
@click.option("--open", "show", is_flag=True, help="Show the page in your browser.")
@language_option
def command(story: str, output: Path | None, show: bool, language: str | None) -> None:
    """Make a web page that plays a story.

    The page is one file, which works offline. It replaces only a page that this command made, and
    that has not been changed since.

    \b
        wutherwyld publish lyretta -o lyretta.html
    """
    page = page_of(build_of(locate(story), language))
    stem = f"{page.name}.{language_code(language)}" if language else page.name
    output = output or Path(f"{stem}.html")
    written = PAGE_FILE.write(output, page.html)
    for warning in page.warnings:
        click.echo(printable(warning) if isinstance(warning, str) else render(warning), err=True)
    styled = f", styled by {shown(page.stylesheet)}" if page.stylesheet else ""
    for line in (f"Wrote {output} ({len(page.html) / 1000:,.0f} KB){styled}.", *written.notes):
        click.echo(printable(line))
    if show and not webbrowser.open(output.resolve().as_uri()):
        click.echo("No browser was found. Open the file yourself.", err=True)
