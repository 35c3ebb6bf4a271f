"""The functions that every sentence of the players' interface passes through.

Give them whole literal sentences with named placeholders, so that an extractor can find them:
`xgettext -k -ktr -ktr_plural:1,2`. Call them when the sentence is shown, not on import.
"""


def tr(message: str, /, **values: object) -> str:
    return message.format(**values)


def tr_plural(one: str, many: str, count: int, /, **values: object) -> str:
    """The form for a number, which fills the placeholder `count`."""
    return (one if count == 1 else many).format(count=count, **values)
