"""Turns a file's bytes into text."""

import codecs
import re
from collections import Counter

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source, SourceRange

_RESAVE = "Save it as plain text, in UTF-8."


def decode(
    data: bytes, path: str, declared: str = "", guess: str = "windows-1252"
) -> tuple[Source, list[Diagnostic]]:
    """The text, and a warning if its encoding was a guess. Raises StoryError."""
    # Imported here, because a start from the cache decodes nothing.
    import logging

    from bs4.dammit import UnicodeDammit

    if data in (b"", codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):  # too short for the library
        return Source(path, ""), []
    logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # we report replaced characters
    read = UnicodeDammit(data, user_encodings=["utf-8", *filter(None, [declared]), guess])
    source = source_of(path, read.unicode_markup or "")
    source.encoding, source.has_bom = read.original_encoding or "utf-8", read.markup != data
    damage = "[\0\ufffd]" if read.contains_replacement_characters else "\0"
    if found := re.search(damage, source.text):
        message = "This is not plain text, or it is damaged, or is UTF-16 with no byte order mark."
        raise StoryError(
            [Diagnostic(Code.NOT_TEXT, SourceRange(source, *found.span()), message, _RESAVE)]
        )
    is_certain = source.encoding.startswith("utf") or source.encoding == declared.lower()
    if is_certain or not (found := re.search("[^\0-\x7f]", source.text)):
        return source, []
    message = f"This file is not UTF-8, so it was read as {source.encoding.capitalize()}."
    place = SourceRange(source, *found.span())
    return source, [Diagnostic(Code.ENCODING, place, message, _RESAVE, "warning")]


def source_of(path: str, text: str) -> Source:
    """A file's text, without what other programs leave in it.

    Joining files leaves byte order marks at the starts of lines, and DOS's mark at the end.
    Converting to CRLF twice doubles the CR.
    """
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return Source(path, text.replace("\n\ufeff", "\n").replace("\r\r\n", "\n"))


def line_end(data: bytes, source: Source) -> str:
    """The commonest in a file, given its bytes and what `decode` made of them."""
    ends = Counter(re.findall(r"\r\n|\n|\r", data.decode(source.encoding, "replace")))
    return max(ends, key=ends.__getitem__, default="\n")


def encode_like(text: str, data: bytes, source: Source, errors: str = "strict") -> bytes:
    """A text in the encoding of such a file, with its byte order mark and its line ends."""
    text = "\ufeff" * source.has_bom + text.replace("\n", line_end(data, source))
    return text.encode(source.encoding, errors)
