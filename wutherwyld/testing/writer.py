"""Writes a game down as a `test` block, for `record` and for faults found in random play."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from textwrap import indent

from wutherwyld.diagnostics.diagnostic import StoryError
from wutherwyld.diagnostics.printable import printable
from wutherwyld.runtime.answers import wants_text
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.events import Option, find_option, folded, items_of, written_as
from wutherwyld.runtime.game import Story, story_to_play
from wutherwyld.runtime.inside import formula_for, linked_of, script_for
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.scripted import ScriptedMachine
from wutherwyld.runtime.symbols import Symbol, Value
from wutherwyld.runtime.wording import as_code
from wutherwyld.testing.runner import Failure, run_test
from wutherwyld.text.sentences import tr

INDENT = "    "
_REPLACED = "\ufffd"


class Writer:
    """Collects a test's lines in the order of play.

    The lines use only characters that are safe on a terminal and that `encoding` has, so the
    test means the same after it is printed and pasted.
    """

    def __init__(self, story: Story, encoding: str = "utf-8") -> None:
        self._story, self._encoding = story, encoding
        self._lines: list[str] = []

    def block(self, title: str) -> str:
        """The whole test, ending with a line break."""
        title = as_code(self._safe(title).replace(_REPLACED, "?"))
        return f"test {title}:\n{indent(self._body, INDENT)}\n"

    @property
    def length(self) -> int:
        """How many lines it has so far, without its title."""
        return len(self._lines)

    @property
    def _body(self) -> str:
        return "\n".join(self._lines)

    # Playing

    def add(self, *lines: str) -> None:
        """Lines of Wyld, such as an assignment."""
        self._lines += map(printable, lines)

    def seed(self, state: int) -> None:
        """Set the dice to an unsigned state. A story's integers are signed."""
        self.add(f"seed {state if state < 2**63 else state - 2**64}")

    def dice(self, faces: Iterable[int]) -> None:
        if written := ", ".join(map(str, faces)):
            self.add(f"dice {written}")

    def play(self, name: str = "") -> None:
        """Play the thing with this name, or else the story."""
        self.add(f"play {name or self.story}")

    @property
    def story(self) -> str:
        """An expression for the story, whose own name may be private to a used story."""
        linked = linked_of(self._story)
        story = story_to_play(linked)
        if self._can_name(story, story, Machine(linked)):
            return story.name
        return f"every(story)[{linked.every(linked.built_in_kind('story')).index(story) + 1}]"

    def choose(self, machine: Machine, index: int, *, brief: bool = False) -> None:
        """Pick one of a game's options.

        With `brief` the label is cut before its first value, which an edit may change.
        """
        if wants_text(machine):
            self.answer("")
        else:
            self.add(self._choose_line(machine.options, index, brief))

    def answer(self, text: str) -> None:
        """Answer an `ask`. "" takes the default. Raises ChoiceError if it cannot be written."""
        paragraphs = text.split("\n")
        if any(self._safe(each) != each for each in paragraphs):
            raise ChoiceError(
                tr(
                    "This game cannot be recorded here: an answer has a character that "
                    "cannot be shown. Try `record FILE`."
                )
            )
        self.add(f"answer {', '.join(map(as_code, paragraphs))}")

    def choose_if_offered(self, machine: Machine, index: int) -> None:
        """Like a brief `choose`, but the test goes on if an edit has hidden the option."""
        if wants_text(machine):
            self.answer("")
            return
        options = machine.options
        words, label = self._words(options, index, brief=True), options[index].label
        # `offered` is true of any label that contains the words.
        if words and sum(folded(words) in folded(other.label) for other in options) == 1:
            condition = f"offered({as_code(words)})"
        elif words and self._is_safe(label):
            condition = f"{as_code(label)} in offers()"
        else:
            condition = f"len(offers()) >= {len(options)}"
        self.add(f"if {condition}:", INDENT + self._choose_line(options, index, brief=True))

    def _choose_line(self, options: Sequence[Option], index: int, brief: bool) -> str:
        if words := self._words(options, index, brief):
            return f"choose {as_code(words)}"
        comment = self._safe(options[index].label).replace(_REPLACED, "?")
        return f"choose {index + 1}  # {comment}".removesuffix("  # ")

    def _words(self, options: Sequence[Option], index: int, brief: bool) -> str:
        """Words that pick this option, or "". Unlike a number, they outlive a reordering."""
        for words in self._wordings(options[index], brief):
            with suppress(ChoiceError):
                if words and self._is_safe(words) and find_option(options, words) == index:
                    return words
        return ""

    def _wordings(self, option: Option, brief: bool) -> Iterator[str]:
        first, insertion, _ = written_as(option).label.partition("{")
        if brief and insertion and not items_of(option):
            if len(opening := first.rstrip(" :;,(")) > 2:
                yield opening
        yield option.label
        yield self._longest_safe_part(option.label)

    # Checking

    def expect_state(self, machine: Machine) -> None:
        """Expect where a game stands, and the titled numbers, which are those a player sees."""
        ending = machine.ending
        if ending and self._can_name(ending, ending, machine):
            self.add(f"expect ended({ending})")
        elif machine.options and not wants_text(machine):
            words = self._longest_safe_part(machine.options[0].label)
            self.add(f"expect offered({as_code(words)})")
        elif machine.events:
            self.add(f"expect said({as_code(self._longest_safe_part(machine.events[-1].text))})")
        for cell in machine.story.cells:
            variable, value = cell.variable, machine.values[cell.slot]
            if variable.title and not cell.thing and type(value) is int:
                if self._can_name(variable, value, machine):
                    self.add(f"expect {variable} == {value}")

    def _can_name(self, symbol: Symbol, value: Value, machine: Machine) -> bool:
        """Whether its name has this value in a test. It may be private, or hidden by another."""
        with suppress(StoryError):
            found = machine.look(formula_for(self._story, symbol.name))
            return self._is_safe(symbol.name) and type(found) is type(value) and found == value
        return False

    def failure(self) -> Failure | None:
        """Run the test as `wutherwyld test` would. Raises StoryError if it is not valid Wyld."""
        return run_test(linked_of(self._story), script_for(self._story, self._body))

    def why_not_reaching(self, machine: Machine) -> str:
        """Run the test. "" if it passes and stops where this game is, and otherwise a reason."""
        replayed = ScriptedMachine.of(Machine(linked_of(self._story)))
        try:
            test = script_for(self._story, self._body)
            replayed.run_script(test)
            replayed.conclude(test)
        except StoryError as error:
            return f"a test of it would fail. {error.diagnostics[0].message}"
        if (replayed.values, replayed.options) != (machine.values, machine.options):
            return "a test of it would end up somewhere else."
        return ""

    # Characters

    def _safe(self, text: str) -> str:
        """Text with U+FFFD for each character that cannot be printed."""
        return "".join(
            c if c.encode(self._encoding, "ignore") and c != "\n" else _REPLACED
            for c in printable(text)
        )

    def _is_safe(self, text: str) -> bool:
        return _REPLACED not in self._safe(text)

    def _longest_safe_part(self, text: str) -> str:
        return max(map(str.strip, self._safe(text).split(_REPLACED)), key=len)
