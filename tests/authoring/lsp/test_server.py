"""The language server as an editor meets it: another process, over stdio."""

import asyncio
import sys
from pathlib import Path

import pytest
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.client import LanguageClient
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec

from wutherwyld.authoring.lsp.positions import Positions
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.project.bundled import STORIES

PATIENCE = 30
CAPABILITIES = lsp.ClientCapabilities(
    text_document=lsp.TextDocumentClientCapabilities(
        completion=lsp.CompletionClientCapabilities(
            completion_item=lsp.ClientCompletionItemOptions(snippet_support=True)
        )
    )
)
MAIN = """\
use wutherwyld

# What the ferryman is owed, in `gold`. <b>[Not](a) link.
var 𠮷_fare = 2

story crossing "🐉 The Crossing":
    > 🐉🐉 He wants {𠮷_fare}.\u2028 And {𠮷_fare} more.
    play ferry
"""
FERRY = """\
encounter ferry "The Ferry":
    fire: true
    * 🐉 Haggle.
        act insight
        𠮷_fare -= 1
    * Swim.
    on revisit:
        pass
"""
BANK = "scene bank:\n    on exit:\n        pass\n"


def units(text):
    return len(text.encode("utf-16-le")) // 2


def range_of(text, piece, nth=0):
    """Where a piece of text is, in UTF-16 units."""
    before = piece.join(text.split(piece)[: nth + 1])
    line, column = before.count("\n"), units(before.rpartition("\n")[2])
    return lsp.Range(lsp.Position(line, column), lsp.Position(line, column + units(piece)))


class Editor:
    def __init__(self):
        self.loop, self.client = asyncio.new_event_loop(), LanguageClient("test", "1")
        self.texts, self.shown, self.version = {}, {}, 0
        self.published = asyncio.Queue()

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def _publish(params):
            self.shown[params.uri] = list(params.diagnostics)
            self.published.put_nowait(params)

    def run(self, work):
        return self.loop.run_until_complete(asyncio.wait_for(work, PATIENCE))

    def wait_for(self, uri, version=None):
        while (params := self.run(self.published.get())).uri != uri or params.version != version:
            pass
        return list(params.diagnostics)

    def type(self, uri, text):
        """Open or change a file, and give its diagnostics."""
        self.version += 1
        if uri in self.texts:
            name = lsp.VersionedTextDocumentIdentifier(self.version, uri)
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(name, [change]))
        else:
            item = lsp.TextDocumentItem(uri, "wyld", self.version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[uri] = text
        return self.wait_for(uri, self.version)

    def close(self, uri):
        del self.texts[uri]
        name = lsp.TextDocumentIdentifier(uri)
        self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(name))
        self.wait_for(uri)

    def ask(self, method, uri, piece=None, nth=0, **more):
        """Send a request with the cursor at the end of a piece of the file."""
        if piece:
            more["position"] = range_of(self.texts[uri], piece, nth).end
        params = lsp.METHOD_TO_TYPES[method][2]
        request = params(text_document=lsp.TextDocumentIdentifier(uri), **more)

        async def answer():
            return await self.client.protocol.send_request_async(method, request)

        return self.run(answer())


@pytest.fixture(scope="module")
def running():
    editor = Editor()

    async def start():
        await editor.client.start_io(sys.executable, "-m", "wutherwyld", "lsp")
        await editor.client.initialize_async(lsp.InitializeParams(CAPABILITIES))
        editor.client.initialized(lsp.InitializedParams())

    async def stop():
        await editor.client.shutdown_async(None)
        editor.client.exit(None)
        await editor.client.stop()

    editor.run(start())
    yield editor
    editor.run(stop())
    editor.loop.close()


@pytest.fixture
def editor(running):
    yield running
    for uri in list(running.texts):
        running.close(uri)


@pytest.fixture
def main(write):
    return write(MAIN, "Old Férry/main.wyld").as_uri()


@pytest.fixture
def ferry(write, main):
    return write(FERRY, "Old Férry/ferry.wyld").as_uri()


def test_a_fault_is_placed_in_the_editors_units_and_goes_when_mended(editor, main, ferry):
    faulty = MAIN.replace("And {𠮷_fare}", "And {𠮷_far}").replace("\n", "\r\n")
    (found,) = editor.type(main, faulty)
    assert (found.code, found.severity) == ("unknown-name", lsp.DiagnosticSeverity.Error)
    assert found.range == range_of(faulty, "𠮷_far", 2)
    assert "Did you mean `𠮷_fare`?" in found.message
    assert editor.type(main, MAIN) == []


