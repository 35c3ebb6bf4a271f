"""The examples in the README and the manual work as they are shown."""

import re
from itertools import chain, repeat
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        for block in re.finditer(rf"^```{language}\n(.*?)^```$", text, re.DOTALL | re.MULTILINE):
            line = text.count("\n", 0, block.start()) + 1
            yield pytest.param(block[1], id=f"{page.name}:{line}")


@pytest.mark.parametrize("example", list(blocks("wyld")))
def test_a_story(write, cli, example):
    result = cli("test", write(example), "--runs", 2)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize("example", list(blocks("python")))
def test_a_program(tmp_path, monkeypatch, capsys, example):
    monkeypatch.chdir(tmp_path)
    typed = chain(["sheet", "no such option", "1", "undo"], repeat("1"))
    exec(example, {"input": lambda _: next(typed)})
    assert capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []
