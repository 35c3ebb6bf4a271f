"""Lint's work grows in step with the story. Work is counted in calls, so nothing is timed."""

import cProfile

import pytest

from wutherwyld.syntax import grammar


def each(line, size):
    return "".join(line.replace("@", str(n)).replace("$", str(n + 1)) + "\n" for n in range(size))


SHAPES = {
    "a lost chain of scenes": lambda n: each("scene s@:\n play s$", n) + f"scene s{n}\nstory t",
    "a circle with one way out": lambda n: (
        each("scene s@:\n * [once] On\n  play s$", n) + f"story s{n}:\n * Again\n  play s0\n * Stop"
    ),
    "a long elif": lambda n: (
        "story t:\n let x = d9999\n if x == 0:\n  pass\n" + each(" elif x == $0:\n  pass", n)
    ),
    "many menus in one loop": lambda n: (
        each("var v@ = 0", n)
        + "story t:\n while v0 < 9:\n"
        + each("  ?\n  * [once] A\n   v@ += 1\n  * [if v@ > 1] B", n)
    ),
    "one wide menu": lambda n: (
        each("var v@ = 0", n) + "story t:\n" + each(" * [if v@ > 0] Take @\n  v@ += 1", n)
    ),
    "many loops and listings": lambda n: (
        each("scene s@:\n while true:\n  for x in every(scene):\n   play x", n)
        + "story t:\n play s0"
    ),
    "many formulas": lambda n: (
        each("def f@: int = f$ + 1", n) + f"def f{n} = 1\nstory t:\n > {{f0}}"
    ),
    "many members": lambda n: (
        f"enum e: {each('m@,', n).replace(chr(10), ' ')} z\nstory t:\n match pick(every(e)):\n"
        + each("  m@:\n   pass", n)
    ),
}


@pytest.mark.parametrize("shape", SHAPES)
def test_three_times_the_story_is_three_times_the_work(findings, shape):
    def work(size):
        grammar.parse.cache_clear()
        profile = cProfile.Profile()
        profile.runcall(findings, SHAPES[shape](size))
        return sum(entry.callcount for entry in profile.getstats())

    work(2)
    assert work(75) < 3.2 * work(25)
