"""Story tests, random play, shrinking, coverage and the pytest plugin. Private."""
