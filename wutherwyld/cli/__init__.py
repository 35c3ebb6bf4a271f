"""The `wutherwyld` command. Each subcommand is a module here, imported only when it is run."""

import errno
import gc
import io
import os
import signal
import sys
from importlib import import_module
from typing import Any

import click

from wutherwyld import __version__
from wutherwyld.diagnostics.diagnostic import Error, StoryError
from wutherwyld.diagnostics.printable import printable

_COMMANDS = (
    "play",
    "stories",
    "write",
    "new",
    "lint",
    "explain",
    "format",
    "proof",
    "translate",
    "publish",
    "test",
    "simulate",
    "solve",
    "graph",
    "lsp",
)
_OWN_OPTIONS = ("--help", "-h", "--version")


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in _OWN_OPTIONS):
            args = ["play", *args]
        return super().parse_args(ctx, args)

    def main(self, *args: Any, **kwargs: Any) -> Any:
        # Python has None for a stream that was closed when it started, as by `>&-`.
        sys.stderr = sys.stderr or io.StringIO()
        if sys.stdout is None:
            sys.exit("Stopped: there is no standard output to write to.")
        return super().main(*args, **kwargs)

    def invoke(self, ctx: click.Context) -> Any:
        # Starting up makes many objects and no garbage, and searching them takes a tenth of it.
        gc.set_threshold(500_000)
        for stream in (sys.stdout, sys.stderr):
            # A story may hold any character, and a terminal may not.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(errors="replace")
        try:
            return super().invoke(ctx)
        except StoryError as error:
            from wutherwyld.diagnostics.render import render

            click.echo("\n\n".join(map(render, error.diagnostics)), err=True)
        except Error as error:
            click.echo(printable(str(error)), err=True)
        except BrokenPipeError:
            raise  # click ends quietly, as `| head` expects
        except OSError as error:
            # Windows reports a broken pipe as an invalid argument.
            if os.name != "nt" or error.errno != errno.EINVAL or error.filename:
                click.echo(printable(f"Stopped: {error}"), err=True)
            # If it was the output that failed, Python must not try to flush it again.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        raise SystemExit(1)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """Play, write, lint and test dice-driven solo journeys. With no command, play."""
    # The subcommand has been imported by now: see `__main__`.
    if signal.getsignal(signal.SIGINT) is signal.SIG_DFL:
        signal.signal(signal.SIGINT, signal.default_int_handler)
