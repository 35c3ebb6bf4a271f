"""Plays a little of Lyretta in a terminal and draws its screen as docs/play.svg.

python -m tests.terminal.picture
"""

import os
import tempfile
from html import escape
from itertools import groupby

from tests.terminal.pseudo_terminal import ROOT, Terminal

SEED, ANSWERS, TYPING = 8, "1, 1, 1, 1, 1", "coat"
COLUMNS, ROWS = 84, 40
CELL, LINE, PAD = 8.4, 18, 16
DARK = {"ground": "#1b1e24", "default": "#dcdfe4", "cyan": "#56b6c2", "magenta": "#d19ae0"}


def svg(screen, colours):
    width, height = screen.columns * CELL + 2 * PAD, screen.lines * LINE + 2 * PAD
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {height}" '
        f'width="{width:g}" font-family="Menlo,Consolas,\'DejaVu Sans Mono\',monospace" '
        f'font-size="14" fill="{colours["default"]}">',
        f'<rect width="100%" height="100%" rx="8" fill="{colours["ground"]}"/>',
    ]
    for y in range(screen.lines):
        row = [(x, screen.buffer[y][x]) for x in range(screen.columns)]
        for look, cells in groupby(row, lambda cell: cell[1]._replace(data="")):
            cells = list(cells)
            text = "".join(cell.data for _, cell in cells)
            parts += stretch(cells[0][0], y, text, look, colours)
    x, y = PAD + screen.cursor.x * CELL, PAD + screen.cursor.y * LINE
    return "\n".join([*parts, f'<rect x="{x:g}" y="{y}" width="2" height="{LINE}"/>', "</svg>\n"])


def stretch(column, row, text, look, colours):
    x, y, fill = PAD + column * CELL, PAD + row * LINE, look.fg
    if look.reverse:
        yield f'<rect x="{x:g}" y="{y}" width="{len(text) * CELL:g}" height="{LINE + 0.5}"/>'
        fill = "ground"
    if words := text.strip():
        x += (len(text) - len(text.lstrip())) * CELL
        style = (
            f' fill="{colours[fill]}"' * (fill != "default")
            + ' font-weight="bold"' * look.bold
            + ' font-style="italic"' * look.italics
            + ' opacity=".6"' * look.blink
        )
        place = f'x="{x:g}" y="{y + 14}" textLength="{len(words) * CELL:g}"'
        yield f"<text {place}{style}>{escape(words, False).replace(' ', chr(0xA0))}</text>"


def main():
    with tempfile.TemporaryDirectory() as home:
        os.environ["WUTHERWYLD_HOME"] = home
        with Terminal("--seed", SEED, columns=COLUMNS, rows=ROWS) as terminal:
            terminal.until("1. ")
            terminal.enter(ANSWERS, then="%")
            terminal.keys(TYPING, then=f"\n› {TYPING}")
            terminal.until(lambda: "Momentum" in terminal.rows[-1])
            (ROOT / "docs/play.svg").write_text(svg(terminal.screen, DARK), encoding="utf-8")


if __name__ == "__main__":
    main()
