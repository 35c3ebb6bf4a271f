"""A journey as Markdown."""

import re

from wutherwyld.diagnostics.printable import printable
from wutherwyld.emphasis import unmarked
from wutherwyld.player import questions
from wutherwyld.player.journey import Position
from wutherwyld.player.screen import Passage, passages
from wutherwyld.player.wrap import runs
from wutherwyld.runtime.events import marked

# What Markdown would act on anywhere in a line, and what it would at the start of one.
_MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$]")
_OPENING = re.compile(r"^(\d*)([-+=]|(?<=\d)[.)])")


def journal(position: Position) -> str:
    path, machine = position.path(), position.machine
    shown: list[Passage] = []
    for step in path:
        if step.before and step.move and step.move.verb == "choose":
            before = step.before.machine
            if asked := questions.asked(before):
                shown.append(Passage("question", asked))
            shown.append(Passage("answer", marked(before.options[int(step.move.what)])))
        shown += questions.told(step.machine)
    if machine.over and "summary" in machine.code.program.root.panels:
        shown += [Passage("heading", "The End"), *passages(machine.panel("summary"))]
    story = machine.code.program.root.story
    title = machine.words(story) if story else "A journey"
    if shown[:1] == [Passage("heading", title)]:
        del shown[0]
    partial = " Taken up from a save; what came before is not known." if path[0].begun else ""
    blocks = [f"# {_inline(title)}", f"Seed {machine.seed}.{partial}", *_blocks(shown)]
    return printable("\n\n".join(blocks)) + "\n"


def _blocks(shown: list[Passage]) -> list[str]:
    groups: list[tuple[str, list[str]]] = []
    for kind, text in shown:
        group = "note" if kind == "change" else kind
        if groups and groups[-1][0] == group and group in ("note", "line"):
            groups[-1][1].append(text)
        else:
            groups.append((group, [text]))
    return [_block(kind, texts) for kind, texts in groups]


def _block(kind: str, texts: list[str]) -> str:
    match kind:
        case "heading":
            return f"## {_inline(texts[0])}"
        case "answer":
            return f"**› {_inline(unmarked(texts[0]))}**"
        case "note":
            return "\n>\n".join(f"> {_inline(text)}" for text in texts)
        case "line":
            lines = unmarked("\n".join(texts))
            fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", lines))])
            return f"{fence}\n{lines}\n{fence}"
    return _inline(texts[0])


def _inline(text: str) -> str:
    escaped = ((_MARKUP.sub(r"\\\g<0>", run), stressed) for run, stressed in runs(text.strip()))
    return _OPENING.sub(r"\1\\\2", "".join(f"*{run}*" if on else run for run, on in escaped))
