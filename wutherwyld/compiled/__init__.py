"""What a compiled story is: data that JSON can hold, between the compiler and the engines.

`story` has its declarations and `instructions` its code. The format is private, and may change
in any release. Tuples come back from JSON as lists, so readers must take either.
"""
