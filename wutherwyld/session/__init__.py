"""One sitting at a story: its commands, its undo history and its saves.

A `Session` takes a typed line and gives a `View`. It prints nothing and waits for nothing, keeps
files only through a `Store`, and reaches the story only through the public `Story` and `Game`.
"""
