"""The chances of the roll that an option leads to.

The option is followed on a fork to its roll (`finding`), and that call is run for every way
that its dice can fall (`exact`) or, if those are too many, for a sample of them (`estimate`). So
the odds come from the story's own rules, and there is no second copy of them to go stale.

Every budget is counted in work, not time, so that odds are the same everywhere.
"""

from wutherwyld.runtime.odds.chances import Odds, odds_of, shares_of

__all__ = ["Odds", "odds_of", "shares_of"]
