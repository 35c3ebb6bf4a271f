"""The `--language` option, which `play`, `publish` and `test` share."""

import click

language_option = click.option(
    "--language", metavar="LANG", help="Use the story's translation into a language, such as fr."
)
