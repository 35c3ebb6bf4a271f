"""`wutherwyld proof`"""

import click

from wutherwyld.authoring.proof import proof
from wutherwyld.check.checker import check
from wutherwyld.project.files import locate


@click.command("proof")
@click.argument("story")
def command(story: str) -> None:
    """Print a story's text for a proofreader.

    This prints Markdown, in reading order, with each passage's place and a word count. It leaves
    out code, tests, and the text of the stories that this one uses.

    \b
        wutherwyld proof lyretta > lyretta.md
    """
    program = check(locate(story), tests=False).require_sound()
    # Markdown is UTF-8, whatever the terminal does.
    click.echo(proof(program).encode(errors="replace"))
