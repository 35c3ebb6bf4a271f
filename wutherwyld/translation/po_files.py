"""Reads a .po file, and finds the line of each entry."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import polib

from wutherwyld.diagnostics.codes import Code
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.project.encodings import decode
from wutherwyld.project.files import shown
from wutherwyld.text import languages

Key = tuple[str, str]  # an entry's msgctxt and msgid

_CHARSET = re.compile(rb"Content-Type:[^\n]*charset=([\w.:-]+)")
# polib takes these for line ends, and gettext does not.
_OTHER_BREAKS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_TIGHT_COMMENT = re.compile(r"^#(?=[^\s.:,|~#])", re.MULTILINE)
# polib drops a line's first and last characters without seeing that they are quotes, and does not
# read a character's code, such as `\351`.
_STRING = r'"([^"\\]|\\[^0-7xu])*"'
_SOUND_LINE = re.compile(rf'\s*(#(?!~\s+[m"]).*|(#~\s+)?(msg\w+(\[\d\])?\s+)?{_STRING})?\s*')


def key_for(context: str, text: str) -> Key:
    """The same however an editor has stored its accents and its spaces."""
    return _plain(context), _plain(text)


def _plain(text: str) -> str:
    return unicodedata.normalize("NFC", text).replace("\u00a0", " ")


def key_of(entry: polib.POEntry) -> Key:
    return key_for(entry.msgctxt or "", entry.msgid)


def forms_of(entry: polib.POEntry) -> list[str]:
    """What the translator wrote: one text, or one for each plural form."""
    return [text for _, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]


def has_work(entry: polib.POEntry) -> bool:
    return bool(entry.tcomment) or any(forms_of(entry))


def is_in_use(entry: polib.POEntry) -> bool:
    return not (entry.obsolete or entry.fuzzy) and any(map(str.strip, forms_of(entry)))


class PoFile:
    def __init__(self, path: Path, data: bytes, language: str) -> None:
        """Raises StoryError."""
        self.path, self.language = path, language
        charset = _CHARSET.search(data)
        declared, guess = charset[1].decode() if charset else "", languages.code_page(language)
        self.source, self.warnings = decode(data, shown(path), declared, guess)
        self.entries = self._parsed()
        self.plurals = self._plural_rule()

    def in_use(self) -> Iterator[polib.POEntry]:
        return filter(is_in_use, self.entries)

    def last_comments(self) -> str:
        """Those after the last entry, which polib drops."""
        lines = reversed(self.source.text.split("\n"))
        last = [*takewhile(re.compile(r"\s*(#(?!~)|$)").match, lines)]
        # With no entry above them, they are the header's, which it keeps.
        return "\n".join(reversed(last)).strip() if self.entries or self.entries.metadata else ""

    def place_of(self, entry: polib.POEntry) -> SourceRange:
        """The line on which an entry's translation begins."""
        number = max(entry.linenum or 0, 1)
        while not self.source.line(number).lstrip().startswith("msgstr"):
            number += 1
        if self.source.line(number).rstrip().endswith(' ""') and forms_of(entry)[0]:
            number += 1
        return self._line(number)

    def strings_of(self, entry: polib.POEntry, keyword: str) -> SourceRange:
        """The quoted strings that follow `msgctxt`, `msgid` or `msgstr` in an entry."""
        start = self.source.line_starts[max(entry.linenum or 0, 1) - 1]
        field = re.compile(rf'^[ \t]*{keyword}(?:\[0\])?\s+(".*"(?:\s*\n\s*".*")*)', re.MULTILINE)
        found = field.search(self.source.text, start)
        assert found
        return SourceRange(self.source, *found.span(1))

    def _parsed(self) -> polib.POFile:
        text = _TIGHT_COMMENT.sub("# ", _OTHER_BREAKS.sub(" ", self.source.text))
        for number, line in enumerate(text.split("\n"), 1):
            if not _SOUND_LINE.fullmatch(line):
                raise self._unreadable(number)
        try:
            # With a line end, no text can be taken for a file's name.
            return polib.pofile(f"{text}\n", encoding="utf-8")
        except OSError as error:
            raise self._unreadable(int(re.findall(r"line (\d+)", str(error))[-1])) from None

    def _plural_rule(self) -> languages.PluralRule:
        header = self.entries.metadata.get("Plural-Forms", "")
        if not header or "EXPRESSION" in header:  # as gettext's templates have it
            return languages.usual_plurals(self.language)
        try:
            return languages.plural_rule(header)
        except ValueError:
            line, _ = self.source.position(max(self.source.text.find("Plural-Forms"), 0))
            hint = f"For this language it is usually `{languages.plural_header(self.language)}`."
            raise self._error(line, "This is not a rule for plurals.", hint) from None

    def _unreadable(self, number: int) -> StoryError:
        hint = (
            'Each text stands between straight quotes, and a quote inside it is written \\". '
            "Letters are written as themselves, not as codes."
        )
        return self._error(number, "A .po file cannot have this line here.", hint)

    def _error(self, number: int, message: str, hint: str) -> StoryError:
        return StoryError([Diagnostic(Code.BAD_PO_FILE, self._line(number), message, hint)])

    def _line(self, number: int) -> SourceRange:
        start = self.source.line_starts[number - 1]
        return SourceRange(self.source, start, start + len(self.source.line(number)))
