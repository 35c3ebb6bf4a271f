"""Turns offsets into an editor's lines and columns, and back.

pygls has helpers for this, but they also end a line at a form feed or U+2028, as no editor does.
"""

from lsprotocol import types as lsp
from pygls.workspace import PositionCodec

from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.project.editor_source import EditorSource


class Positions:
    def __init__(self, codec: PositionCodec) -> None:
        self._width = codec.client_num_units

    def range(self, span: SourceRange) -> lsp.Range:
        source, start, end = span
        return lsp.Range(self._position(source, start), self._position(source, end))

    def offset(self, source: Source, position: lsp.Position) -> int:
        """A position past the end of its line, or of the file, is taken as that end."""
        if position.line >= len(source.line_starts):
            return len(source.text)
        offset = source.line_starts[position.line]
        units = self._width(_marks(source, position.line + 1))
        for character in source.line(position.line + 1):
            units += self._width(character)
            if units > position.character:
                break
            offset += 1
        return offset

    def _position(self, source: Source, offset: int) -> lsp.Position:
        line, column = source.position(offset)
        before = _marks(source, line) + source.line(line)[: column - 1]
        return lsp.Position(line - 1, self._width(before))


def _marks(source: Source, line: int) -> str:
    return source.marks.get(line, "") if isinstance(source, EditorSource) else ""
