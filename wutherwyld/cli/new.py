"""`wutherwyld new`"""

import re
import shlex

import click

from wutherwyld.authoring.new import Template, create

_WAYS_TO_PLAY = {"addition": "play . --at scarecrows_wages", "journey": "play .", "blank": "play ."}


@click.command("new")
@click.argument("name")
@click.option("--journey", is_flag=True, help="A journey of your own, on the Wutherwyld rules.")
@click.option("--blank", is_flag=True, help="A story with no rules but its own.")
def command(name: str, journey: bool, blank: bool) -> None:
    """Start a story, in a new folder called NAME.

    With no option, it adds an encounter, a foe and a thread to Lyretta's journey.
    """
    if journey and blank:
        raise click.UsageError("Give --journey or --blank, not both.")
    template: Template = "journey" if journey else "blank" if blank else "addition"
    files = create(name, template)
    click.echo(f"Made {' and '.join(map(str, files))}. Write in any text editor. To try it:\n")
    click.echo(f"    cd {_quoted(name)}")
    for step in (_WAYS_TO_PLAY[template], "lint .", "test ."):
        click.echo(f"    wutherwyld {step}")


def _quoted(name: str) -> str:
    path = f"./{name}" if name.startswith("-") else name
    if re.fullmatch(r"[\w./:-]+", path):
        return path
    # Double quotes are the only ones that every shell knows.
    return shlex.quote(path) if re.search('["$`!]', path) else f'"{path}"'
