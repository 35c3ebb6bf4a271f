"""How soon the language server answers an edit to Lyretta's story.

    python tests/authoring/lsp/benchmark.py

A real client types into one encounter, a letter at a time, and waits for each answer. The times
are the server's CPU time, read from /proc, so this needs Linux.
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

from wutherwyld.project.bundled import STORIES

FILE = STORIES / "lyretta/underbrush/hare.wyld"
PROSE, CODE = "> The hare says more.", "inventory += sword"


def cpu_of(process):
    threads = Path(f"/proc/{process.pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


async def main():
    client, answers = LanguageClient("benchmark", "1"), asyncio.Queue()
    uri, text = FILE.as_uri(), FILE.read_text(encoding="utf-8") + "\nprocedure afterword:\n    "

    @client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
    def _publish(params):
        if params.uri == uri:
            answers.put_nowait(params)

    async def finish():
        """Leave the gap that warnings wait for, and then queue a request behind them."""
        await asyncio.sleep(0.2)
        await client.text_document_hover_async(
            lsp.HoverParams(lsp.TextDocumentIdentifier(uri), lsp.Position(0, 0))
        )
        while not answers.empty():
            answers.get_nowait()

    async def edit(typed, complete):
        cpu, clock = cpu_of(client._server), time.perf_counter()
        name = lsp.VersionedTextDocumentIdentifier(len(typed), uri)
        change = lsp.TextDocumentContentChangeWholeDocument(text + typed)
        client.text_document_did_change(lsp.DidChangeTextDocumentParams(name, [change]))
        if complete:
            cursor = lsp.Position(text.count("\n"), 4 + len(typed))
            await client.text_document_completion_async(
                lsp.CompletionParams(lsp.TextDocumentIdentifier(uri), cursor)
            )
        await answers.get()
        answered, waited = cpu_of(client._server), (time.perf_counter() - clock) * 1000
        await finish()
        return answered - cpu, waited, cpu_of(client._server) - answered

    await client.start_io(sys.executable, "-m", "wutherwyld", "lsp")
    await client.initialize_async(lsp.InitializeParams(lsp.ClientCapabilities()))
    item = lsp.TextDocumentItem(uri, "wyld", 0, text)
    client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
    await answers.get()
    print(f"start and first check: {cpu_of(client._server):.0f} ms")
    await finish()
    for label, line in (("errors", PROSE), ("errors and completion", CODE)):
        times = [await edit(line[:n], line is CODE) for n in range(2, len(line) + 1)]
        cpu, clock, later = zip(*times, strict=True)
        print(
            f"{label}, {len(times)} edits: median {statistics.median(cpu):.0f} ms,"
            f" slowest {max(cpu):.0f} ms (by the clock, median {statistics.median(clock):.0f} ms);"
            f" warnings, {statistics.median(later):.0f} ms more"
        )
    await client.shutdown_async(None)
    client.exit(None)
    await client.stop()


if __name__ == "__main__":
    asyncio.run(main())
