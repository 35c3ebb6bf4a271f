"""Finds the answers to each `ask` that stand for all that a player could type."""

from collections import defaultdict
from itertools import combinations

from wutherwyld.reducing.flow import Held, Trace, asks_in
from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.text.emphasis import unmarked

_MOST_MENTIONED = 6  # each set of these is tried


class Answers:
    def __init__(self) -> None:
        # The asks whose answers steer play in a way that no short list of them covers.
        self.open_ended: set[WrittenOption] = set()
        # By ask, and then by the operator or the function that compares.
        self._constants: dict[WrittenOption, dict[str, set[str]]] = defaultdict(
            lambda: defaultdict(set)
        )

    def examined(self, held: Held) -> None:
        self.open_ended.update(asks_in(held))

    def compared(self, how: str, held: Held, other: Held) -> None:
        """What `held` may hold is compared with what `other` may."""
        for ask in asks_in(held):
            constants = self._constants[ask][how]
            constants.update(unmarked(text) for text in other if isinstance(text, str))
            too_many = how == "mentions" and len(constants) > _MOST_MENTIONED
            if too_many or Trace.BUILT in held | other or asks_in(other):
                self.open_ended.add(ask)

    def to_try(self, ask: WrittenOption) -> list[str]:
        """Besides the default: each constant, what only resembles one, and what is like none."""
        by_test = self._constants[ask]
        every = sorted(set().union(*by_test.values()))
        if not every and ask not in self.open_ended:
            return []
        other = "x" * (1 + max(map(len, every), default=0))
        answers = [*every, other]
        if len(by_test) > 1:
            answers += [variant for text in every for variant in _lookalikes(text)]
        mentioned = sorted(by_test.get("mentions", ()))[:_MOST_MENTIONED]
        for count in range(1 if len(by_test) > 1 else 2, len(mentioned) + 1):
            answers += [f" {other} ".join([*some, ""]) for some in combinations(mentioned, count)]
        return list(dict.fromkeys(filter(None, map(str.strip, answers))))


def _lookalikes(text: str) -> list[str]:
    """Texts that `alike` takes for this one, and `==` does not."""
    return [text.swapcase(), text + "\N{COMBINING ACUTE ACCENT}"]