def test_unsaved_text_counts_for_the_whole_story_until_it_is_closed(editor, main, ferry):
    editor.type(main, MAIN)
    editor.type(ferry, FERRY.replace("encounter ferry", "encounter raft"))
    assert [found.range for found in editor.shown[main]] == [range_of(MAIN, "ferry", 1)]
    editor.close(ferry)
    assert editor.shown[main] == []


def test_a_file_that_is_not_open_gets_its_faults_too(editor, main, ferry):
    editor.type(main, MAIN.replace("𠮷_fare", "toll"))
    assert [found.code for found in editor.shown[ferry]] == ["unknown-name"]
    editor.close(main)
    assert editor.shown[ferry] == []


def test_the_linters_warnings_are_shown(editor, main, ferry):
    (found,) = editor.type(ferry, FERRY + "\nscene unvisited:\n    > Dust.\n")
    assert found.severity == lsp.DiagnosticSeverity.Warning
    assert found.range.start.line == 9


def test_a_warning_keeps_its_place_through_an_edit_until_it_is_looked_for_again(
    editor, main, ferry
):
    text = FERRY + "\nscene attic:\n    > Dust.\n"
    editor.type(ferry, text)
    text = text.replace("* Swim.", "* Swim.\n        play attic")
    assert [found.range for found in editor.type(ferry, text)] == [range_of(text, "attic", 1)]
    assert editor.wait_for(ferry, editor.version) == []


def test_a_change_on_disk_is_noticed(editor, main, ferry):
    assert editor.type(main, MAIN) == []
    Path(to_fs_path(ferry)).unlink()
    deleted = lsp.FileEvent(ferry, lsp.FileChangeType.Deleted)
    editor.client.workspace_did_change_watched_files(lsp.DidChangeWatchedFilesParams([deleted]))
    assert [found.code for found in editor.wait_for(main, editor.version)] == ["unknown-name"]


@pytest.mark.parametrize("is_open", [False, True])
def test_a_deleted_file_is_noticed_though_the_editor_says_nothing(editor, main, ferry, is_open):
    if is_open:
        editor.type(ferry, FERRY)
    assert editor.type(main, MAIN) == []
    Path(to_fs_path(ferry)).unlink()
    assert [found.code for found in editor.wait_for(main, editor.version)] == ["unknown-name"]


def test_a_uri_may_name_localhost(editor, main, ferry):
    assert editor.type(main.replace("file://", "file://localhost"), MAIN) == []


def test_a_mark_in_mid_file_is_passed_over_and_still_takes_a_column(editor, main, ferry):
    text = MAIN.replace("story crossing", "\ufeffscene attic\nstory crossing")
    (found,) = editor.type(main, text)
    assert (found.code, found.range) == ("never-reached", range_of(text, "attic"))
    assert editor.ask(lsp.TEXT_DOCUMENT_HOVER, main, "attic").range == found.range


def test_a_mark_takes_a_column_in_a_file_that_is_not_open_too(editor, main, ferry):
    text = f"# Joined from two files.\n\ufeff{FERRY}"
    Path(to_fs_path(ferry)).write_text(text, encoding="utf-8-sig")
    editor.type(main, MAIN)
    found = editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, main, "play ferry")
    assert found.range == range_of(text, "ferry")


def test_a_file_that_was_never_saved_is_part_of_its_story(editor, main):
    assert len(editor.type(main, MAIN)) == 1
    assert editor.type(main.replace("main.wyld", "new.wyld"), FERRY) == []
    assert editor.shown[main] == []


def test_a_buffer_with_no_file_is_a_story_by_itself(editor):
    (found,) = editor.type("untitled:Untitled-1", "story s:\n    play nowhere\n")
    assert found.range.start == lsp.Position(1, 9)


def test_completion_replaces_the_word_begun(editor, main, ferry):
    text = FERRY.replace("Haggle.", "Offer {𠮷_f")
    editor.type(ferry, text)
    items = editor.ask(lsp.TEXT_DOCUMENT_COMPLETION, ferry, "𠮷_f").items
    fare = next(item for item in items if item.label == "𠮷_fare")
    assert fare.text_edit == lsp.TextEdit(range_of(text, "𠮷_f"), "𠮷_fare")
    assert fare.detail == "var 𠮷_fare: int"


def test_a_long_list_of_completions_is_narrowed_and_asked_for_again(editor, main, ferry):
    many = "".join(f"var toll_{number} = 0\n" for number in range(500))
    editor.type(ferry, FERRY.replace("Haggle.", "Offer {toll_499} or {tl49}") + many)
    reply = editor.ask(lsp.TEXT_DOCUMENT_COMPLETION, ferry, "Offer {tol")
    assert (reply.is_incomplete, len(reply.items)) == (True, 60)
    assert all(item.label.startswith("toll_") for item in reply.items)
    for typed in ("Offer {toll_499", "{tl49"):
        reply = editor.ask(lsp.TEXT_DOCUMENT_COMPLETION, ferry, typed)
        assert "toll_499" in [item.label for item in reply.items]


