"""Follows the manual as a reader would. tests/editor follows the tutorial in the editor."""

import re
import shlex
from pathlib import Path

from wutherwyld.check.lint import lint
from wutherwyld.project.files import locate

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page):
    text = (DOCS / page).read_text(encoding="utf-8")
    return re.findall(r"^```(.*?)\n(.*?)^```$", text, re.DOTALL | re.MULTILINE)


def with_piece(story, piece):
    """An indented piece goes at the end of the encounter, and any other at the end of the file."""
    if not piece.startswith(" "):
        return f"{story}\n{piece}".lstrip()
    end = re.search(r"^encounter .*\n( .*\n)+", story, re.MULTILINE).end()
    return story[:end] + piece + story[end:]


def run_session(cli, session):
    for command, shown in re.findall(
        r"^\$ wutherwyld (.*)\n((?:[^$].*\n)*)", session, re.MULTILINE
    ):
        # The random games that `test` adds take seconds, and tests/docs plays a few.
        quick = ["--runs", "1"] if command.startswith("test") else []
        result = cli(*shlex.split(command), *quick, input="")
        assert result.exit_code == ("error[" in shown), result.output
        printed = " ".join(result.output.split())
        for line in shown.replace("200 random games", "1 random game").splitlines():
            assert " ".join(line.split()) in printed, result.output


def test_the_tutorials_pieces_make_its_whole_file():
    story = ""
    *steps, (_, whole_file) = blocks("tutorial.md")
    for language, block in steps:
        if language == "diff":
            old, new = (line[1:] for line in block.splitlines())
            story = story.replace(old, new)
        else:
            story = with_piece(story, block)
    assert story == whole_file


def test_the_terminals_way(cli, write, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(blocks("tutorial.md")[-1][1], "wolf.wyld")
    [session] = [block for language, block in blocks("editors.md") if language == "console"]
    run_session(cli, session)


def test_the_recipes_draw_no_warning_and_those_for_lyretta_go_together(write):
    recipes = [block for language, block in blocks("recipes.md") if language == "wyld"]
    additions = [r.removeprefix("use lyretta") for r in recipes if r.startswith("use lyretta")]
    games = [recipe for recipe in recipes if not recipe.startswith("use")]
    assert (len(additions), len(games)) == (5, 2)
    for story in ("use lyretta" + "".join(additions), *games):
        assert lint(locate(write(story))).diagnostics == []


def recipe(words):
    [found] = [block for _, block in blocks("recipes.md") if words in block]
    return found


def test_the_pearl_diver_shows_the_odds_that_the_page_quotes(load):
    game = load(recipe("story dive")).start(dice=[6])
    game.choose("Feel")
    assert f"`{game.odds('Reach in')}`" in (DOCS / "recipes.md").read_text(encoding="utf-8")


def test_cloak_of_darkness_is_short_and_moves_without_a_loop():
    cloak = recipe("Cloak of Darkness")
    assert len(cloak.splitlines()) < 90
    assert not re.search(r"^ *while ", cloak, re.MULTILINE)
