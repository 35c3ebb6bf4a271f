"""A journey as Markdown."""

import re
from contextlib import suppress
from itertools import groupby

from wutherwyld.diagnostics.printable import readable
from wutherwyld.journeys.passages import EXCHANGE, caption, paragraphs_of, passage_of
from wutherwyld.journeys.steps import Position
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.own_dice import Roll
from wutherwyld.runtime.saves.tables import Table
from wutherwyld.text.emphasis import spans_of, unmarked
from wutherwyld.text.markdown import markdown
from wutherwyld.text.sentences import tr


def journal(position: Position) -> str:
    steps, game, title = position.steps(), position.game, position.story.title
    shown = [passage for step in steps for passage in step.shown]
    with suppress(PlayError):
        if game.over and "summary" in game.panels and (summary := game.panel("summary")):
            shown += [{"kind": "heading", "text": tr("The End")}, *map(passage_of, summary)]
    shown = [passage for passage in shown if passage["text"] or "file" not in passage]
    if shown and (shown[0]["kind"], unmarked(shown[0]["text"])) == ("heading", title):
        del shown[0]
    if steps[0].is_resume:
        seed = tr(
            "Seed {seed}. Taken up from a save; what came before is not known.", seed=game.seed
        )
    else:
        seed = tr("Seed {seed}.", seed=game.seed)
    if author := position.story.title_page.author:
        seed = tr("A story by {author}. {seed}", author=_inline(author), seed=seed)
    return readable("\n\n".join([f"# {_inline(title)}", seed, *_blocks(shown)])) + "\n"


def _blocks(shown: list[Table]) -> list[str]:
    blocks = []
    pairs = zip(shown, [*(passage["kind"] for passage in shown[1:]), ""], strict=False)
    # A question that the player passed is left out.
    kept = (pair for pair in pairs if pair[0]["kind"] != "asked" or pair[1] in EXCHANGE[1:])
    for kind, run in groupby(kept, lambda pair: _run_of(pair[0])):
        if kind == "rules":
            blocks.append("\n>\n".join(f"> {_inline(_from_the_rules(p))}" for p, _ in run))
        elif kind == "line":
            lines = "\n".join(unmarked(passage["text"]) for passage, _ in run)
            fence = "`" * max([3, *(len(ticks) + 1 for ticks in re.findall("`+", lines))])
            blocks.append(f"{fence}\n{lines}\n{fence}")
        else:
            blocks += (_paragraph(kind, passage["text"], after) for passage, after in run)
    return blocks


def _run_of(passage: Table) -> str:
    return "rules" if passage["kind"] in ("note", "change", "dice") else str(passage["kind"])


def _from_the_rules(passage: Table) -> str:
    if "rolls" not in passage:
        return str(passage["text"])
    rolls = " ".join(
        tr(
            "Rolled {roll}: {faces}.",
            roll=Roll(len(roll["faces"]), roll["sides"]),
            faces=", ".join(map(str, roll["faces"])),
        )
        for roll in passage["rolls"]
    )
    return with_purpose(passage["text"], rolls)


def with_purpose(purpose: str, text: str) -> str:
    """Some words about dice, after what the story says that they are for."""
    if not purpose or purpose[-1] in ".:!?":
        return f"{purpose} {text}".strip()
    if ":" in purpose:
        return f"{purpose}. {text}"
    return tr("{purpose}: {text}", purpose=purpose, text=text)


def _paragraph(kind: str, text: str, next_kind: str) -> str:
    match kind:
        case "heading":
            return f"## {_inline(text)}"
        case "answer":
            return f"**› {_inline(unmarked(text))}**"
        case "asked" if next_kind == "written":
            # What the player writes is the body of the journal, and its question only a prompt.
            return f"*{_inline(unmarked(text))}*"
    return "\n\n".join(map(markdown, paragraphs_of(kind, spans_of(caption(kind, text) or text))))


def _inline(marked: str) -> str:
    return markdown(spans_of(marked.replace("\n", " ")))
