"""The `--set` option, which `play` and `solve` share."""

import click

set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="'X = Y'",
    help="Make an assignment first. May be repeated.",
)
