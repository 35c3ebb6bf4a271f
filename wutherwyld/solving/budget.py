"""How much the solver may do: in work, never in time, so that every machine answers alike."""

from collections.abc import Callable
from math import isqrt

POSITIONS = 1_000_000
# Told now and then how many positions have been walked. False stops the walk.
Progress = Callable[[int], bool]

# Work is in a story's steps. A position takes less in a large walk, where more legs are known.
_LEAST_WORK, _WORK_A_POSITION, _WORK_A_ROOT = 100_000, 45, 20_000
_SAMPLING_SHARE, _SAMPLING_AFTER_STOP = 2, 3_000_000
_WORK_BETWEEN_REPORTS = 200_000


class Budget:
    def __init__(self, positions: int, progress: Progress | None = None, work: int = 0) -> None:
        """Unless `work` is given, it follows from the positions."""
        self.positions, self._progress = positions, progress
        usual = _LEAST_WORK + _WORK_A_POSITION * positions + _WORK_A_ROOT * isqrt(positions)
        self.work = work or usual  # what is left for running the story
        self.for_sampling = self.work // _SAMPLING_SHARE
        self.walked = 0
        self.stopped = False  # from outside
        self._next_report = self.work

    def spend(self, work: int) -> None:
        self.work -= work
        if self.work < self._next_report:
            self._next_report = self.work - _WORK_BETWEEN_REPORTS
            self.report()

    def report(self) -> None:
        if self._progress and not self.stopped and not self._progress(self.walked):
            self.stopped, self.work = True, 0
            self.for_sampling = min(self.for_sampling, _SAMPLING_AFTER_STOP)
