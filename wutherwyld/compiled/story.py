"""The declarations of a compiled story, and each routine's body.

Everything refers to everything else by its index in the story's lists. An amended routine is
referred to by the amendment that runs in its place.
"""

from collections.abc import Mapping, Sequence
from typing import Literal, NotRequired, TypedDict

from wutherwyld.compiled.instructions import Block, Constant, Expression, Local, Place, Statement
from wutherwyld.text.sentences import Interface

# A file, and offsets into its text. A snippet that is typed during play is file -1.
SourcePlace = tuple[int, int, int]
# Plain words, the number of an insertion, or {"emphasis": spans} or {"strong": spans}.
TextSpan = str | int | dict[str, Sequence["TextSpan"]]
Type = (
    Literal["int", "bool", "text", "any"]
    | tuple[Literal["list"], "Type"]
    | tuple[Literal["table"], "Type"]
    | tuple[Literal["enum"], int]
    | tuple[Literal["kind"], int]
    | tuple[Literal["thing"], int]
)
Role = Literal[
    "def", "initial", "default", "title", "spendable", "price_note", "always", "value", "row",
    "procedure", "part", "body", "change", "anytime", "panel", "test",
]  # fmt: skip

# The key of a thing's body among its members.
BODY = ":body"
# Ends the name and the key of the variable that counts the picks of an option with `[as NAME]`.
PICKS = " (picks)"
# The names of the locals that no story writes. A save knows them by these.
HELD, LOOP_ITEMS, LOOP_PLACE = "(held)", "(loop)", "(place)"
# Starts the fingerprint of a declaration that has little more to it than its name.
SLIGHT = "?"


class File(TypedDict):
    name: str  # from the folder that holds its story, so the same on any machine
    text: str


class Package(TypedDict):
    """One story's files. The built-ins come first, and the story that was asked for last."""

    name: str
    files: list[int]
    uses: list[int]


class Named(TypedDict):
    name: str
    package: int


class Kind(Named):
    parent: int | None
    members: dict[str, int | None]  # its own routines by key; None for a stored field


class Thing(Kind):
    place: SourcePlace
    title: int | None


class Enum(Named):
    members: list[int]


class Table(Named):
    title: int | None
    holds: Type
    # The row rolled is the bonus plus, for each of the dice, a multiplier times its `total`.
    dice: list[tuple[int, int, int, int]]  # the multiplier, count, sides and keep
    bonus: int
    rows: list[tuple[int, int]]  # the runs of rows that the dice can show
    entries: list[tuple[int, int, Constant]]  # a lowest and a highest row, and a thing or a routine


class Variable(Named):
    """A `var`, or a stored field as some kind or thing declares it."""

    key: str
    type: Type
    assigned: bool  # anywhere outside tests; a field that is not is a setting, and is not saved
    initial: int
    title: NotRequired[int]
    spendable: NotRequired[int]
    price_note: NotRequired[int]
    on_change: NotRequired[int]


class Parameter(TypedDict):
    name: str
    type: Type
    default: NotRequired[int]


class Routine(TypedDict):
    """Anything that runs. Its code is the `Body` at the same index."""

    name: str  # unique in the story; saves use it
    label: str  # how a chain of calls names it
    role: Role
    package: int
    place: SourcePlace
    parameters: list[Parameter]  # with `self` first, if it has one
    result: NotRequired[Type]
    constant: NotRequired[tuple[Constant, list[Sequence[TextSpan]]]]  # a value, and its texts
    empty: NotRequired[bool]  # it holds nothing but `pass`
    # Only a routine that may wait has these. A call of any routine in a family is the same site.
    family: NotRequired[int]
    saved_as: NotRequired[tuple[Literal["procedure", "part", "change", "anytime"], str]]
    no_anytime: NotRequired[bool]  # no menu that is reached inside it has `anytime` options


class LiveLocal(TypedDict):
    """A local that a save may hold. It may also have been renamed or added since the save."""

    number: Local
    name: str
    type: Type
    code: NotRequired[str]  # of the outline's item that declares it
    probe: NotRequired[int]  # works out a pure `let`


