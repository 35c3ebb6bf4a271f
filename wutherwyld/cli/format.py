"""`wutherwyld format`"""

import io
import os
import sys
from pathlib import Path

import click

from wutherwyld.authoring.formatting.files import Change, changes_in, write
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.project.encodings import decode
from wutherwyld.project.files import Home, locate_all, on_disk, story_files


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
    named = on_disk(Path(name))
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
    """A patch of the files' own bytes, but on a terminal, of their text."""
    for _, source, old, new in changes:
        if sys.stdout.isatty():
            texts = (decode(data, source.path)[0].text.encode() for data in (old, new))
            click.echo(printable(_patch(source.path, *texts).decode(errors="replace")), nl=False)
        else:
            click.echo(_patch(source.path, old, new), nl=False)


def _patch(path: str, old: bytes, new: bytes) -> bytes:
    from difflib import diff_bytes, unified_diff

    # `patch` reads a name up to a tab, or else up to the first space.
    name = os.fsencode(path.replace(os.sep, "/")) + b"\t" * (" " in path)
    lines = diff_bytes(unified_diff, [*io.BytesIO(old)], [*io.BytesIO(new)], name, name)
    no_newline = b"\n\\ No newline at end of file\n"
    return b"".join(line if line.endswith(b"\n") else line + no_newline for line in lines)