def test_rename_edits_a_translation(editor, main, ferry, write):
    text = 'msgctxt "crossing"\nmsgid "{0}"\nmsgstr ""\n"🐉 {{𠮷_fare}}"\n'
    source = "🐉🐉 He wants {𠮷_fare}. And more."
    po = write(text.format(source), "Old Férry/translations/fr.po").as_uri()
    editor.type(main, MAIN.replace("\u2028 And {𠮷_fare}", " And"))
    changes = editor.ask(lsp.TEXT_DOCUMENT_RENAME, main, "var 𠮷_fare", new_name="toll").changes
    whole = lsp.Range(lsp.Position(2, 7), lsp.Position(3, 14))
    assert changes[po][1] == lsp.TextEdit(whole, '"🐉 {toll}"')


def test_completion_can_be_filtered_and_uses_snippets_for_spaces(editor, main, ferry):
    editor.type(ferry, FERRY + "    on ent\n")
    items = editor.ask(lsp.TEXT_DOCUMENT_COMPLETION, ferry, "on ent").items
    assert [item.label for item in items if item.filter_text.startswith("ent")] == ["enter:"]
    editor.type(ferry, FERRY.replace("act insight", "act insight:\n            se"))
    *_, every, _ = editor.ask(lsp.TEXT_DOCUMENT_COMPLETION, ferry, "    se").items
    assert every.insert_text_format == lsp.InsertTextFormat.Snippet
    assert every.text_edit.new_text.startswith("setback:\n    pass\ntradeoff:\n")


def test_formatting_replaces_the_text_unless_it_has_a_syntax_error(editor, main, ferry):
    def edits(text):
        editor.type(ferry, text)
        options = lsp.FormattingOptions(tab_size=2, insert_spaces=False)
        return editor.ask(lsp.TEXT_DOCUMENT_FORMATTING, ferry, options=options)

    messy = FERRY.replace("    ", "\t").replace(" -= ", "-=")
    (edit,) = edits(messy)
    assert edit == lsp.TextEdit(lsp.Range(lsp.Position(0, 0), lsp.Position(8, 0)), FERRY)
    assert not edits(FERRY)
    assert not edits(messy + "\t\tHello there\n")


def test_rename_edits_files_that_are_not_open_and_says_why_it_refuses(editor, main, ferry):
    editor.type(ferry, FERRY)
    name = editor.ask(lsp.TEXT_DOCUMENT_PREPARE_RENAME, ferry, "𠮷_fare")
    assert name == range_of(FERRY, "𠮷_fare")
    changes = editor.ask(lsp.TEXT_DOCUMENT_RENAME, ferry, "𠮷_fare", new_name="toll").changes
    assert list(changes[ferry]) == [lsp.TextEdit(name, "toll")]
    *uses, added = changes[main]
    assert uses == [lsp.TextEdit(range_of(MAIN, "𠮷_fare", n), "toll") for n in range(3)]
    assert added.new_text == "\nrenamed 𠮷_fare to toll\n"
    with pytest.raises(JsonRpcException, match="belongs to `wutherwyld`"):
        editor.ask(lsp.TEXT_DOCUMENT_PREPARE_RENAME, ferry, "insight")


def test_original_leads_to_what_it_replaces(editor, main, ferry):
    editor.type(ferry, FERRY + "amend procedure advance(using: attribute):\n    original using\n")
    found = editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, ferry, "original")
    assert STORIES / "wutherwyld" in Path(to_fs_path(found.uri)).parents
    hover = editor.ask(lsp.TEXT_DOCUMENT_HOVER, ferry, "original")
    assert "procedure advance(" in hover.contents.value


def test_the_newer_declarations_have_a_hover_and_an_outline(editor):
    text = (
        "# The sky.\n# lint: ignore never-reached\n"
        'table weather "A 6\\" # nail": d2 of text\n    1-2: "Rain"\n'
        "renamed sky to weather\nstory s\n"
    )
    uri = "untitled:Untitled-2"
    assert editor.type(uri, text) == []
    assert editor.ask(lsp.TEXT_DOCUMENT_HOVER, uri, "to weather").contents.value == (
        '```wyld\ntable weather "A 6\\" # nail": d2 of text\n```\n\nThe sky.'
    )
    table, renamed, _ = editor.ask(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, uri)
    assert (table.range.end.line, renamed.name) == (3, "sky to weather")


