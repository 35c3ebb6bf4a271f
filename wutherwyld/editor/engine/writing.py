"""Help with the text: what the language server gives, in the page's terms, and a little more."""

from collections.abc import Callable

from wutherwyld.authoring import graph
from wutherwyld.authoring.formatting.files import syntax_errors
from wutherwyld.authoring.formatting.layout import formatted
from wutherwyld.authoring.lsp import completion, hover, navigation, rename
from wutherwyld.authoring.lsp.cursor import Cursor
from wutherwyld.authoring.lsp.workspace import Document
from wutherwyld.authoring.proof import word_count
from wutherwyld.diagnostics.catalogue import catalogue, examples
from wutherwyld.diagnostics.diagnostic import Diagnostic, Error, in_file_order, span_of
from wutherwyld.editor.engine.contents import contents_of
from wutherwyld.editor.engine.fixes import fix_for
from wutherwyld.editor.engine.manuscript import Json, Manuscript, offset_of
from wutherwyld.editor.engine.snippets import filled_in, snippets_for

_MOST_PROBLEMS = 200


def problems(manuscript: Manuscript, with_warnings: bool) -> list[Json]:
    """Without `with_warnings`, the warnings are those that were last found."""
    found = in_file_order(manuscript.workspace.diagnostics(fresh_warnings=with_warnings))
    found.sort(key=lambda each: each.severity != "error")
    shown = found[:_MOST_PROBLEMS]
    return [problem(manuscript, each) | {"fix": _fix(manuscript, each, shown)} for each in shown]


def _fix(manuscript: Manuscript, diagnostic: Diagnostic, others: list[Diagnostic]) -> Json | None:
    if not (manuscript.is_own(span_of(diagnostic)) and (fix := fix_for(diagnostic, others))):
        return None
    edits = [{"place": manuscript.place(span), "text": text} for span, text in fix[1]]
    return {"title": fix[0], "edits": edits}


def problem(manuscript: Manuscript, diagnostic: Diagnostic) -> Json:
    return {
        "code": diagnostic.code,
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "hint": diagnostic.hint,
        "place": manuscript.place(span_of(diagnostic)),
    }


def _survey(manuscript: Manuscript) -> Json:
    """What is too slow to find at every keystroke."""
    program = manuscript.draft.program
    contents = [
        entry._asdict() | {"place": manuscript.place(entry.place)} for entry in contents_of(program)
    ]
    return {
        "problems": problems(manuscript, with_warnings=True),
        "contents": contents,
        "words": None if program.errors else word_count(program),
        "snippets": [*snippets_for(program).values()],
    }


def _snippet(manuscript: Manuscript, title: str, words: str) -> Json:
    return filled_in(manuscript.draft.program, title, words)


def _explain(_: Manuscript, code: str) -> Json:
    entry = catalogue()[code]
    return {"summary": entry.summary, "about": entry.about, "examples": examples(entry)}


def _cursor(manuscript: Manuscript, file: str, at: list[int]) -> tuple[Document, int]:
    if not (document := manuscript.document(file)):
        raise Error(f"{file} is not part of the story.")
    return document, offset_of(document.file.source, at)


def _complete(manuscript: Manuscript, file: str, at: list[int]) -> Json:
    cursor = Cursor(*_cursor(manuscript, file, at))
    offers = [
        {
            "label": label,
            "text": text or label,
            "noun": symbol.noun if symbol else "",
            "about": hover.comment(symbol) if symbol else "",
        }
        for label, symbol, text in completion.shortlist(completion.suggestions(cursor), cursor.word)
        if cursor.word.casefold() in label.casefold()
    ]
    is_finished = any(offer["text"] == cursor.word for offer in offers)
    return {"word": cursor.word, "offers": [] if is_finished else offers}


def _hover(manuscript: Manuscript, file: str, at: list[int]) -> Json | None:
    if not (named := navigation.symbol_at(*_cursor(manuscript, file, at))):
        return None
    name, symbol = named
    place = manuscript.place(name)
    return {"place": place, "heading": hover.heading(symbol), "about": hover.comment(symbol)}


def _define(manuscript: Manuscript, file: str, at: list[int]) -> Json | None:
    if not (span := navigation.definition(*_cursor(manuscript, file, at))):
        raise Error("Put the cursor in the name of something that a story declares.")
    return manuscript.place(span)


def _renameable(manuscript: Manuscript, file: str, at: list[int]) -> str:
    return rename.renameable(*_cursor(manuscript, file, at))[1].name


def _rename(manuscript: Manuscript, file: str, at: list[int], name: str) -> Json:
    """The new text of each file that changes."""
    manuscript.workspace.reload()  # translations are read from the disk
    edits = rename.rename(manuscript.workspace, *_cursor(manuscript, file, at), name)
    return {str(manuscript.name_at(path)): text for path, text in rename.applied(edits).items()}


def _format(manuscript: Manuscript, file: str) -> str:
    document, _ = _cursor(manuscript, file, [1, 0])
    if errors := syntax_errors(*document):
        raise Error(f"Mend line {errors[0].line} first: {errors[0].message}")
    return formatted(document.file.layout)


def _map(manuscript: Manuscript, around: str) -> str:
    if (draft := manuscript.draft).errors:
        raise Error("The map will be drawn again when the story's mistakes are mended.")
    return graph.around(draft.program, around) if around else graph.whole(draft.program)


METHODS: dict[str, Callable[..., object]] = {
    "survey": _survey,
    "snippet": _snippet,
    "explain": _explain,
    "complete": _complete,
    "hover": _hover,
    "define": _define,
    "renameable": _renameable,
    "rename": _rename,
    "format": _format,
    "map": _map,
}
