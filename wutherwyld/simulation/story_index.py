"""Names for a story's things, options and numbers, as a simulation's report gives them."""

from functools import lru_cache
from typing import Any

from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime.bodies import WrittenOption, pieces_of
from wutherwyld.runtime.events import Option, items_of, written_as
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Cell, EnumMember, Lookup, Symbol, Thing
from wutherwyld.runtime.wording import spaced
from wutherwyld.search.instructions import instructions_in, walk
from wutherwyld.search.numbers import cell_title, titled_cells
from wutherwyld.simulation.tally import OptionId
from wutherwyld.text.emphasis import unmarked

_MOST_IDS_KEPT = 10_000
_SYMBOLS = frozenset({Thing, EnumMember})


class StoryIndex:
    def __init__(self, story: LinkedStory) -> None:
        self.story = story
        # A titled list counts as a number too: its length.
        self.numbers = titled_cells(story)
        self._slots = [cell.slot for cell in self.numbers]
        self._at_start = Machine(story)
        self._item_names = Lookup[Symbol, str](self.title)
        self._id_of = lru_cache(_MOST_IDS_KEPT)(self._new_id)
        self._option_numbers = Lookup[WrittenOption, int](lambda o: o.body.options.index(o))

    def option_id(self, option: Option) -> OptionId:
        """Items that are numbers, lists or texts are not told apart, as they have no limit."""
        if (items := items_of(option)) and not _SYMBOLS.issuperset(map(type, items)):
            items = tuple([item if isinstance(item, Symbol) else None for item in items])
        return self._id_of(written_as(option), items)

    def _new_id(self, written: WrittenOption, items: tuple[Symbol | None, ...]) -> OptionId:
        names = [self._item_names[item] if item else "" for item in items]
        return OptionId(written.body.routine.number, self._option_numbers[written], tuple(names))

    def written(self, option: OptionId) -> WrittenOption:
        return self.story.bodies[self.story.routines[option.routine]].options[option.number]

    def measure(self, machine: Machine) -> list[int]:
        values = map(machine.values.__getitem__, self._slots)
        return [len(value) if type(value) is tuple else value for value in values]

    def title(self, symbol: Symbol) -> str:
        """Its title, if that is the same in every game, and otherwise its name."""
        formula = symbol.title if isinstance(symbol, Thing) else None
        title = formula and self.story.constants[formula]
        return (unmarked(title) if isinstance(title, str) else "") or spaced(symbol.name)

    def number_title(self, cell: Cell) -> str:
        return cell_title(self._at_start, cell)

    def label(self, option: OptionId) -> str:
        """The label as it is written, with its `[for]` items named and dots for other values."""
        written = self.written(option)
        pieces, insertions, items = _label_parts(written, option.number)
        unused = {local: name for local, name in zip(items, option.items, strict=True) if name}
        words = []
        for piece in pieces:
            if isinstance(piece, str):
                words.append(piece)
            else:
                read = (each[1] for each in walk(insertions[piece]) if each[0] == "local")
                words.append(next((unused.pop(local) for local in read if local in unused), "..."))
        label = unmarked("".join(words))
        return f"{label} ({', '.join(unused.values())})" if unused else label

    def place(self, span: SourceRange) -> str:
        """A file and line that read the same from any folder, on any machine."""
        file = self.story.compiled["files"][self.story.sources.index(span.source)]
        return f"{file['name']}:{span.line}"


def _label_parts(written: WrittenOption, number: int) -> tuple[list[str | int], Any, list[int]]:
    """A label's pieces, the expressions that it inserts, and the locals of its `[for]` items."""
    texts = written.body.compiled["texts"]
    for instruction in instructions_in(written.body):
        match instruction:
            case ("offer_fixed", option, text) if option == number:
                return pieces_of(texts[text]), [], []
            case ("offer", _, option, label, items, _) if option == number:
                break
    match label:
        case ("text" | "prose", _, text, insertions) | ("numbers", text, insertions):
            return pieces_of(texts[text]), insertions, items
        case ("constant", {"text": text}):
            return pieces_of(texts[text]), [], items
    return [0], [label], items
