"""Keeps one badly indented line from causing several messages."""
