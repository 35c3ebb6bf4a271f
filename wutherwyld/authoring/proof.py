"""A story's own text as Markdown, for a proofreader or a spelling checker.

Places are in backticks, which spelling checkers pass over.
"""

import os
import re
from collections.abc import Iterable, Iterator

from wutherwyld.check.program import Program
from wutherwyld.check.reading_order import Passage, Section, sections, written_order
from wutherwyld.diagnostics.printable import printable, readable
from wutherwyld.syntax import nodes
from wutherwyld.text.emphasis import spans_of, unmarked
from wutherwyld.text.markdown import emphasised, escaped
from wutherwyld.text.spacing import is_unspaced

_VALUE = "[…]"  # stands for an inserted value
_LETTER = re.compile(r"[^\W\d_]")


def proof(program: Program) -> str:
    root = program.root
    worded = [*_worded(program)]
    blocks = [block for section in worded for block in _section(program, section)]
    words = _words_in(worded)
    story = root.story if root.story and root.story.package is root else None
    title = story.title.formula if story and story.title else None
    heading = f"# {_markdown(title) if isinstance(title, nodes.Text) else _spaced(root.name)}"
    count = f"{words:,} word{'s' * (words != 1)}. A number in front of a passage is its line."
    return "\n\n".join([heading, count, *blocks])


def word_count(program: Program) -> int:
    return _words_in(_worded(program))


def _words_in(worded: Iterable[Section]) -> int:
    passages = (passage for section in worded for passage in section.passages)
    return sum(_count(unmarked(_wording(passage.text))) for passage in passages)


def _worded(program: Program) -> Iterator[Section]:
    for section in sections(program, program.root):
        if passages := [p for p in section.passages if _LETTER.search(_wording(p.text))]:
            yield section._replace(passages=passages)


def _section(program: Program, section: Section) -> Iterator[str]:
    first, *rest = section.passages
    has_title = first.role == "title"
    yield f"## {_markdown(first.text) if has_title else _spaced(section.name.name)}"
    yield f"`{_file_name(program, section)}:{section.name.span.line}`"
    for passage in rest if has_title else section.passages:
        yield _passage(passage)


def _file_name(program: Program, section: Section) -> str:
    root = program.root
    assert root.home
    path = root.paths[section.name.span.source]
    name = path.name if path == root.home.path else os.path.relpath(path, root.home.path)
    return printable(name.replace(os.sep, "/")).replace("`", "'").replace("\n", " ")


def _passage(passage: Passage) -> str:
    """An option is an item of a list, and what follows from it is indented under it."""
    bullet = "- " if passage.role == "option" else ""
    carried_on = "… " if passage.role == "more" else ""
    words = _markdown(passage.text).strip()
    return f"{'  ' * passage.depth}{bullet}`{passage.text.span.line}` {carried_on}{words}"


def _markdown(text: nodes.Text) -> str:
    return emphasised(spans_of(_wording(text)))


def _wording(text: nodes.Text) -> str:
    """A text, escaped. An insertion shows the strings in it, as `[one / another]`."""
    parts = []
    for piece in text.pieces:
        if isinstance(piece, str):
            parts.append(_escaped(piece))
        else:
            strings = filter(_LETTER.search, (_wording(s) for s in _strings_in(piece)))
            shown = " / ".join(strings)
            parts.append(f"[{shown}]" if shown else _VALUE)
    # A bracket before a parenthesis would make a link.
    return "".join(parts).replace("](", "]\\(")


def _strings_in(node: nodes.Node) -> Iterator[nodes.Text]:
    if isinstance(node, nodes.Text):
        yield node
    else:
        for child in written_order(node):
            yield from _strings_in(child)


def _escaped(text: str) -> str:
    return readable(escaped(text))


def _spaced(name: str) -> str:
    words = name.replace("_", " ").strip()
    return _escaped(words[:1].upper() + words[1:])


def _count(text: str) -> int:
    """Words between spaces. In Chinese and Japanese each character counts, as is usual."""
    if not text.isascii():
        text = "".join(f" {c} " if is_unspaced(c) else c for c in text)
    return sum(any(map(str.isalnum, word)) for word in text.split())
