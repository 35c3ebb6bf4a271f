"""`wutherwyld new`"""

import re
import shlex

import click

from wutherwyld.authoring.new import TEMPLATES, create

_USUAL = "addition"
_FLAGS = [
    click.Option([f"--{template.name}"], is_flag=True, help=template.description)
    for template in TEMPLATES.values()
    if template.name != _USUAL
]


@click.command("new", params=[*_FLAGS])
@click.argument("name")
def command(name: str, **flags: bool) -> None:
    """Start a story, in a new folder called NAME.

    With no option, it adds an encounter, a foe and a thread to Lyretta's journey.
    """
    chosen = [template for template, given in flags.items() if given]
    if len(chosen) > 1:
        raise click.UsageError(f"Give only one of --{chosen[0]} and --{chosen[1]}.")
    files = create(name, chosen[0] if chosen else _USUAL)
    click.echo(
        f"Made {', '.join(map(str, files))}. Open it in the editor, or in any other, and try it:\n"
    )
    click.echo(f"    cd {_quoted(name)}")
    play = "play ." if chosen else "play . --at scarecrows_wages"
    for step in ("write .", play, "lint .", "test ."):
        click.echo(f"    wutherwyld {step}")


def _quoted(name: str) -> str:
    path = f"./{name}" if name.startswith("-") else name
    if re.fullmatch(r"[\w./:-]+", path):
        return path
    # Double quotes are the only ones that every shell knows.
    return shlex.quote(path) if re.search('["$`!]', path) else f'"{path}"'
