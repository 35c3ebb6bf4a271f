"""`wutherwyld lint`"""

import gc
import json
import os
import sys
from collections.abc import Iterator
from pathlib import Path

import click

from wutherwyld.check.lint import lint
from wutherwyld.check.program import Program
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.diagnostics.render import render
from wutherwyld.loading.from_source import link_program
from wutherwyld.project.files import Home, locate_all
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.translation.translating import lint_translations

_COLOURS = {"error": "red", "warning": "yellow"}


@click.command("lint")
@click.argument("stories", metavar="STORY...", nargs=-1, required=True)
@click.option(
    "--format",
    "format_",
    type=click.Choice(["text", "json", "github"]),
    default="text",
    help="For people, for programs, or as GitHub Actions annotations.",
)
@click.option("--strict", is_flag=True, help="Fail on warnings too.")
@click.option(
    "--deep", is_flag=True, help="Also play seeded games, and report what they meet and miss."
)
def command(stories: tuple[str, ...], format_: str, strict: bool, deep: bool) -> None:
    """Find a story's faults before a player does.

    STORY is a bundled name, a file, a story's folder, or a folder of stories.
    """
    # Two stories that use a third would each report its errors.
    found = list({str(finding): finding for finding in _findings(stories, deep)}.values())
    if format_ == "json":
        click.echo(json.dumps([_as_json(finding) for finding in found], indent=2))
    elif format_ == "github":
        click.echo("".join(f"{_as_annotation(finding)}\n" for finding in found), nl=False)
    else:
        click.echo("\n\n".join([*(render(finding, _paint) for finding in found), _summary(found)]))
    if any(strict or finding.severity == "error" for finding in found):
        raise SystemExit(1)


def _findings(stories: tuple[str, ...], deep: bool) -> Iterator[Diagnostic]:
    homes: dict[Home, None] = {}
    for name in stories:
        try:
            homes |= dict.fromkeys(locate_all(name))
        except StoryError as error:
            yield from error.diagnostics
    found, used = {}, set[Home | None]()
    for home in homes:
        is_last = home is next(reversed(homes))
        program = _linted_by_playing(home) if deep else _linted(home, is_last)
        found[home] = program.diagnostics + ([] if program.errors else lint_translations(program))
        used.update(package.home for package in program.packages[:-1])
    for home, diagnostics in found.items():
        # A file of scenes needs no story of its own, if it is there for another to use.
        yield from (d for d in diagnostics if d.code != "nothing-to-play" or home not in used)


@gc_paused()
def _linted(home: Home, is_last: bool) -> Program:
    program = lint(home, run=link_program)
    if is_last:
        gc.freeze()  # or Python would search the whole tree for garbage before it exits
    return program


def _linted_by_playing(home: Home) -> Program:
    from wutherwyld.solving.deep_lint import look_deep

    return lint(home, play=lambda program: look_deep(program, sys.stdout.encoding))


def _paint(text: str, role: str) -> str:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return text
    return click.style(text, fg=_COLOURS.get(role), bold=True)


def _summary(found: list[Diagnostic]) -> str:
    if not found:
        return "No faults found."
    counts = {noun: sum(finding.severity == noun for finding in found) for noun in _COLOURS}
    total = " and ".join(f"{n:,} {noun}{'s' * (n > 1)}" for noun, n in counts.items() if n)
    return f"{total}. For more on one, run: wutherwyld explain {found[0].code}"


def _as_json(finding: Diagnostic) -> dict[str, object]:
    fields = ("file", "line", "column", "severity", "code")
    return {field: getattr(finding, field) for field in fields} | {"message": _in_full(finding)}


def _as_annotation(finding: Diagnostic) -> str:
    file = _escaped(_from_repository_root(finding.file)).replace(":", "%3A").replace(",", "%2C")
    place = f"file={file},line={finding.line},col={finding.column},title={finding.code}"
    return f"::{finding.severity} {place}::{_escaped(_in_full(finding))}"


def _from_repository_root(file: str) -> str:
    """GitHub places an annotation by this path, whichever folder the command ran in."""
    path = Path(os.path.abspath(file))
    roots = [folder for folder in path.parents if os.path.exists(folder / ".git")]
    if workspace := os.environ.get("GITHUB_WORKSPACE"):  # a checkout from an archive has no .git
        roots.append(Path(os.path.realpath(workspace)))
    root = next(filter(path.is_relative_to, roots), None)
    return path.relative_to(root).as_posix() if root else file


def _in_full(finding: Diagnostic) -> str:
    return ("\n" if "\n" in finding.hint else " ").join([finding.message, finding.hint]).rstrip()


def _escaped(text: str) -> str:
    return printable(text).replace("%", "%25").replace("\n", "%0A")
