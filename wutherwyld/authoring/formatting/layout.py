"""Formats a whole file: its indents, blank lines and comments."""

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
        indent, rest = INDENT * depth, block[::-1]
        while rest:
            line = rest.pop()
            if line in self.comments:
                self._comments_above(line, depth)
            self._blank_line_before(line.start, depth)
            self.end, self.open[depth:] = line.end, [line]
            if not line.marker:
                self._code(line, indent)
            elif line.marker in (">", ">>") and line.end > line.start + 1:
                self.lines += reflowed(self._paragraph(line, rest), indent, line.marker)
            else:
                self.lines.append(indent + self._marked(line, line.marker))
            if line.children:
                self._block(line.children, depth + 1)

    def _paragraph(self, first: Line, rest: list[Line]) -> list[str]:
        """The words of a line of prose, and of those that carry it on, up to any comment."""
        words = [self._after_marker(first)]
        while rest and (line := rest[-1]).marker == ">" and line.end > line.start + 1:
            if line.after_blank or line in self.comments:
                break
            words.append(self._after_marker(rest.pop()))
            self.end = line.end
        return words

    def _after_marker(self, line: Line) -> str:
        return self.text[line.start + len(line.marker or "") : line.end].lstrip()

    def _marked(self, line: Line, marker: str) -> str:
        if marker in ("|", "||"):  # as it is, to the last space
            end = self.text.find("\n", line.end)
            return self.text[line.start : end if end >= 0 else None]
        if line.end == line.start + 1:
            return marker
        parts, rest = [marker], self._after_marker(line)
        while marker in ("?", "*") and rest.startswith("["):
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
