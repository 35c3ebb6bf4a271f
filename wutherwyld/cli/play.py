"""`wutherwyld play`"""

import sys

import click

from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.game import load
from wutherwyld.syntax.terminal import printable


@click.command("play")
@click.argument("story", default="lyretta")
@click.option("--seed", type=int, help="Replay the dice of an earlier game.")
def command(story: str, seed: int | None) -> None:
    """Play a story."""
    game = load(story).start(seed)
    click.echo(printable(game.text))
    while not game.over:
        for number, option in enumerate(game.options, 1):
            click.echo(printable(f"  {number}. {option.label} {option.price}"))
        if not (answer := sys.stdin.readline()):
            return
        try:
            game.choose(int(answer) - 1 if answer.strip().isdecimal() else answer.strip())
            click.echo(printable(game.text))
        except ChoiceError as error:
            click.echo(printable(str(error)))
