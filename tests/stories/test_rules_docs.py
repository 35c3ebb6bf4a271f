"""The rules' manual and tests keep up with the rules."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
RULES = ROOT / "stories" / "wutherwyld"
RULE_COUNTS = {"W": 21, "E": 17, "F": 6, "I": 6, "O": 6, "H": 12}
RULE_IDS = {f"{part}{n}" for part, count in RULE_COUNTS.items() for n in range(1, count + 1)}
DECLARATION = re.compile(r"(?!always\b)(\w+) (\w+)")
MEMBER = re.compile(r"    (?:var|def|on) (\w+)")


def rule_files():
    return [path for path in sorted(RULES.rglob("*.wyld")) if path.parent.name != "tests"]


def public_names(source):
    """Top-level names, enum members, and the fields and parts of public kinds."""
    in_kind = False
    for line in source.splitlines():
        if declared := DECLARATION.match(line):
            word, name = declared.groups()
            in_kind = word == "kind" and not name.startswith("_")
            yield name
            if word == "enum":
                yield from re.findall(r"\w+", line.partition(":")[2])
        elif in_kind and (member := MEMBER.match(line)):
            yield member[1]


def test_the_reference_has_every_public_name():
    page = (ROOT / "docs" / "rules-reference.md").read_text(encoding="utf-8")
    documented = set(re.findall(r"`(?:on |def |var )?(\w+)[^`\n]*`", page))
    names = {name for path in rule_files() for name in public_names(path.read_text("utf-8"))}
    public = {name for name in names if not name.startswith("_")}
    assert {"act", "tradeoff", "cornered", "revisit", "grave_toll", "map"} <= public
    assert public - documented == set()


@pytest.mark.parametrize("path", rule_files(), ids=lambda path: path.stem)
def test_every_public_declaration_has_a_comment_to_show_on_hover(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    bare = [
        line
        for above, line in zip(["", *lines], lines, strict=False)
        if (declared := DECLARATION.match(line))
        and declared[1] != "panel"
        and not declared[2].startswith("_")
        and not above.startswith("#")
    ]
    assert bare == []


def test_every_rule_has_a_test():
    source = "".join(path.read_text("utf-8") for path in (RULES / "tests").glob("*.wyld"))
    assert set(re.findall(r'^test "([A-Z]\d+) ', source, re.MULTILINE)) == RULE_IDS


def test_every_rule_is_in_the_manual():
    page = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert set(re.findall(r"\*\*([A-Z]\d+)\b", page)) == RULE_IDS


def test_the_examples_in_the_reference_pass_their_own_tests(write, cli):
    page = (ROOT / "docs" / "rules-reference.md").read_text(encoding="utf-8")
    examples = re.findall(r"```wyld\n(.*?)```", page, re.DOTALL)
    assert examples
    for example in examples:
        run = cli("test", write(example), "--runs", 5)
        assert run.exit_code == 0, run.output
