"""`wutherwyld lint`"""

import click

from wutherwyld.check.checker import check
from wutherwyld.runtime.initial import prepare
from wutherwyld.syntax.files import locate_all


@click.command("lint")
@click.argument("stories", nargs=-1, required=True)
def command(stories: tuple[str, ...]) -> None:
    """Find a story's faults before a player does."""
    for name in stories:
        for home in locate_all(name):
            prepare(check(home))
    click.echo("No errors.")
