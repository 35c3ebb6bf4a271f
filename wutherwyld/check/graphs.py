"""Walks over graphs, without recursion, so that a chain may be any length."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

_Node = TypeVar("_Node")


def reachable(
    starts: Iterable[_Node], onward: Callable[[_Node], Iterable[_Node]], seen: set[_Node]
) -> list[_Node]:
    """What can be reached and is not yet `seen`, nearest first. It is added to `seen`."""
    found = [node for node in dict.fromkeys(starts) if node not in seen]
    seen.update(found)
    for node in found:
        for following in onward(node):
            if following not in seen:
                seen.add(following)
                found.append(following)
    return found


def reversed_edges(edges: Mapping[_Node, Iterable[_Node]]) -> dict[_Node, list[_Node]]:
    back: dict[_Node, list[_Node]] = {}
    for node, targets in edges.items():
        for target in targets:
            back.setdefault(target, []).append(node)
    return back


def cycles(edges: Mapping[_Node, Sequence[_Node]]) -> list[list[_Node]]:
    """The groups in which every node leads back to itself, by Kosaraju's two passes."""
    finished, entered = [], set()
    pending = [(node, False) for node in reversed(list(edges))]
    while pending:
        node, done = pending.pop()
        if done:
            finished.append(node)
        elif node in edges and node not in entered:
            entered.add(node)
            pending += [(node, True), *((target, False) for target in edges[node])]
    back, seen = reversed_edges(edges), set[_Node]()
    groups = (reachable([node], lambda n: back.get(n, ()), seen) for node in reversed(finished))
    return [group for group in groups if group[1:] or (group and group[0] in edges[group[0]])]


def traps(
    edges: Mapping[_Node, Sequence[_Node]], must_enter: Callable[[_Node, set[_Node]], bool]
) -> list[list[_Node]]:
    """The cycles with no way out, each as a chain that ends where it began.

    `must_enter(node, others)` says whether every way through a node leads into one of `others`.
    """
    stuck: dict[_Node, list[_Node]] = {}
    back = reversed_edges(edges)
    for group in cycles(edges):
        held, waiting, queue = set(group), set(group), deque(group)
        while queue:
            waiting.remove(node := queue.popleft())
            if not must_enter(node, held):
                held.remove(node)
                again = (held & set(back[node])) - waiting
                waiting |= again
                queue += again
        stuck |= {node: [n for n in edges[node] if n in held] for node in group if node in held}
    return [_chain(group, stuck) for group in cycles(stuck)]


def _chain(group: list[_Node], edges: Mapping[_Node, Sequence[_Node]]) -> list[_Node]:
    within, node = set(group), group[0]
    path: dict[_Node, int] = {}
    while node not in path:
        path[node] = len(path)
        node = next(target for target in edges[node] if target in within)
    return [*list(path)[path[node] :], node]
