"""`--jobs`, which `test` and `simulate` share."""

import click

from wutherwyld.search.parallel import MOST_JOBS, every_core

jobs_option = click.option(
    "--jobs",
    type=click.IntRange(1, MOST_JOBS),
    default=every_core,
    show_default="one for each core",
    envvar="WUTHERWYLD_JOBS",
    show_envvar=True,
    metavar="N",
    help="Processes to use. The result is the same.",
)
