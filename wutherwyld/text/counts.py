"""Counts and percentages as they are printed."""

from fractions import Fraction


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def whole_percent(share: float | Fraction) -> int:
    """A half rounds up."""
    return int((200 * share + 1) / 2)


def percent(share: float | Fraction) -> str:
    """What can happen is never shown as 0%, nor what can fail as 100%."""
    rounded = whole_percent(share)
    if 0 < share < 1 and rounded in (0, 100):
        return "<1%" if rounded == 0 else ">99%"
    return f"{rounded}%"
