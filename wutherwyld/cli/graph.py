"""`wutherwyld graph`"""

import click

from wutherwyld.authoring import graph
from wutherwyld.check.checker import check
from wutherwyld.project.files import locate


@click.command("graph")
@click.argument("story")
@click.option("--around", metavar="THING", help="Only this, what leads to it and what it leads to.")
def command(story: str, around: str | None) -> None:
    """Draw what plays, goes to, queues, gives and needs what.

    This prints DOT, which Graphviz makes into a picture:

    \b
        wutherwyld graph lyretta | dot -Tsvg -o lyretta.svg
    """
    program = check(locate(story), tests=False).require_sound()
    dot = graph.whole(program) if around is None else graph.around(program, around)
    # Graphviz reads UTF-8, whatever the terminal does.
    click.echo(dot.encode())
