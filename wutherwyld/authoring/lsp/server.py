"""The Language Server Protocol: turns requests into calls of the modules beside this one."""

import asyncio
import gc
import logging
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from wutherwyld import __version__
from wutherwyld.authoring.formatting.files import syntax_errors
from wutherwyld.authoring.formatting.layout import formatted
from wutherwyld.authoring.lsp import hover, navigation
from wutherwyld.authoring.lsp.completion import Suggestion, shortlist, suggestions
from wutherwyld.authoring.lsp.cursor import Cursor
from wutherwyld.authoring.lsp.edits import Refusal
from wutherwyld.authoring.lsp.outline import outline
from wutherwyld.authoring.lsp.positions import Positions
from wutherwyld.authoring.lsp.rename import rename, renameable
from wutherwyld.authoring.lsp.workspace import Document, Workspace, real
from wutherwyld.diagnostics.diagnostic import Diagnostic, in_file_order, span_of
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.project.files import Home
from wutherwyld.project.gc_pause import gc_paused

# Long enough for keystrokes that piled up during one check to be read before the next.
_KEYSTROKE = 0.02
# Warnings wait for a gap in the typing, so that they seldom hold up the next answer.
_PAUSE = 0.15
# How often the disk is looked at, since some editors never report a file that is added or deleted.
_POLL = 1.0
_LOCALHOST = re.compile("^file://localhost/", re.IGNORECASE)
_SEVERITIES = {"error": lsp.DiagnosticSeverity.Error, "warning": lsp.DiagnosticSeverity.Warning}
_ICONS = {
    "procedure": lsp.CompletionItemKind.Function,
    "built-in": lsp.CompletionItemKind.Function,
    "part": lsp.CompletionItemKind.Method,
    "def": lsp.CompletionItemKind.Property,
    "variable": lsp.CompletionItemKind.Variable,
    "local": lsp.CompletionItemKind.Variable,
    "kind": lsp.CompletionItemKind.Class,
    "enum": lsp.CompletionItemKind.Enum,
    "enum member": lsp.CompletionItemKind.EnumMember,
}


