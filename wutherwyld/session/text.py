"""Text with emphasis, as a tuple of spans."""

from wutherwyld import Span

Text = tuple[Span, ...]


def plain(text: str) -> Text:
    return (Span(text),) if text else ()


def text_of(spans: Text) -> str:
    return "".join(span.text for span in spans)


def sliced(spans: Text, start: int, end: int) -> Text:
    """The characters from `start` up to `end`, with their emphasis."""
    found, at = [], 0
    for span in spans:
        if part := span.text[max(start - at, 0) : max(end - at, 0)]:
            found.append(span._replace(text=part))
        at += len(span.text)
    return tuple(found)
