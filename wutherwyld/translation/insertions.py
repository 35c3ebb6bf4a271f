"""Reads the translation of a scene's text, and checks its insertions where the source's stand."""

import copy
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from typing import NamedTuple

from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.graphs import reachable
from wutherwyld.check.names import Names
from wutherwyld.check.plurals import check_plural
from wutherwyld.check.statements import StatementChecker
from wutherwyld.check.symbols import Builtin, Local, Routine, Symbol
from wutherwyld.diagnostics.diagnostic import Diagnostic, Mistake
from wutherwyld.syntax import nodes
from wutherwyld.text.languages import PluralRule, is_english
from wutherwyld.translation.emptiness import emptiness
from wutherwyld.translation.messages import Run, StoryMessages
from wutherwyld.translation.old_names import OldNames, parsed, with_names
from wutherwyld.translation.titles import with_titles

_COUNTED = having(Trait.TAKES_TURNS)


class Broken(Exception):
    """A translation cannot be used."""

    def __init__(self, message: str, hint: str = "") -> None:
        self.message, self.hint = message, hint


class Checked(NamedTuple):
    text: nodes.Text
    counted_as: dict[nodes.Node, nodes.Node]  # each `vary` and `stages`, and the source's
    missing: list[str]  # the source's insertions that it does not show


class InsertionChecker:
    def __init__(self, story: StoryMessages, language: str, plurals: PluralRule) -> None:
        self._tree, self._program, self._tested = story.tree, story.program, story.compared.tested
        self._old_names = OldNames(self._program)
        self._language, self._plurals = language, plurals
        self._names = Names(self._program)
        self._reached_by = cache(lambda symbol: reachable([symbol], self._named_by, set()))

    def check(self, translation: str, run: Run) -> Checked:
        """Raises Broken."""
        text, faults = self.read(self.with_new_names(translation, run), run)
        if faults:
            raise Broken(faults[0].message, self._hint(faults[0].code, faults[0].hint, run))
        if not is_english(self._language) and "an" in map(self._program.builtin_name, text.walk()):
            raise Broken("`an` gives an English article.", "Write this language's own.")
        self._check_emptiness(text, run)
        routine = self._tree.routines[run[0]]
        if routine in self._reached_from([text]) - self._reached_from(run):
            raise Broken(f"This is the text of `{routine}`, so it cannot insert that.")
        return Checked(text, self._counters(text, run), self._missing(text, run))

    def with_new_names(self, translation: str, run: Run) -> str:
        """A translation with the story's `renamed` lines followed in its insertions."""
        tried = set()
        while translation not in tried and self._old_names.may_be_in(translation):
            tried.add(translation)
            try:
                text, faults = self.read(translation, run)
            except Broken:
                break
            # A field is known only once its owner is, so this may take several rounds.
            if not (faults and (names := self._old_names.found_in(text))):
                break
            translation = with_names(translation, names)
        return translation

    def read(self, translation: str, run: Run) -> tuple[nodes.Text, list[Diagnostic]]:
        """A text, whose names get the meanings that they have where a run stands. Raises Broken."""
        try:
            text = parsed(translation)
        except Mistake as mistake:
            raise Broken(mistake.message, mistake.hint) from None
        program = self._program
        # The checker notes what a routine calls, which must not change with the language.
        routine = copy.copy(self._tree.routines[run[0]])
        routine.calls = set()
        checker = StatementChecker(self._names, routine)
        # A save is sure to hold only the locals that the source reads.
        checker.blocks = [{s.name: s for s in self._named_in(run) if isinstance(s, Local)}]
        kept, program.diagnostics = program.diagnostics, []
        checker.text(text)
        while program.plural_calls:
            check_plural(program.plural_calls.popitem()[0], self._plurals, self._names.report)
        found, program.diagnostics = program.diagnostics, kept
        return text, found

    def _check_emptiness(self, text: nodes.Text, run: Run) -> None:
        if reader := self._tested.get(run[0]):
            if emptiness([text], self._tree) != (wanted := emptiness(run, self._tree)):
                message = f"The story tests whether this text is empty, at {reader.span}."
                if wanted is None:
                    raise Broken(message, "Give it a word or a mark outside its insertions.")
                raise Broken(message, "Keep its insertions, and change only the words in them.")

    def _hint(self, code: str, hint: str, run: Run) -> str:
        """The checker's advice is for an author, who can change the code."""
        if code == "impure":
            return ""
        if code == "unknown-name":
            inserted = ", ".join(
                dict.fromkeys(f"{{{each.span.text}}}" for each in _insertions(run))
            )
            return f"Names stay as they are. The source has {inserted or 'no insertion'}."
        return hint

    def _named_in(self, tops: Iterable[nodes.Node]) -> list[Symbol]:
        """What some code reads from outside itself."""
        inside = [node for top in tops for node in top.walk()]
        meaning = self._program.meaning
        own = {meaning.get(node.name) for node in inside if isinstance(node, nodes.Each)}
        labels = {node.name for node in inside if isinstance(node, nodes.Argument)}
        read = (meaning.get(n) for n in inside if isinstance(n, nodes.Name) and n not in labels)
        return [symbol for symbol in read if symbol and symbol not in own]

    def _reached_from(self, tops: Iterable[nodes.Node]) -> set[Symbol]:
        return {found for symbol in self._named_in(tops) for found in self._reached_by(symbol)}

    def _named_by(self, symbol: Symbol) -> list[Symbol]:
        formula = symbol.final.formula if isinstance(symbol, Routine) else None
        return self._named_in([formula]) if formula else []

    def _counters(self, text: nodes.Text, run: Run) -> dict[nodes.Node, nodes.Node]:
        """A save holds each counter, so a translation must move the same ones."""
        ours, theirs = dict(self._counting([text])), dict(self._counting(run))
        if Counter(ours.values()) != Counter(theirs.values()):
            hint = "Keep each one, with the same number of texts. The texts may be alike."
            raise Broken("This does not use `vary` and `stages` as the source does.", hint)
        return dict(zip(*(sorted(c, key=lambda n: str(c[n])) for c in (ours, theirs)), strict=True))

    def _counting(self, tops: Iterable[nodes.Node]) -> Iterator[tuple[nodes.Node, Hashable]]:
        for node in (node for top in tops for node in top.walk()):
            if isinstance(node, nodes.Call) and self._program.calls(node, Trait.TAKES_TURNS):
                yield node, (self._program.builtin_name(node), len(node.arguments))
            elif isinstance(node, nodes.Name):
                if isinstance(formula := self._program.meaning.get(node), Routine):
                    reached = self._reached_by(formula)
                    if any(isinstance(s, Builtin) and s.name in _COUNTED for s in reached):
                        yield node, formula

    def _missing(self, text: nodes.Text, run: Run) -> list[str]:
        """An insertion with words of its own may go: it may be grammar that only English needs.

        So may a title, which another language may have to inflect.
        """
        named = set(self._named_in([text]))
        missing = (
            f"{{{each.span.text}}}"
            for each in _insertions(with_titles(run, self._program))
            if not any(isinstance(node, nodes.Text) for node in each.walk())
            and not {s for s in self._named_in([each]) if not isinstance(s, Builtin)} <= named
        )
        return [*dict.fromkeys(missing)]


def _insertions(run: Run) -> list[nodes.Node]:
    return [n for top in run for n in (top.children() if isinstance(top, nodes.Text) else [top])]
