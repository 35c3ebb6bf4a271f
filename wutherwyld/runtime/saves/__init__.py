"""Saves: a document that names everything, so that it outlives edits to its story.

docs/saves.md describes it. Every later version must open every format that was ever released.
"""
