"""`wutherwyld write`: a page to write in, with the game playing beside the text.

`page/` is the front end, and `engine/` is the Python that answers it. `server` hosts the two on the
author's machine, and `site` writes them as a static site.
"""
