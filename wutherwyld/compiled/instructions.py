"""The closed set of instructions that an engine must be able to run.

The compiler has already decided blocks, live locals, step counts and dispatch, so turning
these into Python or JavaScript is a direct translation. A new form in the language should be
lowered to them, with a new `Operation` if it needs one.

A number in an instruction is an index: into the story's lists for things, cells and routines,
and into the routine's own `Body` for the rest.
"""

from collections.abc import Sequence
from typing import Literal

# What stands for the sides of a Fudge die, whose faces are -1, 0 and 1.
FUDGE = 0

Place = int  # in `Body.places`: what a fault in the instruction is blamed on
Local = int
Block = int

# A value that is known before play. A dict has one key, which says what its number indexes:
# thing, member, table, text, cell, routine, option, vary or probe.
Constant = int | bool | str | None | Sequence["Constant"] | dict[str, int]

# What an engine provides in its `operation_table`, beside the operation of each row of
# `check.builtins`. These are the ones that the compiler writes for itself.
Operation = Literal[
    # Numbers
    "abs", "divide", "remainder", "fold", "least", "greatest",
    # Lists
    "size", "item_at", "new_list", "span", "concatenate", "append", "remove", "replace",
    "reordered",
    # Counting the steps that a value costs
    "charge_items", "charge_deeply", "charge_text",
    # Tables and chance
    "row", "total", "note_read", "show_dice", "hide_dice",
    # Text
    "digits", "show", "length", "join_texts", "show_media",
    # Menus
    "affords", "price", "is_unpicked", "mark_picked",
    # Changing the state
    "store", "assign_now",
]  # fmt: skip
# Those that only a `test` uses.
TestOperation = Literal[
    "test_call", "test_play", "test_end", "test_leave", "test_assign",
    "test_seed", "test_dice", "test_choose", "test_answer", "test_expect",
    "said", "offered", "offers", "ended", "returned",
]  # fmt: skip
# Those that take over from the running block, and come back to another.
Transfer = Literal["call", "call_part", "assign", "play", "end", "leave", "goto"]

# What `note_read` tells the odds that a story is reading from a pool; see `compiler.pool_reads`.
PoolRead = Literal["sum", "max", "min", "cut", "faces", "order"]
# How two values are compared. Things, tables and enum members are symbols.
Compared = Literal["plain", "symbol", "list"]
Comparison = Literal["==", "!=", "<", "<=", ">", ">=", "in", "not in"]
Clause = tuple[Literal["for"], Local, "Expression"] | tuple[Literal["if"], "Expression"]

Expression = (
    tuple[Literal["constant"], Constant]
    | tuple[Literal["local"], Local]
    | tuple[Literal["depth"]]  # of the call that is running
    | tuple[Literal["result"]]  # of the call that has just come back
    | tuple[Literal["tuple"], Sequence["Expression"]]
    | tuple[Literal["item"], "Expression", "Expression"]  # from 0, and known to be there
    # The cell of a thing's field, by the field's key; and what a cell holds.
    | tuple[Literal["field"], Place, str, "Expression"]
    | tuple[Literal["value"], "Expression"]
    | tuple[Literal["parts"], str]  # each thing's part with this key, for `call_part`
    | tuple[Literal["not"], "Expression"]
    | tuple[Literal["and"], Sequence["Expression"]]
    | tuple[Literal["or"], Sequence["Expression"]]
    | tuple[Literal["if"], "Expression", "Expression", "Expression"]
    | tuple[Literal["select"], "Expression", Sequence["Expression"]]  # works out only that one
    | tuple[Literal["compare"], Comparison, Compared, "Expression", "Expression"]
    | tuple[Literal["between"], "Expression", "Expression", "Expression"]  # value, low, high
    | tuple[Literal["arithmetic"], Place, Literal["+", "-", "*"], "Expression", "Expression"]
    | tuple[Literal["dice"], Place, int, int]
    # One of `Body.texts` with its insertions. `prose` also mends the spaces around them. Those of
    # `numbers` are integers, and cost no steps.
    | tuple[Literal["prose"], Place, int, Sequence["Expression"]]
    | tuple[Literal["text"], Place, int, Sequence["Expression"]]
    | tuple[Literal["numbers"], int, Sequence["Expression"]]
    | tuple[Literal["collect"], Sequence[Clause], "Expression"]  # a comprehension's items
    | tuple[Literal["operation"], Place, Operation | TestOperation, Sequence["Expression"]]
    # Calls that cannot wait, given a list of arguments: of a routine, and of a thing's member.
    | tuple[Literal["call"], Place, int, "Expression"]
    | tuple[Literal["dispatch"], Place, str, "Expression"]
    | tuple[Literal["has_options"]]  # in the menu being drawn
)

EventKind = Literal["heading", "prose", "note", "line", "change", "question", "picture", "sound"]
Case = tuple[Expression | None, Sequence["Statement"]]  # with no test, it is the `else`

Statement = (
    tuple[Literal["set"], Local, Expression]
    | tuple[Literal["do"], Expression]
    | tuple[Literal["put"], Expression, Expression]  # into a cell, with no announcement
    | tuple[Literal["spend"], int]  # steps
    | tuple[Literal["check_steps"], Place]
    | tuple[Literal["check_call"]]  # steps and depth, on entering a routine that cannot wait
    | tuple[Literal["reach"], int]  # an item of the outline, for coverage
    | tuple[Literal["show"], Place, EventKind | Literal["more"], Expression]
    | tuple[Literal["branch"], Sequence[Case]]
    | tuple[Literal["loop"], Sequence["Statement"]]
    | tuple[Literal["each"], Local, Expression, Sequence["Statement"]]
    | tuple[Literal["break"]]
    # Go to a block. One that is not `direct` must go through the trampoline, or calls would nest.
    | tuple[Literal["jump"], Block, Literal["direct", "trampoline"]]
    | tuple[Literal["wait"], Place, Transfer, Block, Sequence[Expression]]
    | tuple[Literal["return"], Expression | None]
    # Return from a routine that may wait. The flag says to finish its thing's `play` as well.
    | tuple[Literal["finish"], Expression | None, bool]
    # Drawing a menu. With the flag, `hide` keeps its tag, so that `empty_menu` can explain.
    | tuple[Literal["open_menu"], bool, bool]  # the second says that it may `lock`
    | tuple[Literal["lock"], Place, Expression, Expression]  # a label and a reason
    | tuple[Literal["offer_fixed"], int, int]  # an option, and its label in `Body.texts`
    | tuple[Literal["offer"], Place, int, Expression, Sequence[Local], Expression | None]
    | tuple[Literal["hide"], int]  # the probe of the tag that hid an option
    | tuple[Literal["empty_menu"], Place, Sequence[int]]  # its options
    | tuple[Literal["offer_anytime"], Place, Block]  # each comes back to that block, when picked
    | tuple[Literal["ask"], Block]  # the block that draws the menu again
)
