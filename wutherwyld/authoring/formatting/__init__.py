"""The one style for story files. Only white space changes, and never what a story means.

`layout` goes through a file's lines and comments, and hands code to `code` and paragraphs to
`prose`. `files` decides which files may be formatted, and writes them.
"""
