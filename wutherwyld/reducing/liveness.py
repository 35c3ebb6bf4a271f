"""Finds the locals that each block may read before it sets them."""

from collections.abc import Iterator, Sequence

from wutherwyld.compiled.story import Option
from wutherwyld.reducing.flow import Code
from wutherwyld.search.instructions import statements_in, walk

Locals = frozenset[int]
_NONE: Locals = frozenset()


def live_locals(blocks: Sequence[Sequence[Code]], options: Sequence[Option]) -> list[Locals]:
    live = [_NONE] * len(blocks)

    def before(statements: Sequence[Code], after: Locals, after_loop: Locals) -> Locals:
        for statement in reversed(statements):
            match statement:
                case ("set", local, value):
                    after = after - {local} | _read(value)
                case ("branch", cases):
                    ways = [before(body, after, after_loop) | _read(test) for test, body in cases]
                    after = _NONE.union(*ways, after if cases[-1][0] else _NONE)
                case ("loop", body):
                    after = before(body, _NONE, after)
                case ("each", item, items, body):
                    after |= before(body, after, after) - {item} | _read(items)
                case ("break",):
                    after = after_loop
                case ("jump" | "wait" | "return" | "finish", *_):
                    after = _read(statement).union(*(live[b] for b in blocks_named([statement])))
                case ("offer", _, option, *_) | ("offer_fixed", option, _):
                    after |= live[options[option]["block"]]
                case _:
                    after = after.union(
                        _read(statement), *(live[b] for b in blocks_named([statement]))
                    )
        return after

    while True:
        known = live.copy()
        for number in reversed(range(len(blocks))):
            live[number] = before(blocks[number], _NONE, _NONE)
        if live == known:
            return live


def blocks_named(statements: Sequence[Code]) -> Iterator[int]:
    """The blocks to which some statements hand their locals."""
    for each in statements_in(statements):
        match each:
            case ("jump", block, _) | ("wait", _, _, block, _) | ("ask", block):
                yield block


def _read(code: Code | None) -> Locals:
    return frozenset(each[1] for each in walk(code or ()) if each[0] == "local")
