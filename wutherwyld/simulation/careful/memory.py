"""What the careful player remembers of the game that it is playing."""

from collections import Counter, deque
from collections.abc import Hashable

from wutherwyld.runtime.events import Option, node_of
from wutherwyld.syntax import nodes
from wutherwyld.testing.stepping import OptionKey, coarse_key

_RECENT = 10  # choices


class Memory:
    def __init__(self) -> None:
        self.been = Counter[Hashable]()  # positions
        self.taken = Counter[OptionKey]()
        self.recent = deque[nodes.Option](maxlen=_RECENT)
        self.since_new = 0  # choices since it took an option for the first time

    def took(self, option: Option) -> None:
        key = coarse_key(option)
        self.since_new = self.since_new + 1 if self.taken[key] else 0
        self.taken[key] += 1
        self.recent.append(node_of(option))
