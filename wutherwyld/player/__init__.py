"""The prompt, the plain player and save slots. Private."""
