"""Names, types and lints: everything that is known about a story before play. Private."""
