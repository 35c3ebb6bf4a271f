"""`wutherwyld test`"""

import click

from wutherwyld.check.checker import check
from wutherwyld.check.render import render
from wutherwyld.runtime.director import Director
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.initial import prepare
from wutherwyld.syntax.files import locate_all
from wutherwyld.syntax.terminal import printable


@click.command("test")
@click.argument("stories", nargs=-1, required=True)
@click.option("-k", "only", default="", metavar="TEXT", help="Only tests with this in their name.")
def command(stories: tuple[str, ...], only: str) -> None:
    """Run a story's tests."""
    passed = failed = 0
    for home in (home for name in stories for home in locate_all(name)):
        code = prepare(check(home))
        for test in code.program.tests:
            if only.casefold() in test.name.casefold():
                director = Director(code)
                try:
                    director.direct(test)
                    director.conclude(test)
                    passed += 1
                except PlayError as error:
                    failed += 1
                    click.echo(printable(f"FAILED {test.name}\n{render(error.diagnostics[0])}"))
                    for shown in director.history[-10:]:
                        line = f"* {shown}" if isinstance(shown, str) else shown.text
                        click.echo(printable(f"    | {line}"))
    click.echo(f"{passed} passed, {failed} failed")
    raise SystemExit(failed > 0)
