"""Every word of the language. Only those in RESERVED cannot be names."""

VALUES = frozenset({"true", "false", "none", "self"})
OPERATORS = frozenset({"and", "or", "not", "in"})
CONTROL = frozenset({"if", "elif", "else", "for", "while", "match", "return", "break", "pass"})
RESERVED = VALUES | OPERATORS | CONTROL | {"let", "on"}

# Words that begin a line: in a body, in a thing's block, in a test and at the left margin.
STATEMENTS = CONTROL | {"let", "play", "end"}
MEMBERS = frozenset({"var", "def", "on"})
DIRECTIONS = frozenset({"seed", "dice", "choose", "expect"})
DECLARATIONS = frozenset(
    {"use", "enum", "kind", "table", "panel", "always", "test", "amend", "var", "def", "procedure"}
)
RENAMING = frozenset({"renamed", "to"})
ANYTIME = frozenset({"anytime"})

# The words of tags.
OPTION_TAGS = frozenset({"if", "for", "once", "as", "pay", "needs", "no", "odds"})
QUESTION_TAGS = frozenset({"routine"})

# Words in the middle of a declaration or a type.
LINKS = frozenset({"is", "of", "copies"})
TYPES = frozenset({"int", "bool", "text", "list", "table"})
