"""A routine's outline: for each statement, a hash of its code and a hash of its words.

A save names its places by their paths in an outline, and carries the outline, so that they can
be found again after an edit. The written form and the hashes are part of the save format:

    l000000(p1a2b3c:4d5e6f m7a8b9c(O000000:0d1e2f))

An item is a letter for its sort, its code's hash, its words' hash if it has any, and its children.
"""

from zlib import crc32

SHOW, LINE, IF, BRANCH, MATCH, ARM, LOOP, WHILE, MENU, OPTION = "pliBcAfwmO"


def outline_hash(text: str) -> str:
    return f"{crc32(text.encode('utf-8', 'replace')) & 0xFFFFFF:06x}"
