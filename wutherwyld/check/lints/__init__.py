"""The warnings: what is legal, but unlikely to be what the writer meant."""
