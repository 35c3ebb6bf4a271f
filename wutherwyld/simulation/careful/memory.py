"""What the careful player remembers of the game that it is playing."""

from collections import Counter, deque
from collections.abc import Hashable

from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.events import Option, written_as
from wutherwyld.runtime.machine import Machine
from wutherwyld.testing.search import state_key
from wutherwyld.testing.stepping import OptionKey, coarse_key

_RECENT = 10  # choices


class Memory:
    def __init__(self) -> None:
        self.taken = Counter[OptionKey]()
        self.recent_options = deque[Line](maxlen=_RECENT)
        self.since_new_option = 0  # choices since it took an option for the first time
        self._states = Counter[Hashable]()
        self._values: set[Hashable] = set()  # rules most states out, sooner than a whole key

    def arrive(self, game: Machine) -> None:
        self._states[state_key(game)] += 1
        self._values.add(tuple(game.values))

    def times_at(self, game: Machine) -> int:
        """How often the real game has been in this state."""
        return self._states[state_key(game)] if tuple(game.values) in self._values else 0

    def take(self, option: Option) -> None:
        key = coarse_key(option)
        self.since_new_option = self.since_new_option + 1 if self.taken[key] else 0
        self.taken[key] += 1
        self.recent_options.append(written_as(option).line)
