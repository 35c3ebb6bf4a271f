"""Finds a story's files and reads them."""
