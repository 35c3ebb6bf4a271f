"""A checked story with all that it uses: the tree, and what the checker learnt about it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeVar

from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.symbols import (
    Builtin,
    Kind,
    Member,
    OptionName,
    Package,
    Routine,
    Shape,
    Symbol,
    Table,
    Thing,
    Variable,
)
from wutherwyld.check.types import Type
from wutherwyld.diagnostics.diagnostic import Diagnostic, StoryError
from wutherwyld.diagnostics.source import Source, SourceRange
from wutherwyld.syntax import nodes
from wutherwyld.text.languages import PluralRule

_Worded = TypeVar("_Worded", bound=nodes.Node)


class Media(NamedTuple):
    """A picture or a sound."""

    path: Path  # absolute, with links followed
    name: str  # its path inside its story's folder, with forward slashes
    package: Package
    span: SourceRange  # of its path, where it is written
    # What `project.media.locate_media` was asked.
    sort: str
    written: str
    beside: Path


class TitlePage(NamedTuple):
    author: str = ""
    blurb: str = ""  # with any marks of emphasis
    language: str = ""
    ifid: str = ""
    cover: Media | None = None
    website: str = ""
    undo: bool = True


class Rename(NamedTuple):
    """A name that a save may hold, and what it now stands for."""

    package: Package
    old: str
    new: Symbol
    owner: Shape | Member | None  # of a field, a part or an option

    @property
    def is_of_the_story(self) -> bool:
        """Whether the name is one that is declared at the left margin."""
        return self.owner is None and not isinstance(self.new, OptionName)


@dataclass(eq=False)
class Translation:
    """The sound entries of a language's .po files; see `localization`."""

    paths: dict[Source, Path]
    plural_table: Sequence[int]
    # The checked text that stands in for each of the story's, and for each `vary` and `stages` in
    # those, the one in the story whose counter it moves.
    texts: dict[nodes.Node, nodes.Text] = field(default_factory=dict)
    counted_as: dict[nodes.Node, nodes.Node] = field(default_factory=dict)
    # As a compiled story holds them.
    words: dict[str, str] = field(default_factory=dict)
    sentences: dict[str, str] = field(default_factory=dict)
    plurals: dict[str, list[str]] = field(default_factory=dict)
    panels: dict[str, str] = field(default_factory=dict)


@dataclass(eq=False)
class Program:
    # The built-ins first, then used stories depth-first; the story that was asked for is last.
    packages: list[Package] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    # A file or a used story could not be read, so no name can be called unknown.
    incomplete: bool = False

    # Each in order of declaration.
    things: list[Thing] = field(default_factory=list)
    tables: list[Table] = field(default_factory=list)
    variables: list[Variable] = field(default_factory=list)  # fields too
    routines: list[Routine] = field(default_factory=list)  # of every role
    anytime: list[Routine] = field(default_factory=list)
    renames: list[Rename] = field(default_factory=list)
    title_page: TitlePage = field(default_factory=TitlePage)
    translation: Translation | None = None

    # Every name, where it is declared and where it is used. `owner.field` is under `field`.
    meaning: dict[nodes.Name, Symbol] = field(default_factory=dict)
    types: dict[nodes.Expression, Type] = field(default_factory=dict)
    # For each call of a routine, what fills each parameter: an argument or a default.
    arguments: dict[nodes.Expression, list[nodes.Expression | Routine]] = field(
        default_factory=dict
    )
    # Each `+=` that adds a whole list, and each match that always takes some branch.
    joins: set[nodes.Assign] = field(default_factory=set)
    exhaustive: set[nodes.Match] = field(default_factory=set)
    # The exact routine that each `original` runs, and the file of each `picture` and `sound`.
    originals: dict[nodes.Expression, Routine] = field(default_factory=dict)
    media: dict[nodes.Call, Media] = field(default_factory=dict)
    # Each call of `plural` waits with its story until languages are known, and then has a rule.
    plural_calls: dict[nodes.Call, Package] = field(default_factory=dict)
    plural_rules: dict[nodes.Call, PluralRule] = field(default_factory=dict)

    # The members that some kind or thing replaces, and each place where a def uses a def.
    replaced: set[Member] = field(default_factory=set)
    formula_uses: dict[Routine, list[nodes.Expression]] = field(default_factory=dict)

    # The names in a block's `var`, `def` and `on` lines that replace a member, perhaps unawares.
    redeclared: set[SourceRange] = field(default_factory=set)

    @property
    def root(self) -> Package:
        return self.packages[-1]

    @property
    def errors(self) -> list[Diagnostic]:
        return [found for found in self.diagnostics if found.severity == "error"]

    def require_sound(self) -> "Program":
        """Raises StoryError if it has any error."""
        if self.errors:
            raise StoryError(self.errors)
        return self

    @property
    def tests(self) -> list[Routine]:
        return [r for r in self.routines if r.role == "test" and r.package is self.root]

    def forget(self, removed: Iterable[nodes.Node]) -> None:
        """Take some nodes out of every table that has them as keys."""
        tables = [table for table in vars(self).values() if isinstance(table, dict | set)]
        gone = set(removed)
        for table in tables:
            if isinstance(table, set):
                table -= gone
            else:
                for node in table.keys() & gone:
                    del table[node]

    def translated(self, node: _Worded) -> _Worded | nodes.Text:
        return self.translation.texts.get(node, node) if self.translation else node

    def builtin_kind(self, name: str) -> Kind:
        kind = self.packages[0].own[name]
        assert isinstance(kind, Kind)
        return kind

    def referent(self, expression: nodes.Expression) -> Symbol | None:
        """What a name or a dot stands for, or what a call calls."""
        if isinstance(expression, nodes.Name):
            return self.meaning.get(expression)
        if isinstance(expression, nodes.Call):
            expression = expression.callee
        if isinstance(expression, nodes.Dot):
            expression = expression.field
        return self.meaning.get(expression) if isinstance(expression, nodes.Name) else None

    def callee(self, expression: nodes.Expression) -> Symbol | None:
        """As `referent`, but for an `original` it is the routine that runs."""
        return self.originals.get(expression) or self.referent(expression)

    def named_in(self, *tops: nodes.Node) -> list[Symbol]:
        """What each name in some code stands for."""
        names = (node for top in tops for node in top.walk() if isinstance(node, nodes.Name))
        return [self.meaning[name] for name in names if name in self.meaning]

    def builtin_name(self, node: nodes.Node) -> str | None:
        """The name of the built-in that a node calls, if it is a call of one."""
        callee = self.referent(node) if isinstance(node, nodes.Call) else None
        return callee.name if isinstance(callee, Builtin) else None

    def calls(self, node: nodes.Node, *traits: Trait) -> bool:
        """Whether a node is a call of a built-in that has any of these traits."""
        return self.builtin_name(node) in having(*traits)

    def anytime_after(self, node: nodes.Node) -> list[Routine]:
        """The `anytime` blocks whose options may follow those of a statement."""
        return self.anytime if isinstance(node, nodes.Menu) and not node.routine else []

    def picks_of(self, option: nodes.Option) -> OptionName | None:
        """The count of an option that has a name."""
        count = self.meaning.get(name) if (name := option.name) else None
        return count if isinstance(count, OptionName) else None

    def titled_by(self, node: nodes.Node) -> list[Variable]:
        """For a call of `title`, each declaration of the variable that may give the title."""
        if not isinstance(node, nodes.Call) or self.builtin_name(node) != "title":
            return []
        variable = self.referent(node.arguments[0].value)
        assert isinstance(variable, Variable)
        if variable.owner is None:
            return [variable]
        return [each for each in self.variables if each.origin is variable.origin]

    def without_openly(self, expression: nodes.Expression) -> nodes.Expression:
        """What gives an expression its value, which `openly` only passes on."""
        while isinstance(expression, nodes.Call) and self.builtin_name(expression) == "openly":
            if not expression.arguments:
                break
            expression = expression.arguments[0].value
        return expression

    def certain_routine(self, expression: nodes.Expression) -> Routine | None:
        """The routine that a name or a dot runs, unless that depends on which thing it is."""
        routine = self.referent(expression)
        if not isinstance(routine, Routine):
            return None
        if isinstance(expression, nodes.Dot) and routine.origin in self.replaced:
            if not isinstance(self.types.get(expression.owner), Thing):
                return None
        return routine.final
