"""Story tests, random play, shrinking, coverage and simulation. Private."""
