"""`wutherwyld format`"""

import gc
import os
from pathlib import Path

import click

from wutherwyld.authoring.formatting.files import Change, changes_in, write
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.project.files import Home, locate_all, story_files


@click.command("format")
@click.argument("stories", metavar="STORY...", nargs=-1, required=True)
@click.option("--check", is_flag=True, help="Write nothing, and fail if a file would change.")
@click.option("--diff", is_flag=True, help="Write nothing, and show what would change.")
def command(stories: tuple[str, ...], check: bool, diff: bool) -> None:
    """Put a story's files in the one style, without changing what they mean.

    STORY is a story's folder, a folder of stories, or a file, which is formatted alone.
    """
    wanted, errors = _files_of(stories)
    changes: list[Change] = []
    for home, paths in wanted.items():
        its_changes, its_errors = changes_in(home, paths)
        changes += its_changes
        errors += its_errors
    gc.freeze()  # or Python would search every tree for garbage before it exits
    if diff:
        _show(changes)
    elif check:
        for change in changes:
            click.echo(printable(f"Would change {change.source.path}"))
    done = len(changes) if check or diff else sum(map(_written, changes))
    total = sum(map(len, wanted.values()))
    if total:
        verb = "would change" if check or diff else "changed"
        # With --diff, the output is a patch and nothing else.
        click.echo(f"{done:,} of {total:,} file{'s' * (total != 1)} {verb}.", err=diff)
    if errors:
        raise StoryError(errors)
    if (check and changes) or done < len(changes):
        raise SystemExit(1)


def _files_of(stories: tuple[str, ...]) -> tuple[dict[Home, list[Path]], list[Diagnostic]]:
    """Each file once, under its story; and the errors of the names that lead to none."""
    wanted: dict[Home, list[Path]] = {}
    seen: set[str] = set()
    errors = []
    for name in stories:
        try:
            for home in locate_all(name):
                for path in _named(name, home):
                    if (file := os.path.realpath(path)) not in seen:
                        seen.add(file)
                        wanted.setdefault(home, []).append(path)
        except StoryError as error:
            errors += error.diagnostics
    return wanted, errors


def _named(name: str, home: Home) -> list[Path]:
    """A story's files, or only some, if the name is of a file or a folder inside the story."""
    named = Path(name)
    named = named.resolve() if named.is_dir() else named.parent.resolve() / named.name
    if not named.exists() or home.path not in named.parents:
        return story_files(home)
    return [path for path in story_files(home) if path.is_relative_to(named)]


def _written(change: Change) -> bool:
    try:
        write(change)
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
        click.echo(printable(f"{change.source.path} is left as it was: {cause}."), err=True)
        return False
    click.echo(printable(f"Changed {change.source.path}"))
    return True


def _show(changes: list[Change]) -> None:
    from difflib import unified_diff

    for _, source, text in changes:
        for line in unified_diff(_lines(source.text), _lines(text), source.path, source.path):
            note = "" if line.endswith("\n") else "\n\\ No newline at end of file\n"
            click.echo(printable(line) + note, nl=False)


def _lines(text: str) -> list[str]:
    """Unlike `splitlines`, this ends a line only at a newline."""
    *whole, last = text.split("\n")
    return [f"{line}\n" for line in whole] + [last] * bool(last)
