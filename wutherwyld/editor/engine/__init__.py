"""The Python behind the editor's page: one story, and the requests that can be made of it.

It changes no file and holds nothing that the page cannot give it again, so it may be stopped at
any time. It runs in a process of its own, or in a browser's worker, and uses no threads.
"""
