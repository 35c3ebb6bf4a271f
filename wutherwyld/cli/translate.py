"""`wutherwyld translate`"""

from collections.abc import Iterator

import click

from wutherwyld.check.checker import check
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.loading.stories import language_code
from wutherwyld.project.files import locate, shown
from wutherwyld.text.counts import counted
from wutherwyld.translation.updating import Update, update


@click.command("translate")
@click.argument("story")
@click.argument("language", metavar="LANG")
def command(story: str, language: str) -> None:
    """Write a file for a translator, or bring it up to date.

    LANG is a code such as fr or pt-BR. The file is translations/LANG.po in the story's folder, and
    Poedit or Weblate can open it. A translation whose source has changed is kept, as fuzzy.
    """
    language = language_code(language)
    program = check(locate(story), tests=False).require_sound()
    done = update(program, language)
    for warning in done.warnings:
        click.echo(f"{render(warning)}\n")
    click.echo(printable("\n".join(_report(done))))


def _report(done: Update) -> Iterator[str]:
    if done.left_out:
        yield "Left out, because the story compares or measures it:"
        for text, reader in done.left_out:
            yield f"  {text.span}: {text.span.text}, at {reader.span}"
        yield ""
    left = [entry for entry in done.entries if not entry.translated()]
    total = counted(len(done.entries), "message")
    yield f"{shown(done.path)}: {len(done.entries) - len(left):,} of {total} translated."
    if left:
        fuzzy = sum(entry.fuzzy for entry in left)
        words = counted(sum(len(entry.msgid.split()) for entry in left), "word")
        yield f"Left: {len(left) - fuzzy:,} untranslated and {fuzzy:,} fuzzy, with {words}."
    if done.inherited:
        yield f"The stories that it uses translate {done.inherited:,} more."
    if done.warnings:
        yield f"{counted(len(done.warnings), 'warning')} above."
