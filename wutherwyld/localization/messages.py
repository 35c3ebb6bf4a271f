"""A story's text as messages for a translator, in reading order."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from wutherwyld.check.program import Program
from wutherwyld.check.reading_order import Role, sections
from wutherwyld.check.symbols import Package
from wutherwyld.compiled.words import ENGLISH, EXPLAINED
from wutherwyld.compiler.purity import is_pure
from wutherwyld.emphasis import EM_OFF, EM_ON, MARKS, STRONG_OFF, STRONG_ON
from wutherwyld.localization.compared_text import ComparedText
from wutherwyld.localization.po_files import Key, key_for
from wutherwyld.localization.shown_names import shown_names
from wutherwyld.localization.story_tree import StoryTree
from wutherwyld.syntax import nodes

# The contexts of what is not a scene's text. No scene's name can be spelt this way.
INTERFACE, WORDS, NAME, PANEL = "(interface)", "(words)", "(name)", "(panel)"

# Strings that are joined by `+`, or else one text, or a call of `plural` or `an` outside any text.
Run = Sequence[nodes.Expression]

_GRAMMAR = ("plural", "an")
_STARS = {EM_ON: "*", EM_OFF: "*", STRONG_ON: "**", STRONG_OFF: "**"}
_READABLE = re.compile(r"[^\W\d_]|[.,:;!?()…—\"“”«»]")
_ROLES: dict[Role, str] = {
    "more": "Added to the paragraph before it.",
    "note": "A note about the rules.",
    "line": "A line whose spacing is kept.",
    "title": "A title.",
    "question": "A question.",
    "option": "An option.",
}


@dataclass(eq=False)
class Message:
    context: str
    text: str
    plural: str = ""  # only the interface has these
    notes: list[str] = field(default_factory=list)
    places: list[tuple[str, str]] = field(default_factory=list)  # each a file and a line
    runs: list[Run] = field(default_factory=list)  # where a scene's text stands in the story
    word: str = ""  # its key in the compiled story's `words`

    @property
    def key(self) -> Key:
        return key_for(self.context, self.text)


class StoryMessages:
    """All that a story shows but the interface. In its own language, its own text is not in it."""

    def __init__(self, program: Program, language: str) -> None:
        self.program, self.tree = program, StoryTree(program)
        self._compared = ComparedText(self.tree)
        self.messages: dict[Key, Message] = {}
        self.left_out: list[tuple[nodes.Node, nodes.Node]] = []  # a text, and what compares it
        packages = [package for package in reversed(program.packages) if package.home]
        if language.lower() == program.title_page.language.lower():
            packages.remove(program.root)
        for package in packages:
            self._add_text(package)
        self._add_names(packages)
        for word, note in EXPLAINED.items():
            if word not in self._compared.words:
                self._add(Message(WORDS, ENGLISH[word], notes=[note], word=word))

    def _add(self, message: Message) -> Message:
        return self.messages.setdefault(message.key, message)

    def _add_text(self, package: Package) -> None:
        seen: set[nodes.Node] = set()
        prefix = "" if package is self.program.root else f"{package.name}."
        for section in sections(self.program, package):
            for passage in section.passages:
                run = self._run_of(passage.text)
                if run[0] not in seen and run[0] in self.tree.routines and self._is_readable(run):
                    seen.add(run[0])
                    self._add_run(prefix + section.name.name, run, passage.role, package)

    def _add_run(self, context: str, run: Run, role: Role, package: Package) -> None:
        compared = self._compared.texts
        if run[0] in compared:
            self.left_out.append((run[0], compared[run[0]]))
            return
        message = self._add(Message(context, written(run)))
        kept = (n for top in run for n in top.walk() if isinstance(n, nodes.Text) and n in compared)
        notes = [_ROLES.get(role), *(f"Leave {text.span.text} as it is." for text in kept)]
        message.notes = [*dict.fromkeys([*message.notes, *filter(None, notes)])]
        message.places.append((self._file_name(run[0], package), str(run[0].span.line)))
        message.runs.append(run)

    def _run_of(self, text: nodes.Text) -> Run:
        for outer in reversed([*self.tree.ancestors(text)]):
            if self.tree.builtin(outer) in _GRAMMAR and is_pure(outer, self.program):
                assert isinstance(outer, nodes.Call)
                return [outer]
        if isinstance(joined := self.tree.parents.get(text), nodes.Arithmetic):
            groups = groupby(joined.operands, lambda operand: isinstance(operand, nodes.Text))
            return next(run for run in ([*group] for _, group in groups) if text in run)
        return [text]

    def _is_readable(self, run: Run) -> bool:
        """Whether it has anything to translate, as `{gold}` and `#` do not."""
        return any(
            self.tree.builtin(node) in _GRAMMAR
            or any(isinstance(piece, str) and _READABLE.search(piece) for piece in _pieces(node))
            for top in run
            for node in top.walk()
        )

    def _file_name(self, node: nodes.Node, package: Package) -> str:
        assert package.home
        path, home = package.paths[node.span.source], package.home.path
        is_own_folder = package is self.program.root and path != home
        return path.relative_to(home if is_own_folder else home.parent).as_posix()

    def _add_names(self, packages: list[Package]) -> None:
        fixed = {symbol.name.partition("#")[0] for symbol in self._compared.names}
        for symbol in shown_names(self.tree):
            name = symbol.name.partition("#")[0]
            if symbol.package in packages and name not in fixed:
                text, note = name.replace("_", " ").strip(), f"The name of this {symbol.noun}."
                self._add(Message(NAME, text, notes=[note], word=f"name {text}"))
        for name, panel in self.program.root.panels.items():
            if panel.package in packages:
                self._add(Message(PANEL, name, notes=["One word, which is typed to see a panel."]))


def written(run: Run) -> str:
    """A run as a paragraph would be written in a story, on one line."""
    pieces = [p for top in run for p in (top.pieces if isinstance(top, nodes.Text) else [top])]
    plain = "".join(piece for piece in pieces if isinstance(piece, str))
    # A lone star cannot be taken for emphasis.
    has_stars = sum(map(plain.count, f"*{MARKS}")) > 1
    return "".join(_written(pieces, r"[\\{*]" if has_stars else r"[\\{]"))


def _written(pieces: list[str | nodes.Expression], special: str) -> Iterator[str]:
    for piece in pieces:
        if isinstance(piece, str):
            yield re.sub(special, r"\\\g<0>", piece).translate(str.maketrans(_STARS))
        else:
            yield "{" + re.sub(r"\s*\n\s*", " ", piece.span.text) + "}"


def _pieces(node: nodes.Node) -> Sequence[str | nodes.Expression]:
    return node.pieces if isinstance(node, nodes.Text) else ()
