"""The choices and the dice that lead to a position."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from wutherwyld.solving.explorer import Draw, Menu
from wutherwyld.solving.graph import START, Graph
from wutherwyld.solving.legs import Point, Way


class Chose(NamedTuple):
    place: int
    answer: str | None  # at an `ask`; "" is the default


Route = list[Draw | Chose]


def chose(menu: Menu, place: int) -> Chose:
    return Chose(0, str(menu.keys[place][1][0])) if menu.asks else Chose(place, None)


def path_to(graph: Graph, position: int) -> list[int]:
    path = [position]
    while path[-1] != START:
        path.append(graph.parents[path[-1]])
    return path[::-1]


def route_along(graph: Graph, path: Sequence[int], last_option: Point | None = None) -> Route:
    """The choices and the dice that lead along a path of positions."""
    legs, taken = graph.legs, list[Way]()
    point, state = legs.settle(legs.start, 0, taken)
    route: Route = [draw for way in taken for draw in way.draws]
    for _, target in pairwise(path):
        ways = [Way(1.0, option, -1, 0, ()) for option in point.options] or legs.find(point, state)
        for place, way in enumerate(ways):
            taken = [way]
            reached = legs.settle(way.point, state & way.kept | way.written, taken)
            may_take = target != path[-1] or last_option in (None, way.point)
            if may_take and graph.find(*reached) == target:
                route += [chose(point.menu, place)] if point.menu else []
                break
        route += [draw for way in taken for draw in way.draws]
        point, state = reached
    return route


def route_to(graph: Graph, position: int) -> Route:
    return route_along(graph, path_to(graph, position))
