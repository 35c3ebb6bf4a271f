"""The warnings, one family to a file.

`context`, `usage`, `call_graph`, `conditions` and `ranges` are the analyses that they share.
A warning must be right nearly every time, so where an analysis is unsure, there is none.
"""
