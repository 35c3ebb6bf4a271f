"""Playing a story in a terminal.

A `Session` is the game and its commands. It tells a `Screen` what to show and what to ask, and
knows nothing of how: `prompt` draws with prompt_toolkit, and `plain` writes lines of text.
"""
