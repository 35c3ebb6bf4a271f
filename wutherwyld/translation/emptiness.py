"""Describes when a text is empty, so that a translation can be held to the same."""

from collections.abc import Hashable, Iterable, Sequence

from wutherwyld.check.builtins import Trait, having
from wutherwyld.check.symbols import Enum
from wutherwyld.check.types import BOOL, INT, TEXT
from wutherwyld.syntax import nodes
from wutherwyld.text.emphasis import unmarked
from wutherwyld.translation.story_tree import StoryTree

# All that must be empty for a text to be so, or None if it never is.
Emptiness = frozenset[Hashable] | None


def emptiness(pieces: Iterable[str | nodes.Node], tree: StoryTree) -> Emptiness:
    """Two texts that give the same are empty at the same times, unless `goes_by_plural`."""
    found: set[Hashable] = set()
    for piece in pieces:
        if (more := _of(piece, tree)) is None:
            return None
        found |= more
    return frozenset(found)


def goes_by_plural(node: nodes.Node, tree: StoryTree) -> bool:
    """Whether a language's rule for plurals may decide if a text is empty."""
    return emptiness([node], tree) is not None and any(
        tree.program.builtin_name(each) == "plural" and emptiness([each], tree) is not None
        for each in node.walk()
    )


def _of(piece: str | nodes.Node, tree: StoryTree) -> Emptiness:
    if isinstance(piece, str):
        # `==` sees the marks of emphasis, and `len` does not.
        return None if unmarked(piece) else frozenset(["emphasis"])
    assert isinstance(piece, nodes.Expression)
    type_, name = tree.program.types[piece], tree.program.builtin_name(piece)
    if type_ in (INT, BOOL) or isinstance(type_, Enum):
        return None
    match piece:
        case nodes.Text():
            return emptiness(piece.pieces, tree)
        case nodes.Arithmetic() if type_ is TEXT:
            return emptiness(piece.operands, tree)
        case nodes.Conditional():
            return _one_of(_code(piece.test), [piece.then, piece.otherwise], tree)
        case nodes.Call(arguments=[first, *forms]) if name == "plural":
            return _one_of(_code(first), [form.value for form in forms], tree)
        case nodes.Call() if name in having(Trait.TAKES_TURNS):
            return _one_of(name, [argument.value for argument in piece.arguments], tree)
        case nodes.Call(arguments=[only]) if name in having(Trait.PRINTS):
            return _of(only.value, tree)
    return frozenset([_code(piece)])


def _one_of(chooser: Hashable, texts: Sequence[nodes.Node], tree: StoryTree) -> Emptiness:
    each = tuple(_of(text, tree) for text in texts)
    return None if set(each) == {None} else frozenset([(chooser, each)])


def _code(node: nodes.Node) -> str:
    return " ".join(node.span.text.split())
