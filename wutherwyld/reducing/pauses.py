"""Splits a sliced routine into more blocks, so that play can pause before and after a roll.

Only between blocks can two games be found equal. Without pauses, a loop of rolls with no question
in it would be an endless tree, and not a cycle. A routine that cannot wait is split in the same
way, and is then called by `Explorer.call_in_steps`.
"""

from collections.abc import Sequence
from itertools import count

from wutherwyld.reducing.flow import Code
from wutherwyld.reducing.operation_uses import ROLLING
from wutherwyld.search.instructions import walk

# Two statements that stand in for waits until their blocks are made.
_PAUSE = ("pause",)
_CALL = "call_in_steps"
_FIRST_LOCAL = 1_000_000  # far above any that the compiler has used
_ROLLS_TOGETHER = 2  # so that two rolls which are only compared count as one


def with_pauses(blocks: Sequence[Sequence[Code]]) -> list[list[Code]]:
    """The statements of each block, with new blocks after the old."""
    splitter = _Splitter(len(blocks))
    for number, statements in enumerate(blocks):
        splitter.blocks[number] += splitter.split(splitter.marked(statements), [], None)
    return splitter.blocks


def _rolls(code: Code) -> bool:
    return any(
        each[0] == "dice" or (each[0] == "operation" and each[2] in (*ROLLING, "unordered_pool"))
        for each in walk(code)
    )


def _calls(code: Code) -> bool:
    return any(each[0] == "operation" and each[2] == "rolling_call" for each in walk(code))


def _jump(block: int) -> list[Code]:
    return [("jump", block, "trampoline")]


class _Splitter:
    def __init__(self, blocks: int) -> None:
        self.blocks: list[list[Code]] = [[] for _ in range(blocks)]
        self._locals = count(_FIRST_LOCAL)

    # Marking where to pause

    def marked(self, statements: Sequence[Code]) -> list[Code]:
        out: list[Code] = []
        rolled = 0  # since the last pause
        for statement in (each for whole in statements for each in self._hoisted(whole)):
            word = statement[0]
            match statement:
                case ("branch", cases):
                    rolls = _rolls([test for test, _ in cases if test])
                case ("loop", _):
                    rolls = False
                case _:
                    rolls = _rolls(statement[:3] if word == "each" else statement)
            if (rolls and not 0 < rolled < _ROLLS_TOGETHER) or (
                rolled and not rolls and word not in ("set", "spend", "put", "branch")
            ):
                out, rolled = [*out, _PAUSE], 0
            rolled += rolls
            out.append(self._with_marked_bodies(statement, after_roll=rolled > 0))
            if rolled and word in ("put", "branch"):
                out += [_PAUSE] * (word == "put")
                rolled = 0
        return [*out, _PAUSE] if rolled else out

    def _with_marked_bodies(self, statement: Code, after_roll: bool) -> Code:
        match statement:
            case ("branch", cases):
                if after_roll and cases[-1][0] is not None:
                    cases = [*cases, (None, [])]
                first = [_PAUSE] * after_roll
                return "branch", [(test, first + self.marked(body)) for test, body in cases]
            case ("loop" | "each", *_, body):
                return *statement[:-1], self.marked(body)
            case ("return", result):
                return "finish", result or ("constant", None), False
        return statement

    # Taking calls out of expressions

    def _hoisted(self, statement: Code) -> list[Code]:
        """A statement, after those that make each of its own calls that rolls."""
        out: list[Code] = []
        match statement:
            case ("check_call",):
                return []
            case ("set", local, value):
                statement = ("set", local, self._plain(value, out))
            case ("do" | "return" | "finish" as word, value, *rest) if value:
                statement = (word, self._plain(value, out), *rest)
            case ("put", cell, value) if not _calls(cell):
                statement = ("put", cell, self._plain(value, out))
            case ("wait", place, transfer, block, arguments) if _calls(arguments):
                statement = ("wait", place, transfer, block, self._held(arguments, out))
            case ("branch", [(test, body), *rest]) if test:
                if _calls([later for later, _ in rest if later]):
                    rest = [(None, [("branch", rest)])]
                statement = ("branch", [(self._plain(test, out), body), *rest])
        return [*out, statement]

    def _plain(self, value: Code, out: list[Code]) -> Code:
        """The value without calls that roll, but for any in a comprehension."""
        if not _calls(value):
            return value
        local = next(self._locals)
        match value:
            case ("operation", _, "rolling_call", [(word, place, callee, given)]):
                named = ("constant", {"routine": callee} if word == "call" else callee)
                out.append((_CALL, local, place, [named, self._plain(given, out)]))
            case ("and" | "or" as word, [first, *rest]):
                out.append(("set", local, self._plain(first, out)))
                undecided = ("local", local) if word == "and" else ("not", ("local", local))
                if rest:
                    others = (word, rest) if rest[1:] else rest[0]
                    out.append(("branch", [(undecided, [("set", local, others)])]))
            case ("if", test, then, otherwise):
                cases = [(self._plain(test, out), then), (None, otherwise)]
                out.append(("branch", [(test, [("set", local, each)]) for test, each in cases]))
            case ("tuple" | "operation", *_, parts):
                return *value[:-1], self._held(parts, out)
            case ("not" | "item" | "between" as word, *parts):
                return word, *self._held(parts, out)
            case ("compare" | "arithmetic", _, _, *parts):
                return *value[:3], *self._held(parts, out)
            case _:
                return value
        return "local", local

    def _held(self, values: Sequence[Code], out: list[Code]) -> list[Code]:
        """Each is worked out in its turn, since a later call may change what it reads."""
        held = []
        for value in values:
            if value[0] not in ("constant", "parts", "depth"):
                local = next(self._locals)
                out.append(("set", local, self._plain(value, out)))
                value = ("local", local)
            held.append(value)
        return held

    # Making blocks

    def _new_block(self) -> int:
        self.blocks.append([])
        return len(self.blocks) - 1

    def split(
        self, statements: Sequence[Code], then: list[Code], leave: list[Code] | None
    ) -> list[Code]:
        """`then` runs after the statements, and `leave` in place of a `break`."""
        first = out = list[Code]()
        for statement in statements:
            words = {each[0] for each in walk(statement)}
            breaks = leave and "break" in words and statement[0] == "branch"
            if leave and statement[0] == "break":
                out += leave
            elif breaks or _PAUSE[0] in words or _CALL in words:
                after = self._new_block()
                out += self._going_on_at(after, statement, leave)
                out = self.blocks[after]
            else:
                out.append(statement)
        out += then
        return first

    def _going_on_at(self, after: int, statement: Code, leave: list[Code] | None) -> list[Code]:
        go_on = _jump(after)
        match statement:
            case ("pause",):
                return [("wait", 0, "pause", after, [])]
            case ("branch", cases):
                return [("branch", [(t, self.split(b, go_on, leave)) for t, b in cases]), *go_on]
            case ("loop", body):
                top = self._new_block()
                self.blocks[top] += self.split(body, _jump(top), go_on)
                return _jump(top)
            case ("each", item, items, body):
                left = next(self._locals)
                head = [
                    ("branch", [(("not", ("local", left)), [("break",)])]),
                    ("set", item, ("item", ("local", left), ("constant", 0))),
                    ("set", left, ("operation", 0, "all_but_first", [("local", left)])),
                ]
                loop = self._going_on_at(after, ("loop", [*head, *body]), leave)
                return [("set", left, items), *loop]
        _, local, place, arguments = statement
        self.blocks[after].append(("set", local, ("result",)))
        return [("wait", place, _CALL, after, arguments)]
