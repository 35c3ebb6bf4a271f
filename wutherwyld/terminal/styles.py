"""How the prompt's rows look."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from wutherwyld.terminal.layout import Row

# Only the terminal's own colours, and only those that read on both light and dark backgrounds.
# Cyan is faint on some light ones, so it is kept for marks.
STYLE = Style.from_dict(
    {
        "title": "bold",
        "heading": "bold",
        "rule": "dim",
        "emphasis": "italic",
        "strong": "bold",
        "note margin": "ansicyan",
        "note emphasis": "noitalic bold",
        "change": "ansimagenta",
        "question": "bold",
        "asked": "dim",
        "passed": "dim",
        "answer": "bold",
        "answer margin": "ansicyan",
        "noted": "italic",
        "written": "italic",
        "written margin": "noitalic bold ansicyan",
        "typed": "dim",
        "aside": "italic",
        "hint": "ansired",
        "term": "bold",
        "number": "bold",
        "picked": "bold",
        "odds": "dim",
        "locked": "dim",
        "picture": "italic",
        "sound": "italic",
        "caret": "bold ansicyan",
        "advice": "dim",
        "more": "bold reverse",
        "status": "reverse",
        "auto-suggestion": "fg:default dim",
        "completion-menu": "fg:default bg:default reverse",
        "completion-menu.completion.current": "fg:default bg:default noreverse bold",
    }
)


def formatted(rows: list[Row]) -> StyleAndTextTuples:
    stretches: StyleAndTextTuples = []
    for row in rows:
        stretches += [(f"class:{style}", text) for style, text in row]
        stretches.append(("", "\n"))
    return stretches[:-1]
