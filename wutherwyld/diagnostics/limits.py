"""The limits that turn a runaway story into a quick error."""

FILE_BYTES = 32 * 1024 * 1024
NESTING = 50
CALLS = 200
STEPS = 1_000_000
DICE = 1_000
SIDES = 1_000_000
ITEMS = 100_000
TEXT = 1_000_000
ANSWER = 10_000
SHOWN = 10_000_000
SMALLEST = -(2**63)
LARGEST = 2**63 - 1

LINES = 1_000_000  # in a file, without blank lines and comments; each costs memory
COPIES = 1_000
# Room for the longest text, with every character escaped.
WRITTEN_TEXT = 2 * TEXT + 100
# Room for the longest list, written out.
TOKENS = 2 * ITEMS + 100
# Python compiles at most 20 loops inside one another; deeper ones are split into blocks.
LOOPS = 16
# A file with this many mistakes is not a story, and reading on would only take long.
MISTAKES = 200
