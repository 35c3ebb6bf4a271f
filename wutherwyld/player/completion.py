"""Tab goes through the ways to finish a line. When there is only one, it shows as you type."""

from collections.abc import Callable, Iterator, Sequence

from prompt_toolkit.auto_suggest import AutoSuggest, Suggestion
from prompt_toolkit.buffer import Buffer
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document


class Finisher(Completer, AutoSuggest):
    def __init__(self, finishes: Callable[[str], Sequence[str]]) -> None:
        self._finishes = finishes

    def get_completions(self, document: Document, _: CompleteEvent) -> Iterator[Completion]:
        typed = document.text_before_cursor
        return (Completion(finish, -len(typed)) for finish in self._finishes(typed))

    def get_suggestion(self, _: Buffer, document: Document) -> Suggestion | None:
        typed = document.text
        finishes = self._finishes(typed) if len(typed) > 1 else []
        if len(finishes) == 1 and finishes[0].lower().startswith(typed.lower()):
            return Suggestion(finishes[0][len(typed) :])
        return None
