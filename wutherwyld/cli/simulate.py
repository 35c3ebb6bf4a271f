"""`wutherwyld simulate`"""

import json
import sys
from pathlib import Path

import click

from wutherwyld.cli.jobs_option import jobs_option
from wutherwyld.diagnostics.printable import printable
from wutherwyld.loading.stories import load_home
from wutherwyld.project.files import is_story_file, locate
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.inside import linked_of
from wutherwyld.simulation import simulator
from wutherwyld.simulation.players import PLAYERS
from wutherwyld.simulation.report.page import REPORT_FILE, as_page
from wutherwyld.simulation.report.sections import report_of
from wutherwyld.simulation.report.text import as_text
from wutherwyld.simulation.summary import summarise


@click.command("simulate", context_settings={"show_default": True})
@click.argument("story")
@click.option("--runs", type=click.IntRange(min=1), default=200, metavar="N", help="Games to play.")
@click.option("--seed", default=0, metavar="N", help="The same seed gives the same games.")
@click.option(
    "--player",
    type=click.Choice(list(PLAYERS)),
    default="random",
    help="careful looks ahead, and takes much longer; odds takes the best odds on offer; "
    "careful-odds does that where two options have odds, and is careful elsewhere.",
)
@jobs_option
@click.option("--format", "form", type=click.Choice(["text", "json"]), default="text")
@click.option(
    "--html",
    "page",
    type=click.Path(dir_okay=False, writable=True, readable=False, path_type=Path),
    metavar="FILE",
    help="Also write the full report, with charts, as one page.",
)
def command(
    story: str, runs: int, seed: int, player: str, jobs: int, form: str, page: Path | None
) -> None:
    """Play many games, and show a story's balance."""
    # Refuse a bad --html before the games are played.
    if page and not page.parent.is_dir():
        raise click.BadParameter(f"There is no folder {str(page.parent)!r}.", param_hint="--html")
    if page and is_story_file(page):
        raise click.BadParameter("The page would be saved as a story file.", param_hint="--html")
    if page:
        REPORT_FILE.check(page)
    loaded = load_home(locate(story))
    story_to_play(linked_of(loaded))
    hidden = not sys.stderr.isatty()
    with click.progressbar(length=runs, label="Playing", file=sys.stderr, hidden=hidden) as bar:
        tally = simulator.simulate(loaded, player, seed, runs, jobs, bar.update)
    if tally.runs < runs:
        click.echo(f"Stopped after {tally.runs:,} games, as so many never ended.", err=True)
    figures = summarise(linked_of(loaded), tally, player, seed)
    click.echo(json.dumps(figures, indent=2) if form == "json" else as_text(report_of(figures)))
    if page:
        for note in REPORT_FILE.write(page, as_page(report_of(figures)).encode()).notes:
            click.echo(printable(note), err=True)
    raise SystemExit(1 if figures["errors"] else 0)
