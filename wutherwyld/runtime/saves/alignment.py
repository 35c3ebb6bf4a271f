"""Finds a place from an old outline in a new one, or says that it cannot be sure."""

from collections.abc import Callable, Container

from wutherwyld.compiled.outlines import ARM, BRANCH, IF, LINE, MENU, OPTION, SHOW, WHILE
from wutherwyld.runtime.outlines import Item, Path

# Words that stayed the same are better evidence than code, which repeats.
_CODE, _WORDS = 2, 3
_LARGEST = 1_000_000  # pairs to weigh, past which a block is not worth aligning


def same_ignoring_renames(old: Item, new: Item, inserting: Container[str]) -> bool:
    """Whether renaming could turn one item into the other.

    They have one shape, nothing in them has moved, and their words are the same, but for those
    that hold an insertion.
    """
    if old.written == new.written:
        return True
    olds, news = ([each for each, _ in whole.walk()] for whole in (old, new))
    if len(olds) != len(news):
        return False
    changed = [(a, b) for a, b in zip(olds, news, strict=True) if _head(a) != _head(b)]
    return {_head(a) for a, _ in changed}.isdisjoint(_head(b) for _, b in changed) and all(
        (a.sort, len(a.children)) == (b.sort, len(b.children))
        and (a.words == b.words or b.words in inserting)
        for a, b in changed
    )


def _head(item: Item) -> str:
    return f"{item.sort}{item.code}{item.words} {len(item.children)}"


def follow(path: Path, old: Item, new: Item) -> Path | None:
    """Where play that had reached this place goes on."""
    item = old.along(path)[-1]
    if found := _descend(path, old, new):
        olds, news = ([each for each, _ in whole.walk()] for whole in (old, new))
        if not _swapped(item, new.along(found)[-1], olds, news):
            return found
    # It may be where it was, but for an `if` or a `while` put round it or taken away.
    flat, flat_old, flat_new = _flattened(item), _flattened(old), _flattened(new)
    start, goal = _sole(flat, flat_old), _sole(flat, flat_new)
    if start and goal and _descend(start, flat_old, flat_new) == goal:
        return _sole(item, new)
    return None


def follow_mark(path: Path, old: Item, new: Item) -> Path | None:
    """Where a `[once]` or `vary` mark now belongs. Unlike play, it follows its line anywhere."""
    item = old.along(path)[-1]
    return follow(path, old, new) or (_sole(item, old) and _sole(item, new))


def _sole(item: Item, whole: Item) -> Path | None:
    paths = [path for each, path in whole.walk() if each.written == item.written]
    return paths[0] if len(paths) == 1 else None


def _flattened(item: Item) -> Item:
    children: list[Item] = []
    for child in map(_flattened, item.children):
        children += child.children if child.sort in (IF, BRANCH, WHILE) else [child]
    return Item(item.sort, item.code, item.words, children)


def _descend(path: Path, old: Item, new: Item) -> Path | None:
    found: Path = []
    for depth, place in enumerate(path):
        if old.written == new.written:
            return found + path[depth:]
        partner = _partner(place, old.children, new.children, inside=depth + 1 < len(path))
        if partner is None:
            return None
        found.append(partner)
        old, new = old.children[place], new.children[partner]
    return found


def _partner(place: int, olds: list[Item], news: list[Item], inside: bool) -> int | None:
    item = olds[place]
    # The order of alternatives does not matter once one is taken, so they may move. A place
    # inside one goes with its block, whatever now heads that.
    keys: list[Callable[[Item], str]] = []
    if inside and item.sort in (OPTION, ARM, BRANCH) and any(c.all_words for c in item.children):
        keys.append(lambda each: each.block)
    if item.sort in (OPTION, ARM):
        keys.append(_identity)
    for key in keys:
        before, now = [key(old) for old in olds], [key(new) for new in news]
        if before.count(before[place]) == now.count(before[place]) == 1:
            return now.index(before[place])
    partner = _aligned(place, olds, news) if len(olds) * len(news) <= _LARGEST else None
    if partner is None or _swapped(item, news[partner], olds, news):
        return None
    if item.sort == OPTION and _swapped(item, news[partner], olds, news, _identity):
        return None
    return partner


def _identity(item: Item) -> str:
    return item.sort + (item.words if item.sort == OPTION else item.code)


def _swapped(
    item: Item, partner: Item, olds: list[Item], news: list[Item], key: Callable[[Item], str] = str
) -> bool:
    """Whether what looks like rewording is really something else moved into this place."""
    before, now = [key(old) for old in olds], [key(new) for new in news]
    ours, theirs = key(item), key(partner)
    ours_is_elsewhere = now.count(ours) >= before.count(ours)
    theirs_was_elsewhere = before.count(theirs) >= now.count(theirs)
    return ours != theirs and (ours_is_elsewhere or theirs_was_elsewhere)


def _likeness(old: Item, new: Item) -> int:
    """How much speaks for two items being one. 0 means that they cannot be."""
    if old.sort != new.sort:
        return 0
    same_code = old.code == new.code
    if not old.children and not new.children and old.sort != OPTION:
        words = bool(old.words) and old.words == new.words
        return same_code * (1 if old.sort == SHOW else _CODE) + words * _WORDS
    words_shared = (old.all_words & new.all_words).total()
    code_shared = (old.all_code & new.all_code).total()
    if old.sort in (MENU, OPTION):
        # All menus look alike: with every word changed, its code must all still be there.
        same_code = same_code and code_shared == old.all_code.total()
        # An option of prose alone has no code to be known by.
        same_code &= old.sort == MENU or any(each.sort == LINE for each, _ in old.walk())
        # Nor do a few stray lines of prose make a rewritten menu the same one.
        if old.sort == MENU and 2 * words_shared < old.all_words.total():
            labels = {each.words for each in old.children if each.words}
            if not same_code and labels.isdisjoint(each.words for each in new.children):
                return 0
    elif not old.all_words:
        # With no words to go by, a loop or a branch whose test was changed is known by its block.
        same_code = same_code or old.block == new.block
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
    if best <= unmatched or matched.count(best) > 1:
        return None
    partner, item = matched.index(best), olds[place]
    # A stray "Leave" in common is too little to choose between two menus that could both be it.
    words_kept = (item.all_words & news[partner].all_words).total()
    if item.sort == MENU and 2 * words_kept < item.all_words.total():
        if sum(score > unmatched for score in matched) > 1 and item.words != news[partner].words:
            return None
    return partner


def _best_scores(olds: list[Item], news: list[Item]) -> list[int]:
    """For each n, the best score of all of `olds` against the first n of `news`, in order."""
    scores = [0] * (len(news) + 1)
    for old in olds:
        previous, scores = scores, [0]
        for n, new in enumerate(news):
            scores.append(max(scores[n], previous[n + 1], previous[n] + _likeness(old, new)))
    return scores
