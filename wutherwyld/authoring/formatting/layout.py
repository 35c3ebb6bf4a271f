"""Formats a whole file: its indents, blank lines and comments."""

from collections.abc import Iterator
from itertools import groupby

from wutherwyld.authoring.formatting.code import INDENT, format_code, with_comment
from wutherwyld.authoring.formatting.prose import reflowed
from wutherwyld.syntax.lines import Comment, Layout, Line
from wutherwyld.syntax.scan import bracket_end


def formatted(layout: Layout) -> str:
    """The text of a file that has no syntax error, in the one style."""
    return "".join(f"{line}\n" for line in _Writer(layout).write())


class _Writer:
    def __init__(self, layout: Layout) -> None:
        self.layout, self.text = layout, layout.source.text
        self.comments = {
            line: list(its) for line, its in groupby(layout.comments, lambda c: c.line)
        }
        self.lines: list[str] = []
        self.end = 0  # of what has been written, in the source
        self.open: list[Line] = []  # the last line written, and those that it is under

    def write(self) -> list[str]:
        self._block(self.layout.lines, 0)
        self._comments_above(None, 0)
        return self.lines

    def _block(self, block: list[Line], depth: int) -> None:
        indent = INDENT * depth
        for first, *rest in self._paragraphs(block):
            self._comments_above(first, depth)
            self._blank_line_before(first.start, depth)
            self.end = (rest or [first])[-1].end
            self.open[depth:] = [first]
            if self._is_prose(first):
                assert first.marker
                words = [self._after_marker(line) for line in (first, *rest)]
                self.lines += reflowed(words, indent, first.marker)
            elif first.marker:
                self.lines.append(indent + self._marked(first, first.marker))
            else:
                self._code(first, indent)
            if first.children:
                self._block(first.children, depth + 1)

    def _paragraphs(self, block: list[Line]) -> Iterator[list[Line]]:
        """Each line by itself, but for adjacent lines of prose with no comment between them."""
        group: list[Line] = []
        for line in block:
            carries_on = line.marker == ">" and not line.after_blank and line not in self.comments
            if group and not (carries_on and self._is_prose(line) and self._is_prose(group[0])):
                yield group
                group = []
            group.append(line)
        if group:
            yield group

    def _is_prose(self, line: Line) -> bool:
        return line.marker in (">", ">>") and line.end > line.start + len(line.marker)

    def _after_marker(self, line: Line) -> str:
        return self.text[line.start + len(line.marker or "") : line.end].lstrip()

    def _marked(self, line: Line, marker: str) -> str:
        if marker in ("|", "||"):  # as it is, to the last space
            end = self.text.find("\n", line.end)
            return self.text[line.start : end if end >= 0 else None]
        parts, rest = [marker], self._after_marker(line)
        while marker in "?*" and rest.startswith("["):
            end = bracket_end(rest, 0, len(rest))
            parts.append(f"[{format_code(rest[1 : end - 1], '')}]")
            rest = rest[end:].lstrip()
        return " ".join([*parts, rest]).rstrip()

    def _code(self, line: Line, indent: str) -> None:
        self.lines += (indent + format_code(self.text[line.start : line.end], indent)).split("\n")
        for comment in self.comments.get(line, ()):
            if comment.span.start >= line.end:
                self.lines[-1] = with_comment(self.lines[-1], comment.span.text)
                self.end = comment.span.end

    def _comments_above(self, line: Line | None, depth: int) -> None:
        for comment in self.comments.get(line, ()):
            if line is None or comment.span.start < line.start:
                its_depth = self._depth_of(comment, depth)
                self._blank_line_before(comment.span.start, its_depth)
                self.lines.append(INDENT * its_depth + comment.span.text)
                self.end = comment.span.end
                del self.open[its_depth + 1 :]

    def _depth_of(self, comment: Comment, next_depth: int) -> int:
        """A comment lines up with the next line, unless it is indented to a block that ends."""
        indent = comment.span.source.line(comment.span.line)[: comment.span.column - 1]
        depths = range(len(self.open) - 1, next_depth, -1)
        return next((d for d in depths if indent.startswith(self.open[d].indent)), next_depth)

    def _blank_line_before(self, start: int, depth: int) -> None:
        """Blank lines in a row become one, and none starts a file or a block."""
        if self.lines and self.text.count("\n", self.end, start) > 1:
            after_comment = self.lines[-1].lstrip().startswith("#")
            starts_block = 0 < len(self.open) == depth and not after_comment
            self.lines += [""] * (not starts_block)
