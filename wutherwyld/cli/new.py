"""`wutherwyld new`"""

import re
import shlex

import click

from wutherwyld.authoring.new import Template, create


@click.command("new")
@click.argument("name")
@click.option("--journey", is_flag=True, help="A journey of your own, on the Wutherwyld rules.")
@click.option("--journal", is_flag=True, help="A solo journal game, with tables and typed entries.")
@click.option("--blank", is_flag=True, help="A story with no rules but its own.")
def command(name: str, journey: bool, journal: bool, blank: bool) -> None:
    """Start a story, in a new folder called NAME.

    With no option, it adds an encounter, a foe and a thread to Lyretta's journey.
    """
    flags: dict[Template, bool] = {"journey": journey, "journal": journal, "blank": blank}
    chosen = [template for template, given in flags.items() if given]
    if len(chosen) > 1:
        raise click.UsageError("Give only one of --journey, --journal and --blank.")
    template = chosen[0] if chosen else "addition"
    files = create(name, template)
    click.echo(f"Made {' and '.join(map(str, files))}. Write in any text editor. To try it:\n")
    click.echo(f"    cd {_quoted(name)}")
    play = "play ." if chosen else "play . --at scarecrows_wages"
    for step in (play, "lint .", "test ."):
        click.echo(f"    wutherwyld {step}")


def _quoted(name: str) -> str:
    path = f"./{name}" if name.startswith("-") else name
    if re.fullmatch(r"[\w./:-]+", path):
        return path
    # Double quotes are the only ones that every shell knows.
    return shlex.quote(path) if re.search('["$`!]', path) else f'"{path}"'
