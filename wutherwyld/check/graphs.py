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


def components(targets: Sequence[Sequence[int]]) -> list[list[int]]:
    """The groups of nodes that all lead to one another, each after those that it leads to.

    This is Tarjan's method, with a stack of its own, since a path may be very long.
    """
    found: list[list[int]] = []
    done = len(targets) + 1
    lowest = [0] * len(targets)  # the earliest place in `unplaced` that each leads to, from 1
    unplaced: list[int] = []
    for root in range(len(targets)):
        if lowest[root]:
            continue
        unplaced.append(root)
        lowest[root] = 1
        path = [(root, 1, iter(targets[root]))]
        while path:
            node, place, ahead = path[-1]
            for target in ahead:
                if not lowest[target]:
                    unplaced.append(target)
                    lowest[target] = len(unplaced)
                    path.append((target, len(unplaced), iter(targets[target])))
                    break
                if lowest[target] < lowest[node]:
                    lowest[node] = lowest[target]
            else:
                path.pop()
                if lowest[node] == place:
                    found.append(unplaced[place - 1 :])
                    del unplaced[place - 1 :]
                    for member in found[-1]:
                        lowest[member] = done
                elif lowest[node] < lowest[path[-1][0]]:
                    lowest[path[-1][0]] = lowest[node]
    return found


def is_cycle(group: Sequence[int], targets: Sequence[Sequence[int]]) -> bool:
    """Whether one of the `components` leads back to itself."""
    return len(group) > 1 or group[0] in targets[group[0]]


def cycles(edges: Mapping[_Node, Sequence[_Node]]) -> list[list[_Node]]:
    """The groups in which every node leads back to itself, each before those that it leads to."""
    nodes, numbers = list(edges), {node: number for number, node in enumerate(edges)}
    targets = [[numbers[each] for each in edges[node] if each in numbers] for node in nodes]
    groups = reversed(components(targets))
    return [[nodes[number] for number in group] for group in groups if is_cycle(group, targets)]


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
