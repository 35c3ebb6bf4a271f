"""Playing a story many times over: stepping, keys and costs for a search, and their helpers."""
