"""A story's text as messages for a translator, in reading order."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from wutherwyld.check.builtins import Trait
from wutherwyld.check.program import Program
from wutherwyld.check.reading_order import Passage, Role, Section, sections
from wutherwyld.check.symbols import Package, Symbol
from wutherwyld.compiled.words import ENGLISH, EXPLAINED
from wutherwyld.compiler.purity import is_pure
from wutherwyld.runtime.wording import spaced
from wutherwyld.syntax import nodes
from wutherwyld.text.emphasis import EM_OFF, EM_ON, MARKS, STRONG_OFF, STRONG_ON, unmarked
from wutherwyld.translation.compared_text import ComparedText
from wutherwyld.translation.emptiness import emptiness
from wutherwyld.translation.po_files import Key, key_for
from wutherwyld.translation.shown_names import shown_names
from wutherwyld.translation.story_tree import StoryTree
from wutherwyld.translation.titles import with_titles

# The contexts of what is not a scene's text. No scene's name can be spelt this way.
INTERFACE, WORDS, NAME, PANEL = "(interface)", "(words)", "(name)", "(panel)"
# A text that is twice in a scene has a cue after the scene's name: `inn: Which way?`
CUE_MARK, _LONGEST_CUE = ": ", 60

# Strings that are joined by `+`, or else one text, or a call of `plural` or `an` outside any text.
Run = Sequence[nodes.Expression]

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
    package: Package | None = None  # whose text it is
    symbols: list[Symbol] = field(default_factory=list)  # its scene, or all that has this name
    cue: str = ""  # what it follows, or the field that it fills
    is_repeated: bool = False  # whether its scene has the same text after another cue
    # Its text with the titles that it inserts spelt out: as they are, and before any `amend`.
    spelt_out: str = ""
    first_spelt_out: str = ""

    @property
    def identity(self) -> Hashable:
        """The interface's messages are made anew from each file that has them."""
        return self.text if self.context == INTERFACE else self

    def context_in(self, story: Package | None) -> str:
        """Its `msgctxt`, without a cue, in the file of a story that may be its own or use it."""
        is_used = self.package and story and self.package is not story
        return f"{self.package.name}.{self.context}" if self.package and is_used else self.context

    def key_in(self, story: Package | None) -> Key:
        cue = CUE_MARK + self.cue if self.is_repeated else ""
        return key_for(self.context_in(story) + cue, self.text)


class StoryMessages:
    """All that a story shows but the interface. In its own language, its own text is not in it."""

    def __init__(self, program: Program, language: str) -> None:
        self.program, self.tree = program, StoryTree(program)
        self.compared = ComparedText(self.tree)
        self._found: dict[tuple[Package | None, Key, str], Message] = {}
        self.left_out: list[tuple[nodes.Node, nodes.Node]] = []  # a text, and what compares it
        packages = [package for package in reversed(program.packages) if package.home]
        if language and language.lower() == program.title_page.language.lower():
            packages.remove(program.root)
        for package in packages:
            self._add_text(package)
        self._add_names(packages)
        for word, note in EXPLAINED.items():
            if word not in self.compared.words:
                self._add(Message(WORDS, ENGLISH[word], notes=[note], word=word))
        self.messages = [*self._found.values()]
        namesakes = defaultdict(list)
        for (package_, key, _), message in self._found.items():
            namesakes[package_, key].append(message)
        for message in (each for same in namesakes.values() if same[1:] for each in same):
            message.is_repeated = True

    def seen_by(self, story: Package) -> list[Message]:
        """Those that one story's file may translate."""
        return [each for each in self.messages if not each.package or each.package in story.sees]

    def _add(self, message: Message) -> Message:
        key = message.package, key_for(message.context, message.text), message.cue
        return self._found.setdefault(key, message)

    def _add_text(self, package: Package) -> None:
        seen: set[nodes.Node] = set()
        for section in sections(self.program, package):
            for passage, cue in self._with_cues(section):
                run = self._run_of(passage.text)
                if run[0] not in seen and self._is_readable(run):
                    seen.add(run[0])
                    message = Message(section.name.name, written(run), package=package, cue=cue)
                    if "{" in message.text:
                        message.spelt_out, message.first_spelt_out = (
                            written(with_titles(run, self.program, first=first))
                            for first in (False, True)
                        )
                    message.symbols += filter(None, [self.program.meaning.get(section.name)])
                    self._add_run(message, run, passage.role)

    def _with_cues(self, section: Section) -> Iterator[tuple[Passage, str]]:
        """An option's cue is the text before its menu, which is the question if there is one."""
        last, menus = "start", dict[nodes.Node, str]()
        for passage in (each for each in section.passages if each.text in self.tree.routines):
            routine, parents = self.tree.routines[passage.text], self.tree.parents
            if passage.role == "option":
                yield passage, menus.setdefault(parents[parents[passage.text]], last)
            elif routine.formula:
                yield passage, routine.role if routine.role in ("title", "row") else routine.name
            else:
                yield passage, last
            last = _as_cue(passage.text) or last

    def _add_run(self, message: Message, run: Run, role: Role) -> None:
        compared = self.compared.texts
        inside = [node for top in run for node in top.walk() if node in compared]
        # A `plural` in a translation follows another rule, even if it is copied as it is.
        if fixed := [n for n in inside if n is run[0] or self.program.builtin_name(n) == "plural"]:
            self.left_out.append((run[0], compared[fixed[0]]))
            return
        message = self._add(message)
        kept = (node.span.text for node in inside if isinstance(node, nodes.Text))
        notes = [_ROLES.get(role), *(f"Leave {text} as it is." for text in kept)]
        if run[0] in self.compared.tested and emptiness(run, self.tree) is not None:
            notes.append("It must be empty whenever the source is.")
        message.notes = [*dict.fromkeys([*message.notes, *filter(None, notes)])]
        assert message.package
        message.places.append((self._file_name(run[0], message.package), str(run[0].span.line)))
        message.runs.append(run)

    def _run_of(self, text: nodes.Text) -> Run:
        for outer in reversed([*self.tree.ancestors(text)]):
            if self.program.calls(outer, Trait.GRAMMAR) and is_pure(outer, self.program):
                assert isinstance(outer, nodes.Call)
                return [outer]
        if isinstance(joined := self.tree.parents.get(text), nodes.Arithmetic):
            groups = groupby(joined.operands, lambda operand: isinstance(operand, nodes.Text))
            return next(run for run in ([*group] for _, group in groups) if text in run)
        return [text]

    def _is_readable(self, run: Run) -> bool:
        """Whether it has anything to translate, as `{gold}` and `#` do not."""
        return any(
            self.program.calls(node, Trait.GRAMMAR)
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
        fixed = {symbol.name.partition("#")[0] for symbol in self.compared.names}
        for symbol in shown_names(self.tree):
            name = symbol.name.partition("#")[0]
            if symbol.package in packages and name not in fixed:
                text, note = spaced(name), f"The name of this {symbol.noun}."
                message = self._add(Message(NAME, text, notes=[note], word=f"name {text}"))
                message.symbols.append(symbol)
        for name, panel in self.program.root.panels.items():
            if panel.package in packages:
                self._add(Message(PANEL, name, notes=["One word, which is typed to see a panel."]))


def _as_cue(text: nodes.Text) -> str:
    """Without its insertions, so that it stays the same when something is renamed."""
    words = unmarked("".join(piece if isinstance(piece, str) else "…" for piece in text.pieces))
    words = " ".join(key_for("", words)[1].split())
    end = words[-_LONGEST_CUE:]
    return words if end == words else f"…{end.split(' ', 1)[-1]}"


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