def test_an_options_name_has_a_hover_a_definition_and_references(editor):
    text = "anytime:\n    # Once a day.\n    * [as eat] Eat.\nstory s:\n    * Go {picked(eat)}\n"
    uri = "untitled:Untitled-3"
    assert editor.type(uri, text) == []
    assert editor.ask(lsp.TEXT_DOCUMENT_HOVER, uri, "picked(eat").contents.value == (
        "```wyld\n* [as eat] Eat.\n```\n\nOnce a day."
    )
    assert editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, uri, "picked(eat").range.start.line == 2
    context = lsp.ReferenceContext(include_declaration=True)
    found = editor.ask(lsp.TEXT_DOCUMENT_REFERENCES, uri, "as eat", context=context)
    assert [each.range.start.line for each in found] == [2, 4]
    block, _ = editor.ask(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, uri)
    assert (block.name, block.children[0].detail) == ("anytime", "option eat")


def test_hover_gives_the_declaration_and_its_comment_as_text(editor, main, ferry):
    editor.type(main, MAIN)
    hover = editor.ask(lsp.TEXT_DOCUMENT_HOVER, main, "𠮷_fare", 2)
    assert hover.range == range_of(MAIN, "𠮷_fare", 2)
    assert hover.contents.value == (
        "```wyld\nvar 𠮷_fare: int\n```\n\n"
        "What the ferryman is owed, in `gold`. \\<b\\>\\[Not\\](a) link."
    )
    assert editor.ask(lsp.TEXT_DOCUMENT_HOVER, main, "He wants") is None


def test_a_replaced_part_has_its_kinds_comment(editor, main, ferry):
    editor.type(ferry, FERRY + BANK)
    assert "after the body" in editor.ask(lsp.TEXT_DOCUMENT_HOVER, ferry, "exit").contents.value


def test_definition_crosses_files(editor, main, ferry):
    editor.type(ferry, FERRY + BANK)
    found = editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, ferry, "𠮷_fare")
    assert found == lsp.Location(main, range_of(MAIN, "𠮷_fare"))
    assert editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, ferry, "exit") is None  # built in


@pytest.mark.parametrize(("name", "declared"), [("act", "procedure act("), ("fire", "def fire")])
def test_definition_goes_into_the_bundled_rules(editor, main, ferry, name, declared):
    editor.type(ferry, FERRY)
    found = editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, ferry, name)
    path = Path(to_fs_path(found.uri))
    assert STORIES / "wutherwyld" in path.parents
    assert declared in path.read_text(encoding="utf-8").split("\n")[found.range.start.line]


def test_definition_follows_use(editor, main, ferry):
    editor.type(main, MAIN)
    found = editor.ask(lsp.TEXT_DOCUMENT_DEFINITION, main, "use wuther")
    assert found.uri == (STORIES / "wutherwyld/main.wyld").as_uri()


@pytest.mark.parametrize("declaration", [True, False])
def test_references_span_the_story(editor, main, ferry, declaration):
    editor.type(ferry, FERRY)
    context = lsp.ReferenceContext(declaration)
    found = editor.ask(lsp.TEXT_DOCUMENT_REFERENCES, ferry, "𠮷_fare", context=context)
    assert list(found) == [
        lsp.Location(ferry, range_of(FERRY, "𠮷_fare")),
        *(lsp.Location(main, range_of(MAIN, "𠮷_fare", n)) for n in range(not declaration, 3)),
    ]


def test_the_outline_nests_options_and_parts(editor, main, ferry):
    editor.type(ferry, FERRY)
    (entry,) = editor.ask(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL, ferry)
    assert (entry.name, entry.detail) == ("ferry", 'encounter "The Ferry"')
    assert entry.range.end == range_of(FERRY, "pass").end
    assert [child.name for child in entry.children] == ["🐉 Haggle.", "Swim.", "revisit"]


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 6), ("utf-16", 3), ("utf-32", 2)])
def test_each_encoding_that_an_editor_may_choose(encoding, column):
    positions, source = Positions(PositionCodec(encoding)), Source("s", "\f\n🐉éx\n")
    assert positions.range(SourceRange(source, 4, 5)).start == lsp.Position(1, column)
    assert positions.offset(source, lsp.Position(1, column)) == 4
    assert positions.offset(source, lsp.Position(1, 99)) == 5


def test_without_the_extra_one_line_says_how_to_install_it(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "wutherwyld.authoring.lsp.server", raising=False)
    monkeypatch.setitem(sys.modules, "pygls.lsp.server", None)
    result = cli("lsp")
    assert result.exit_code == 1
    (line,) = result.stderr.splitlines()
    assert 'pip install "wutherwyld[lsp]"' in line
