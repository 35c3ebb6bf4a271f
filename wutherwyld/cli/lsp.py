"""`wutherwyld lsp`"""

import click

from wutherwyld.diagnostics.diagnostic import Error


@click.command("lsp")
# Some editors pass this to every server that they start.
@click.option("--stdio", is_flag=True, hidden=True, expose_value=False)
def command() -> None:
    """Run the language server, for an editor to talk to."""
    try:
        from wutherwyld.authoring.lsp.server import server
    except ImportError as error:
        if not (error.name or "").startswith(("pygls", "lsprotocol")):
            raise
        raise Error(
            'The language server needs the `lsp` extra (pygls 3): pip install "wutherwyld[lsp]"'
        ) from None
    server.start_io()
