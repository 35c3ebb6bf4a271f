"""Games that stop with none of their story's endings."""

import pytest

STORY = """\
ending dead
var hp = 3:
    on change(wanted):
        hp = wanted
        if hp <= 0:
            end dead
story tale:
    * Jump
        hp -= d3
    * Lie down
        end dead
"""


def test_lint_warns_though_an_on_change_may_end_it(write, cli):
    assert "story.wyld:9:9: warning[no-ending]" in cli("lint", write(STORY)).output


@pytest.mark.parametrize("story", [STORY, "ending dead\nstory tale:\n    > Hello.\n"])
def test_random_games_give_a_test_that_fails_until_it_is_mended(write, cli, story):
    result = cli("test", write(story))
    assert (result.exit_code, result.output.count("error[no-ending]")) == (1, 1)
    test = "\n".join(result.output.partition("# Paste")[2].splitlines()[1:-1])
    assert "0 passed, 1 failed" in cli("test", write(story + test), "--runs", 0).output
    assert cli("test", write(f"{story}    end dead\n{test}")).exit_code == 0


def test_an_add_on_is_held_to_the_endings_of_the_story_that_it_plays(write, cli):
    write(STORY, "base.wyld")
    assert "error[no-ending]" in cli("test", write('use "base"\nscene spare')).output


def test_the_endings_of_used_rules_do_not_count(write, cli):
    write("ending dead", "base.wyld")
    assert cli("test", write('use "base"\nstory tale:\n    > Hello.')).exit_code == 0
