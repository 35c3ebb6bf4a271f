"""Solves the equations of a cycle of positions, once it is settled what is chosen in it.

Positions are eliminated one by one, the least connected first, with no subtraction that could
lose precision (the method of Grassmann, Taksar and Heyman). Where that would grow too costly, what
is left is iterated: a cycle that is so well connected is soon left.
"""

from collections.abc import Iterable, Mapping
from heapq import heapify, heappop, heappush
from typing import NamedTuple

Row = dict[int, float]

# Each stage: the most work for eliminating one position, and then the most sweeps of the rest.
_STAGES = ((40, 200), (10_000, 5_000))
_FEW = 40  # so few positions are all eliminated
_WORK_AN_EDGE, _LEAST_WORK = 300, 20_000_000
_CLOSE = 1e-14


class _Equation(NamedTuple):
    position: int
    leaving: float  # the chance of going to any other
    to: Row
    from_: Row


class Chain:
    def __init__(self, steps: Mapping[int, Iterable[tuple[int, float]]]) -> None:
        """Each position's targets, with their chances. From each, some way must lead out."""
        self._rows = rows = {position: Row() for position in steps}
        self._columns = columns = {position: Row() for position in steps}
        self._exits = dict.fromkeys(steps, 0.0)
        for position, row in rows.items():
            for target, chance in steps[position]:
                if target not in rows:
                    self._exits[position] += chance
                elif target != position:
                    row[target] = columns[target][position] = row.get(target, 0.0) + chance
        self._eliminated: list[_Equation] = []
        self._work = _LEAST_WORK + _WORK_AN_EDGE * sum(map(len, rows.values()))
        self._stage = 0
        self._eliminate()
        self.settled = True  # whether every answer so far is exact, but for rounding

    def values(self, gains: Mapping[int, float]) -> Row:
        """What each position is worth, given what it gains by its exits."""
        return self._solve(gains, forward=False)

    def visits(self, arrivals: Mapping[int, float]) -> Row:
        """How often each is visited, given the chances of entering at each."""
        return self._solve(arrivals, forward=True)

    def _equation(self, position: int) -> _Equation:
        row = self._rows[position]
        leaving = self._exits[position] + sum(row.values())
        return _Equation(position, leaving or 1e-300, row, self._columns[position])

    def _eliminate(self) -> None:
        rows, columns, exits = self._rows, self._columns, self._exits
        queue = [(len(rows[each]) * len(columns[each]), each) for each in rows]
        heapify(queue)
        while queue:
            queued, position = heappop(queue)
            if (cost := len(rows[position]) * len(columns[position])) > queued:
                heappush(queue, (cost, position))
                continue
            if len(rows) > _FEW and (cost > _STAGES[self._stage][0] or self._work < 0):
                return
            self._work -= cost
            _, leaving, row, column = equation = self._equation(position)
            self._eliminated.append(equation)
            for target in row:
                del columns[target][position]
            for source, chance in column.items():
                share, other = chance / leaving, rows[source]
                del other[position]
                exits[source] += share * exits[position]
                for target, onward in row.items():
                    if target != source:
                        both = other.get(target, 0.0) + share * onward
                        other[target] = columns[target][source] = both
            del rows[position], columns[position]

    def _solve(self, given: Mapping[int, float], forward: bool) -> Row:
        while True:
            known = dict.fromkeys(self._exits, 0.0) | dict(given)
            for position, leaving, to, from_ in self._eliminated:
                if share := known[position] / leaving:
                    for other, chance in (to if forward else from_).items():
                        known[other] += share * chance
            found = dict.fromkeys(self._rows, 0.0)
            if self._iterate(known, found, forward):
                break
            if self._stage + 1 == len(_STAGES):
                self.settled = False
                break
            self._stage += 1
            self._eliminate()
        _sweep(reversed(self._eliminated), known, found, forward)
        return found

    def _iterate(self, known: Row, found: Row, forward: bool) -> bool:
        """Whether it came to rest."""
        equations = [*map(self._equation, self._rows)]
        edges = sum(len(equation.to) for equation in equations)
        for _ in range(min(_STAGES[self._stage][1], 200 + _LEAST_WORK // (edges + 1))):
            before = list(found.values())
            _sweep(equations, known, found, forward)
            close = _CLOSE * max(map(abs, before), default=0.0)
            if all(abs(a - b) <= close for a, b in zip(before, found.values(), strict=True)):
                return True
        return False


def _sweep(equations: Iterable[_Equation], known: Row, found: Row, forward: bool) -> None:
    for position, leaving, to, from_ in equations:
        total = known[position]
        for other, chance in (from_ if forward else to).items():
            total += chance * found[other]
        found[position] = total / leaving
