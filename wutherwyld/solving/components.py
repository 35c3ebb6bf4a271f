"""Finds the cycles of a graph."""

from collections.abc import Sequence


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
