"""A file's text as lint reads it, with the byte order marks that an editor counts as columns."""

from wutherwyld.diagnostics.source import Source
from wutherwyld.project.encodings import source_of

MARK = "\ufeff"


class EditorSource(Source):
    def __init__(self, path: str, text: str) -> None:
        text = Source(path, text).text  # every line end is one that the editor shows
        super().__init__(path, source_of(path, text).text)
        pairs = zip(text.split("\n"), self.text.split("\n"), strict=True) if MARK in text else ()
        # What the editor has in front of our first column, by line number.
        self.marks = {
            number: MARK * (shown.count(MARK) - read.count(MARK))
            for number, (shown, read) in enumerate(pairs, 1)
            if shown.startswith(MARK)
        }
