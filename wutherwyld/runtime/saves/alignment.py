"""Finds a place from an old outline in a new one, or says that it cannot be sure."""

from wutherwyld.runtime.saves.outlines import ARM, MENU, OPTION, SHOW, Item, Path

# Words that stayed the same are better evidence than code, which repeats.
_CODE, _WORDS = 2, 3
_LARGEST = 1_000_000  # pairs to weigh, past which a block is not worth aligning


def follow(path: Path, old: Item, new: Item) -> Path | None:
    found: Path = []
    for depth, place in enumerate(path):
        if old.written == new.written:
            return found + path[depth:]
        partner = _partner(place, old.children, new.children)
        if partner is None:
            return None
        found.append(partner)
        old, new = old.children[place], new.children[partner]
    return found


def _partner(place: int, olds: list[Item], news: list[Item]) -> int | None:
    item = olds[place]
    if item.sort in (OPTION, ARM):
        # Their order does not matter to play, so they may move.
        before, now = [_identity(old) for old in olds], [_identity(new) for new in news]
        if before.count(before[place]) == now.count(before[place]) == 1:
            return now.index(before[place])
    partner = _aligned(place, olds, news) if len(olds) * len(news) <= _LARGEST else None
    if partner is None or _swapped(item, news[partner], olds, news):
        return None
    return partner


def _identity(item: Item) -> str:
    return item.sort + (item.words if item.sort == OPTION else item.code)


def _swapped(item: Item, partner: Item, olds: list[Item], news: list[Item]) -> bool:
    """Whether what looks like rewording is really something else moved into this place."""
    for key in (str, _identity) if item.sort == OPTION else (str,):
        before, now = [key(old) for old in olds], [key(new) for new in news]
        ours, theirs = key(item), key(partner)
        ours_is_elsewhere = now.count(ours) >= before.count(ours)
        theirs_was_elsewhere = before.count(theirs) >= now.count(theirs)
        if ours != theirs and (ours_is_elsewhere or theirs_was_elsewhere):
            return True
    return False


def _likeness(old: Item, new: Item) -> int:
    """How much speaks for two items being one. 0 means that they cannot be."""
    if old.sort != new.sort:
        return 0
    same_code = old.code == new.code
    if not old.children and not new.children:
        words = bool(old.words) and old.words == new.words
        return same_code * (1 if old.sort == SHOW else _CODE) + words * _WORDS
    words_shared = (old.all_words & new.all_words).total()
    code_shared = (old.all_code & new.all_code).total()
    if old.sort in (MENU, OPTION):
        # All menus look alike: with every word changed, its code must all still be there.
        same_code = same_code and code_shared == old.all_code.total()
    return code_shared * _CODE + words_shared * _WORDS if same_code or words_shared else 0


def _aligned(place: int, olds: list[Item], news: list[Item]) -> int | None:
    """The partner that every best alignment gives the old item, if they all agree."""
    before = _best_scores(olds[:place], news)
    after = _best_scores(olds[:place:-1], news[::-1])[::-1]
    unmatched = max(left + right for left, right in zip(before, after, strict=True))
    matched = [
        before[n] + likeness + after[n + 1] if (likeness := _likeness(olds[place], new)) else 0
        for n, new in enumerate(news)
    ]
    best = max(matched, default=0)
    return matched.index(best) if best > unmatched and matched.count(best) == 1 else None


def _best_scores(olds: list[Item], news: list[Item]) -> list[int]:
    """For each n, the best score of all of `olds` against the first n of `news`, in order."""
    scores = [0] * (len(news) + 1)
    for old in olds:
        previous, scores = scores, [0]
        for n, new in enumerate(news):
            scores.append(max(scores[n], previous[n + 1], previous[n] + _likeness(old, new)))
    return scores
