"""What the careful player remembers of the game that it is playing."""

from collections import Counter, deque
from collections.abc import Hashable

from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.events import Option, written_as
from wutherwyld.runtime.machine import Machine
from wutherwyld.search.states import state_key
from wutherwyld.search.stepping import coarse_key

_RECENT = 10  # choices


class Memory:
    def __init__(self) -> None:
        self.taken = Counter[Hashable]()
        self.recent_options = deque[Line](maxlen=_RECENT)
        self.since_new_option = 0  # choices since it took an option for the first time
        self._states = Counter[Hashable]()
        # These rule most states out, sooner than a whole key can be made.
        self._values: set[Hashable] = set()
        self._most_times = 0

    def arrive(self, game: Machine) -> None:
        self._states[key := state_key(game)] += 1
        self._most_times = max(self._most_times, self._states[key])
        self._values.add(tuple(game.values))

    def times_at(self, game: Machine, beyond: int = 0) -> int:
        """How often the real game has been in this state, not counting the first `beyond` times."""
        if self._most_times <= beyond or tuple(game.values) not in self._values:
            return 0
        return max(self._states[state_key(game)] - beyond, 0)

    def take(self, option: Option) -> None:
        key = coarse_key(option)
        self.since_new_option = self.since_new_option + 1 if self.taken[key] else 0
        self.taken[key] += 1
        self.recent_options.append(written_as(option).line)
