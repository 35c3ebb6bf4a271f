"""A story as the simulator sees it: its things, options and numbers, each numbered and named."""

from contextlib import suppress
from pathlib import Path

from wutherwyld.check.symbols import Symbol, Thing
from wutherwyld.diagnostics.source import Span
from wutherwyld.emphasis import unmarked
from wutherwyld.runtime.code import Cell, Code, Lookup
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.events import Option, node_of
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.wording import name_of, spaced
from wutherwyld.simulation.tally import OptionId
from wutherwyld.syntax import nodes


class StoryIndex:
    def __init__(self, code: Code) -> None:
        self.code, self.things = code, code.program.things
        self.thing_number = {thing: number for number, thing in enumerate(self.things)}
        self.options: list[tuple[nodes.Option, nodes.Menu, str]] = [
            (option, menu, routine.label)
            for routine in code.program.routines
            for statement in routine.body
            for menu in statement.walk()
            if isinstance(menu, nodes.Menu)
            for option in menu.options
        ]
        self._option_number = {entry[0]: number for number, entry in enumerate(self.options)}
        # A titled list counts as a number too: its length.
        self.numbers = [
            cell
            for cell in code.cells
            if cell.variable.title and type(code.start[cell.slot]) in (int, tuple)
        ]
        self._at_start = Machine(code)
        self._item_names = Lookup[Symbol, str](self.title)

    def option_id(self, option: Option) -> OptionId:
        """Numbers, lists and texts are not told apart, or there would be no end of options."""
        names = [self._item_names[i] if isinstance(i, Symbol) else "" for i in option._items]
        return self._option_number[node_of(option)], tuple(names)

    def measure(self, machine: Machine) -> list[int]:
        values = [machine.values[cell.slot] for cell in self.numbers]
        return [len(value) if type(value) is tuple else value for value in values]

    def title(self, symbol: Symbol) -> str:
        """As it reads at the start, unless it changes with the game."""
        if isinstance(symbol, Thing) and symbol.title:
            text = symbol.title.final.formula
            if isinstance(text, nodes.Text) and all(isinstance(p, str) for p in text.pieces):
                return unmarked(self._at_start.words(symbol)) or spaced(symbol.name)
        return spaced(symbol.name)

    def number_title(self, cell: Cell) -> str:
        assert cell.variable.title is not None
        with suppress(PlayError):
            title = self._at_start.peek(
                cell.variable.title, lambda: name_of(self._at_start, 0, cell)
            )
            if title:
                return unmarked(title)
        return spaced(str(cell))

    def label(self, option: OptionId) -> str:
        """The label as it is written, with its items for their names and dots for other values."""
        number, items = option
        node = self.options[number][0]
        names = [tag.name.name for tag in node.tags if isinstance(tag, nodes.Each)]
        unused = {name: item for name, item in zip(names, items, strict=True) if item}
        words = []
        for piece in node.label.pieces:
            if isinstance(piece, str):
                words.append(piece)
            else:
                mentioned = (n.name for n in piece.walk() if isinstance(n, nodes.Name))
                words.append(next((unused.pop(n) for n in mentioned if n in unused), "..."))
        label = unmarked("".join(words))
        return f"{label} ({', '.join(unused.values())})" if unused else label

    def place(self, span: Span) -> str:
        """A file and line that read the same from any folder, on any machine."""
        path = Path(span.source.path).absolute()
        for package in self.code.program.packages:
            if package.home and any(file.source is span.source for file in package.files):
                with suppress(ValueError):
                    path = path.relative_to(package.home.path.parent)
        return f"{path.as_posix()}:{span.line}"
