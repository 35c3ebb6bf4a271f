"""Finds the name that a misspelt one was meant to be."""

from collections.abc import Iterable


def nearest(name: str, candidates: Iterable[str]) -> str | None:
    from difflib import get_close_matches  # only a faulty story waits for it

    wanted = name.casefold()[:100]
    by_folded = {candidate.casefold(): candidate for candidate in sorted(candidates)}
    # Two letters typed the wrong way round count for much in a short name.
    swaps = (
        wanted[:n] + wanted[n + 1] + wanted[n] + wanted[n + 2 :] for n in range(len(wanted) - 1)
    )
    near = [spelling for spelling in (wanted, *swaps) if spelling in by_folded]
    near = near or get_close_matches(wanted, by_folded, 1, 0.74)
    return by_folded[near[0]] if near else None


def did_you_mean(name: str, candidates: Iterable[str]) -> str:
    near = nearest(name, candidates)
    return f"Did you mean `{near}`?" if near else ""
