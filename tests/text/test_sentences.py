import ast
from pathlib import Path
from string import Formatter

import wutherwyld


def calls():
    for path in Path(wutherwyld.__file__).parent.rglob("*.py"):
        if "wutherwyld.text.sentences" in (source := path.read_text(encoding="utf-8")):
            for node in ast.walk(ast.parse(source)):
                if isinstance(node, ast.Call) and ast.unparse(node.func) in ("tr", "tr_plural"):
                    yield f"{path.name}:{node.lineno}", node


def test_every_message_is_a_literal_whose_named_placeholders_are_all_given():
    found = list(calls())
    assert len(found) > 100
    for place, call in found:
        plural = call.func.id == "tr_plural"
        given = {keyword.arg for keyword in call.keywords}
        for message in call.args[: 1 + plural]:
            assert isinstance(message, ast.Constant), place
            named = {name for _, name, _, _ in Formatter().parse(message.value) if name is not None}
            assert named - ({"count"} if plural else set()) == given, place
