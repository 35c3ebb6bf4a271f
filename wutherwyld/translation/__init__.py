"""Translations: a story's messages, and the .po files that hold them.

A translation leaves the story's tree as it is. `apply` notes in the `Program` which text stands in
for which, and the compiler takes its words from there and all else from the source.
"""
