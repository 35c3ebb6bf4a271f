"""A solver that merges nothing but identical games, and runs the story as a player's game does."""

from collections import defaultdict

from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.frames import stack
from wutherwyld.runtime.inside import linked_of
from wutherwyld.runtime.machine import Machine
from wutherwyld.search.stepping import checked, key_of


class TooLarge(Exception):
    pass


class _Told(Machine):
    def draw(self, among):
        self.sizes.append(among)
        if len(self.sizes) > 9:
            raise TooLarge
        return 1 + (self.path[len(self.sizes) - 1] if len(self.sizes) <= len(self.path) else 0)


class Naive:
    """Raises TooLarge if it takes more than so many runs."""

    def __init__(self, story, runs, most_visits):
        self.most_visits = most_visits
        self.runs, linked = runs, linked_of(story)
        self.options, self._pending = {}, []
        self.start = self._falls(Machine(linked), linked.to_play)
        while self._pending:
            key, game = self._pending.pop()
            self.options[key] = [self._falls(game, option) for option in game.options]

    def _falls(self, game, move):
        """The chance of each position, or of each way to stop, after a move."""
        chances, paths = defaultdict(float), [[]]
        while paths:
            if (runs := self.runs - 1) < 0:
                raise TooLarge
            self.runs, after = runs, game.fork(_Told)
            after.path, after.sizes, chance = paths.pop(), [], 1.0
            try:
                after.make(move)
                # Or no game with a loop of scenes would ever repeat.
                after.marks = {mark: min(n, self.most_visits) for mark, n in after.marks.items()}
                key = self._key(checked(after))
            except PlayError as error:
                if error.diagnostics[0].code.endswith("limit"):
                    raise TooLarge from None
                key = ("error", False)
            for at, size in enumerate(after.sizes):
                chance /= size
                if at >= len(after.path):
                    before = after.path + [0] * (at - len(after.path))
                    paths += [[*before, other] for other in range(1, size)]
            chances[key] += chance
        return chances

    def _key(self, game):
        if game.over:
            return game.ending.name if game.ending else "none", game.won
        calls = tuple((block, call.arguments, live) for block, call, live in stack(game.question))
        offered = tuple(map(key_of, game.options))
        key = (calls, offered, tuple(game.values), frozenset(game.marks.items()))
        if key not in self.options:
            self.options[key] = None
            self._pending.append((key, game))
        return key

    def chance(self, wanted, choose):
        """Of a stop that is `wanted`, if `choose` gives a menu's worth from its options'."""
        values = dict.fromkeys(self.options, 0.0)

        def mean(falls):
            return sum(p * (values[k] if k in values else wanted(*k)) for k, p in falls.items())

        for _ in range(3_000):
            before = sum(values.values())
            for key in reversed(self.options):
                values[key] = choose([*map(mean, self.options[key])])
            if sum(values.values()) - before < 1e-13:
                return mean(self.start)
        raise TooLarge
