"""`wutherwyld explain`"""

import re
from textwrap import indent

import click

from wutherwyld.diagnostics.catalogue import SECTIONS, Entry, catalogue, examples
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.spelling import did_you_mean


@click.command("explain")
@click.argument("code", required=False)
def command(code: str | None) -> None:
    """Say what an error or a warning means, and how to mend it.

    CODE is the word in brackets, as in error[bare-prose]. With none, list them all.
    """
    if code is None:
        click.echo("\n\n".join(map(_listing, SECTIONS)))
        return
    # It is often pasted with what stands around it.
    code = re.sub(r"^\w*\[|\]:?$", "", code.strip().lower())
    if code not in catalogue():
        hint = did_you_mean(code, catalogue()) or "`wutherwyld explain` lists them all."
        raise click.UsageError(printable(f"There is no code `{code}`. {hint}"))
    click.echo(_explanation(catalogue()[code]))


def _listing(section: str) -> str:
    entries = (entry for entry in catalogue().values() if entry.section == section)
    return "\n".join([SECTIONS[section], *(f"  {e.code:<18} {e.summary}" for e in entries)])


def _explanation(entry: Entry) -> str:
    parts = [f"{entry.code}: {entry.summary}", entry.about]
    for caption, story in examples(entry):
        parts += [caption, indent(story, "    ")]
    if entry.section == "warnings" or entry.code == "not-reached":
        parts.append(f"To allow it on one line, put this above it: # lint: ignore {entry.code}")
    return "\n\n".join(parts)