class Site(TypedDict):
    """Where a routine can be waiting: at a menu, or for a call to come back."""

    block: Block
    item: int  # in the outline: the statement, the branch being tested or the option being paid for
    place: Place
    waits_for: Literal["menu", "play"] | int | None  # or a family; None if it never comes back
    names: list[str]  # of the block's locals, in a save
    unread: NotRequired[list[Local]]  # the `let`s that nothing reads from here on
    # The pure `let`s and the parameters that may have changed by here, or whose inputs may have.
    stale: NotRequired[list[Local]]
    line: NotRequired[str]  # its item's code, unless that is a menu
    original: NotRequired[int]  # the routine that an `original` calls
    openly: NotRequired[int]  # how many `openly`s it is inside
    routine: NotRequired[bool]  # a `[routine]` menu
    wants_text: NotRequired[bool]  # an `ask`: a menu of one option, whose item is the answer


class Probe(TypedDict):
    """Pure expressions that can be worked out apart from their routine, given some locals."""

    place: Place
    locals: list[Local]
    values: list[tuple[Place, Expression]]
    asks: NotRequired[list[str]]  # the test functions that an `expect` calls


class Tag(TypedDict):
    sort: Literal["if", "once", "pay", "for", "needs"]
    probe: int


class Option(TypedDict):
    item: int
    block: Block
    label: Place
    tags: list[Tag]
    item_types: list[Type]  # of its `[for]` items
    no_odds: NotRequired[bool]
    # With `[as NAME]`: that name, then any that it had before; and the variable that counts its
    # picks, as the key of a field of `self`, or else as a qualified name.
    names: NotRequired[list[str]]
    picks: NotRequired[str]


class BlockCode(TypedDict):
    locals: list[Local]
    statements: Sequence[Statement]


class Body(TypedDict):
    """A routine's code, with all that it refers to, so that it can be compiled and built alone."""

    blocks: list[BlockCode]  # the first takes the arguments; only a routine that waits has more
    places: list[SourcePlace]  # the first is the routine's own
    texts: list[Sequence[TextSpan]]
    outline: str  # see `compiled.outlines`
    inserting: NotRequired[list[str]]  # the outline's hashes of words that hold an insertion
    former: NotRequired[dict[str, str]]  # the outline's hashes before a `renamed`, and now
    items: list[Place]  # of the outline, each before its children, without the root
    options: NotRequired[list[Option]]
    sites: NotRequired[list[Site]]
    live: NotRequired[list[LiveLocal]]
    probes: NotRequired[list[Probe]]  # in an `always` or a `ready`, the first is its condition
    varies: NotRequired[list[tuple[int, int]]]  # each `vary` or `stages`: its item, and which


class Media(TypedDict):
    kind: Literal["picture", "sound"]
    name: str  # its story's name, then its path in that story's folder


class TitlePage(TypedDict):
    author: str
    blurb: Sequence[TextSpan]
    language: str
    ifid: str
    cover: int | None
    website: str
    undo: bool


class CompiledStory(TypedDict):
    files: list[File]
    packages: list[Package]
    kinds: list[Kind]
    things: list[Thing]
    enums: list[Enum]
    members: list[Named]  # of enums
    tables: list[Table]
    variables: list[Variable]
    cells: list[tuple[int, int | None]]  # one for each value in a game: a variable, and its thing
    routines: list[Routine]
    bodies: Sequence[Body]
    media: list[Media]
    renamed: dict[str, str]  # qualified names, old to new
    renamed_fields: list[tuple[Type, str, str]]  # a kind or a thing, an old key and the new
    fingerprints: Mapping[str, str]  # by qualified name, a hash that a renaming does not change
    edition: str  # a hash of its source, by which a save knows that nothing was edited

    story: int | None  # the thing to play
    title: str  # as it is written, which is how a save knows its story
    title_page: TitlePage
    panels: dict[str, int]
    always: list[int]
    anytime: list[int]  # each is one menu, which asks even if it has nothing on offer
    tests: list[tuple[str, int]]
    prospects: int | None  # the formula that the careful player goes by
    words: dict[str, str]  # see `compiled.words`
    interface: Interface | None
