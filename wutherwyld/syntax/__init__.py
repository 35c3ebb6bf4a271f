"""Parses a file's text into lines, and then into a tree with spans.

Private, and the only layer that imports lark.
"""
