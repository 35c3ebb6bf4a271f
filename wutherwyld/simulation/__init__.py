"""`wutherwyld simulate`. Private.

`simulator` has one of the `players` play games, `tally` counts what happens in them, `summary`
turns the counts into figures, and `report` shows those as text or as a page.
"""