class Server(LanguageServer):
    def __init__(self) -> None:
        # Whole texts, because pygls misplaces a partial edit that follows a U+2028.
        super().__init__("wutherwyld", __version__, lsp.TextDocumentSyncKind.Full)
        self.stories = Workspace()
        self.uris: dict[Path, str] = {}  # of open files, as the editor spells them
        self._published: dict[str, list[lsp.Diagnostic]] = {}
        self._edited: set[str] = set()
        self._frozen: set[Home | None] = set()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def positions(self) -> Positions:
        return Positions(self.workspace.position_codec)

    def uri_of(self, span: SourceRange) -> str:
        path = real(span.source.path)
        return self.uris.get(path) or path.as_uri()

    def location(self, span: SourceRange) -> lsp.Location:
        return lsp.Location(self.uri_of(span), self.positions.range(span))

    def find(self, uri: str, position: lsp.Position) -> tuple[Document, int] | None:
        document = self.stories.document(_path(uri))
        return document and (document, self.positions.offset(document.file.source, position))

    def diagnose_soon(self, edited: str | None = None, *, typing: bool = False) -> None:
        if edited:
            self._edited.add(edited)
        self._after(_KEYSTROKE, self._publish_errors if typing else self._publish_all)

    def watch_disk(self) -> None:
        asyncio.get_running_loop().call_later(_POLL, self.watch_disk)
        if self.stories.changed_on_disk():
            self.stories.reload()
            if not self._timer:
                self.diagnose_soon()

    @property
    def takes_snippets(self) -> bool:
        documents = self.client_capabilities.text_document
        items = documents and documents.completion and documents.completion.completion_item
        return bool(items and items.snippet_support)

    def _after(self, seconds: float, work: Callable[[], None]) -> None:
        def run() -> None:
            self._timer = None
            work()

        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(seconds, run)

    def _publish_errors(self) -> None:
        self._publish(self.stories.diagnostics(fresh_warnings=False))
        self._after(_PAUSE, self._publish_all)

    def _publish_all(self) -> None:
        self._publish(self.stories.diagnostics(fresh_warnings=True))
        homes = {program.root.home for program in self.stories.programs()}
        if not homes <= self._frozen:
            # Or the garbage collector would search a large story's trees every few edits.
            self._frozen |= homes
            gc.collect()
            gc.freeze()

    @gc_paused()
    def _publish(self, diagnostics: Iterable[Diagnostic]) -> None:
        found: dict[str, list[lsp.Diagnostic]] = defaultdict(list)
        # Two open stories may use the same third, and so find the same fault.
        for diagnostic in in_file_order(diagnostics):
            found[self.uri_of(span_of(diagnostic))].append(self._item(diagnostic))
        changed = {u for u in found | self._published if found.get(u) != self._published.get(u)}
        self._published = dict(found)
        # An edited file is always answered, and last.
        for uri in [*sorted(changed - self._edited), *sorted(self._edited)]:
            seen = self.workspace.get_text_document(uri).version
            self.text_document_publish_diagnostics(
                lsp.PublishDiagnosticsParams(uri, found[uri], seen)
            )
        self._edited.clear()

    def _item(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        return lsp.Diagnostic(
            self.positions.range(span_of(diagnostic)),
            f"{diagnostic.message} {diagnostic.hint}".strip(),
            _SEVERITIES[diagnostic.severity],
            diagnostic.code,
            source="wutherwyld",
        )


def _path(uri: str) -> Path:
    uri = _LOCALHOST.sub("file:///", uri)  # pygls would take it for a network share
    # A buffer that has no file yet is a story by itself, in a folder that holds nothing else.
    return Path(to_fs_path(uri) or f"/untitled/{quote(uri, safe='')}.wyld")


def _is_unexpected(record: logging.LogRecord) -> bool:
    """pygls logs every error that it answers with, but a refused rename is no fault."""
    return not (record.exc_info and isinstance(record.exc_info[1], JsonRpcException))


logging.getLogger("pygls.protocol.json_rpc").addFilter(_is_unexpected)
server = Server()


@server.feature(lsp.INITIALIZED)
def _start(_: lsp.InitializedParams) -> None:
    server.watch_disk()


@server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
@server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _edit(params: lsp.DidOpenTextDocumentParams | lsp.DidChangeTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.uris[real(_path(uri))] = uri
    server.stories.edit(_path(uri), server.workspace.get_text_document(uri).source)
    server.diagnose_soon(uri, typing=isinstance(params, lsp.DidChangeTextDocumentParams))


@server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _close(params: lsp.DidCloseTextDocumentParams) -> None:
    uri = params.text_document.uri
    server.uris.pop(real(_path(uri)), None)
    server.stories.close(_path(uri))
    server.diagnose_soon(uri)


@server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _reload(params: lsp.DidSaveTextDocumentParams | lsp.DidChangeWatchedFilesParams) -> None:
    server.stories.reload()
    server.diagnose_soon()


@server.feature(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=[".", "["]))
def _complete(params: lsp.CompletionParams) -> lsp.CompletionList:
    if not (found := server.find(params.text_document.uri, params.position)):
        return lsp.CompletionList(is_incomplete=False, items=[])
    document, offset = found
    cursor = Cursor(document, offset)
    word = server.positions.range(
        SourceRange(document.file.source, offset - len(cursor.word), offset)
    )
    offers = suggestions(cursor)
    sent = shortlist(offers, cursor.word)
    items = [_completion(offer, rank, word, cursor.indent) for rank, offer in enumerate(sent)]
    # An editor asks again at each letter while the list is incomplete.
    return lsp.CompletionList(is_incomplete=len(sent) < len(offers), items=items)


def _completion(offer: Suggestion, rank: int, word: lsp.Range, indent: str) -> lsp.CompletionItem:
    text = offer.text or offer.label
    item = lsp.CompletionItem(
        offer.label,
        kind=lsp.CompletionItemKind.Keyword,
        sort_text=f"{rank:03}",
        filter_text=offer.label,  # without it, Neovim takes every item to match
        text_edit=lsp.TextEdit(word, text),
        insert_text_mode=lsp.InsertTextMode.AsIs,
    )
    # Neovim cuts plain text at its first space. Editors indent a snippet's later lines themselves.
    if re.search(r"\s", text) and server.takes_snippets:
        snippet = re.sub(r"[\\$}]", r"\\\g<0>", text).replace(f"\n{indent}", "\n")
        item.text_edit = lsp.TextEdit(word, f"{snippet}$0")
        item.insert_text_format = lsp.InsertTextFormat.Snippet
        item.insert_text_mode = lsp.InsertTextMode.AdjustIndentation
    if offer.symbol:
        item.kind = _ICONS.get(offer.symbol.noun, lsp.CompletionItemKind.Value)
        item.detail = hover.heading(offer.symbol)
        item.documentation = hover.comment(offer.symbol) or None
    return item


@server.feature(lsp.TEXT_DOCUMENT_HOVER)
def _hover(params: lsp.HoverParams) -> lsp.Hover | None:
    found = server.find(params.text_document.uri, params.position)
    if not found or not (named := navigation.symbol_at(*found)):
        return None
    name, symbol = named
    contents = lsp.MarkupContent(lsp.MarkupKind.Markdown, hover.as_markdown(symbol))
    return lsp.Hover(contents, server.positions.range(name))


@server.feature(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(params: lsp.DefinitionParams) -> lsp.Location | None:
    found = server.find(params.text_document.uri, params.position)
    span = found and navigation.definition(*found)
    return span and server.location(span)


@server.feature(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(params: lsp.ReferenceParams) -> list[lsp.Location]:
    found = server.find(params.text_document.uri, params.position)
    if not found or not (named := navigation.symbol_at(*found)):
        return []
    programs, declaration = server.stories.programs(), params.context.include_declaration
    return [server.location(s) for s in navigation.references(named[1], programs, declaration)]


@server.feature(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _prepare_rename(params: lsp.PrepareRenameParams) -> lsp.Range | None:
    if not (found := server.find(params.text_document.uri, params.position)):
        return None
    with _refusals_shown():
        return server.positions.range(renameable(*found)[0])


@server.feature(lsp.TEXT_DOCUMENT_RENAME)
def _rename(params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    server.stories.reload()  # edits to a file that is not open must fit it as it is now
    if not (found := server.find(params.text_document.uri, params.position)):
        return None
    changes: dict[str, list[lsp.TextEdit]] = defaultdict(list)
    with _refusals_shown():
        for span, text in rename(server.stories, *found, params.new_name):
            changes[server.uri_of(span)].append(lsp.TextEdit(server.positions.range(span), text))
    return lsp.WorkspaceEdit(dict(changes))


@contextmanager
def _refusals_shown() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed.value) from None


@server.feature(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit] | None:
    document = server.stories.document(_path(params.text_document.uri))
    if document is None or syntax_errors(*document):
        return None
    source, text = document.file.source, formatted(document.file.layout)
    whole = server.positions.range(SourceRange(source, 0, len(source.text)))
    return [lsp.TextEdit(whole, text)] if text != source.text else []


@server.feature(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    document = server.stories.document(_path(params.text_document.uri))
    return outline(document.file.declarations, server.positions) if document else []
