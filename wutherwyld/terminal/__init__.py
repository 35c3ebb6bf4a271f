"""Playing in a terminal: the screens that show a session's views, and the folder of saves.

`prompt` draws with prompt_toolkit, and `plain` writes lines of text.
"""
