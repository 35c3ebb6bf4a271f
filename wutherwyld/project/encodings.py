"""Turns a file's bytes into text, however it was saved, or says why they are none."""

import codecs
import re

from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source, Span, whole_file

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"%PDF-", b"\xd0\xcf\x11\xe0")
# Text holds hardly any of these. Escapes and bells are left for `printable` to deal with.
_CONTROL = re.compile("[\x00-\x06\x0e-\x1a\x1c-\x1f]")
_SAMPLE = 2048
_RESAVE = "Save it as plain text, in UTF-8."


def decode(data: bytes, path: str) -> tuple[Source, list[Diagnostic]]:
    """The text, and any warning about how it was saved. Raises StoryError."""
    if data.startswith(_DOCUMENTS):
        raise _not_text(whole_file(path), "This is a word processor's document, not plain text.")
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), "utf-8")
    try:
        return _source(path, data.decode(encoding)), []
    except UnicodeDecodeError as error:
        before = _tidied(error.object[: error.start].decode(error.encoding, "replace"))
    sound = Source(path, before)
    at = len(sound.text)
    if (text := _as_windows(data, encoding)) is None:
        _refuse_binary(path, data[:_SAMPLE].decode(encoding, "replace"))
        message = "The file stops making sense as text here: it is damaged, or mixes encodings."
        raise _not_text(Span(sound, at, at), message)
    source, message = _source(path, text), "This file is not UTF-8, so it was read as Windows-1252."
    return source, [Diagnostic("encoding", Span(source, at, at + 1), message, _RESAVE, "warning")]


def _source(path: str, text: str) -> Source:
    _refuse_binary(path, text[:_SAMPLE])
    source = Source(path, _tidied(text))
    if (at := source.text.find("\0")) >= 0:
        message = "There is a null character here, which no text holds. The file may be damaged."
        raise _not_text(Span(source, at, at + 1), message)
    return source


def _tidied(text: str) -> str:
    # Joining files leaves their marks at the starts of lines, and DOS's mark at the end.
    # Converting to CRLF twice doubles the CR.
    text = text.lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\n\ufeff", "\n").replace("\r\r\n", "\n")


def _refuse_binary(path: str, sample: str) -> None:
    if len(_CONTROL.findall(sample)) > max(len(sample) // 20, 2):
        message = "This is not a text file, or it is UTF-16 with no byte order mark."
        raise _not_text(whole_file(path), message)


def _as_windows(data: bytes, declared: str) -> str | None:
    # With a mark, or with some real UTF-8 in it, Windows-1252 would garble the file.
    if declared != "utf-8" or not data.decode("utf-8", "ignore").isascii():
        return None
    try:
        return data.decode("cp1252")
    except UnicodeDecodeError:
        return None


def _not_text(span: Span, message: str) -> StoryError:
    return StoryError([Diagnostic("not-text", span, message, _RESAVE)])
