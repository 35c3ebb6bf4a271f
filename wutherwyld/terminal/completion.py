"""Tab goes through the ways to complete a line. When there is only one, it shows as you type."""

from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.auto_suggest import AutoSuggest, Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

_LONGEST = 200  # a longer line is a note, and each key of a pasted one would ask again


class LineCompleter(Completer, AutoSuggest):
    def __init__(self, completions: Callable[[str], Sequence[str]]) -> None:
        self._completions = completions

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        return (Completion(line, -len(typed)) for line in self._completions(typed))

    def get_suggestion(self, _: Buffer, document: Document) -> Suggestion | None:
        typed = document.text
        completions = self._completions(typed) if 1 < len(typed) <= _LONGEST else []
        if len(completions) == 1 and completions[0].lower().startswith(typed.lower()):
            return Suggestion(completions[0][len(typed) :])
        return None
