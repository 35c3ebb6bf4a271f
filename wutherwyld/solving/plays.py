"""Works back from the ends to the best choices, and forward to where some way of playing leads."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence

from wutherwyld.check.graphs import is_cycle
from wutherwyld.project.gc_pause import gc_paused
from wutherwyld.solving.chains import Chain, Row
from wutherwyld.solving.graph import Graph

# For each position that is a menu, the position that is chosen. With none, play is at random.
Policy = dict[int, int]
ENDLESS = -1  # stands for a position, as where play goes that never stops
TIE = 1e-12  # of the range of worth
_BETTER = 1e-14
_MOST_IMPROVEMENTS = 200


class Plays:
    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.settled = True  # whether every cycle so far was solved in full

    def closed_cycles(self) -> list[list[int]]:
        """The cycles that nothing leads out of."""
        targets = self.graph.targets
        cycles = (group for group in self.graph.components if is_cycle(group, targets))
        return [
            c for c in cycles if len({target for each in c for target in targets[each]}) == len(c)
        ]

    def leading_to(self, goals: Iterable[int]) -> list[bool]:
        """For each position, whether it is one of these or can come to one."""
        leads, targets = [False] * len(self.graph), self.graph.targets
        for goal in goals:
            leads[goal] = True
        for group in self.graph.components:
            if any(leads[n] or any(map(leads.__getitem__, targets[n])) for n in group):
                for position in group:
                    leads[position] = True
        return leads

    def _steps(self, position: int, policy: Policy | None) -> Iterable[tuple[int, float]]:
        graph = self.graph
        targets, menu = graph.targets[position], graph.points[position].menu
        if menu is None:
            return zip(targets, graph.chances[position], strict=True)
        if policy is not None:
            return [(policy[position], 1.0)]
        # As in `simulate`, a random player takes the default of an `ask`.
        return [(targets[0], 1.0)] if menu.asks else [(each, 1 / len(targets)) for each in targets]

    def _ways_out(self, cycle: Sequence[int], onward: Callable[[int], Iterable[int]]) -> Policy:
        """For each position of a cycle from which it can be left, the first step of a way."""
        inside, sources, way = set(cycle), defaultdict(list), Policy()
        for position in cycle:
            for target in onward(position):
                if target in inside:
                    sources[target].append(position)
                else:
                    way.setdefault(position, target)
        reached = list(way)
        for target in reached:
            for source in sources[target]:
                if source not in way:
                    way[source] = target
                    reached.append(source)
        return way

    # Working back

    @gc_paused()
    def best(
        self, worth: Callable[[int], float], among: Sequence[float] | None = None
    ) -> tuple[list[float], Policy]:
        """The most that each position is worth, and the choices that get it.

        `worth` is from 0 to 1, for a position with no targets. A game that never ends is worth 0.
        `among` is an earlier result: only the options that are best by that may be chosen.
        """
        graph, policy = self.graph, Policy()
        values = [0.0] * len(graph)
        value_of = values.__getitem__

        def allowed(position: int) -> Sequence[int]:
            targets = graph.targets[position]
            if among is None or graph.chances[position]:
                return targets
            least = max(among[target] for target in targets) - TIE
            return [target for target in targets if among[target] >= least]

        for group in graph.components:
            position = group[0]
            if not (targets := graph.targets[position]):
                values[position] = worth(position)
            elif is_cycle(group, graph.targets):
                self._best_in_cycle(group, allowed, values, policy)
            elif chances := graph.chances[position]:
                values[position] = sum(map(float.__mul__, chances, map(value_of, targets)))
            else:
                policy[position] = chosen = max(allowed(position), key=value_of)
                values[position] = values[chosen]
        return values, policy

    def _best_in_cycle(
        self,
        cycle: list[int],
        allowed: Callable[[int], Sequence[int]],
        values: list[float],
        policy: Policy,
    ) -> None:
        """Policy iteration. It starts from choices that lead out, and changes one only for a
        better, so it never comes to prefer going round for ever."""
        options = {n: allowed(n) for n in reversed(cycle)}
        ways = self._ways_out(cycle, options.__getitem__)
        menus = [n for n in options if not self.graph.chances[n]]
        policy.update((n, ways.get(n, options[n][0])) for n in menus)
        for _ in range(_MOST_IMPROVEMENTS):
            self._evaluate(ways, values, policy)
            if not (menus and self._improve(options, values, policy)):
                return
        self.settled = False

    def _evaluate(self, cycle: Collection[int], values: list[float], policy: Policy) -> None:
        """A menu is worth what is chosen there, so only the rolls need equations."""
        graph = self.graph
        leads_to: dict[int, int] = {}
        for start in cycle:
            path, position = [], start
            while position in cycle and position in policy and position not in leads_to:
                path.append(position)
                position = policy[position]
            leads_to.update(dict.fromkeys(path, leads_to.get(position, position)))
        steps = {
            n: [*zip(map(leads_to.get, graph.targets[n], graph.targets[n]), chances, strict=True)]
            for n in cycle
            if (chances := graph.chances[n])
        }
        gains = {n: sum(p * values[to] for to, p in steps[n] if to not in steps) for n in steps}
        chain = Chain(steps)
        for position, value in chain.values(gains).items():
            values[position] = value
        for position, end in leads_to.items():
            values[position] = values[end]
        self.settled &= chain.settled

    def _improve(
        self, options: dict[int, Sequence[int]], values: list[float], policy: Policy
    ) -> bool:
        """Whether any choice was changed. A change is passed on, there and back, at once."""
        changed, value_of = False, values.__getitem__
        for position, targets in (*options.items(), *reversed(options.items())):
            if chances := self.graph.chances[position]:
                if changed:
                    values[position] = sum(map(float.__mul__, chances, map(value_of, targets)))
                continue
            best = max(targets, key=value_of)
            if values[best] > values[policy[position]] + _BETTER:
                policy[position], changed = best, True
            values[position] = values[policy[position]]
        return changed

    # Working forward

    @gc_paused()
    def spread(
        self, starts: Sequence[Row], policy: Policy | None, to_first_menu: bool = False
    ) -> list[Row]:
        """For each set of starting chances, the chance of stopping at each position."""
        graph = self.graph
        spreads: list[Row] = [defaultdict(float, start) for start in starts]

        def goes_on(position: int) -> bool:
            return bool(graph.chances[position] if to_first_menu else graph.targets[position])

        for group in reversed(graph.components):
            if not is_cycle(group, graph.targets):
                if goes_on(position := group[0]):
                    for chances in spreads:
                        if chance := chances.pop(position, 0.0):
                            for target, share in self._steps(position, policy):
                                chances[target] += chance * share
            elif entered := [each for each in spreads if not each.keys().isdisjoint(group)]:
                self._spread_in_cycle([*filter(goes_on, group)], entered, policy)
        return [dict(chances) for chances in spreads]

    def _spread_in_cycle(self, cycle: list[int], spreads: list[Row], policy: Policy | None) -> None:
        ways = self._ways_out(cycle, lambda n: [target for target, _ in self._steps(n, policy)])
        chain = Chain({position: self._steps(position, policy) for position in ways})
        for chances in spreads:
            arrivals = {position: chances.pop(position, 0.0) for position in ways}
            for position, visits in chain.visits(arrivals).items():
                for target, share in self._steps(position, policy):
                    if visits and target not in ways:
                        chances[target] += visits * share
            if trapped := sum(chances.pop(position, 0.0) for position in cycle):
                chances[ENDLESS] += trapped
        self.settled &= chain.settled
