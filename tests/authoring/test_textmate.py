"""The editor grammar, run by the tokenizer that VS Code uses."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from wutherwyld.check.packages import read_file
from wutherwyld.project.bundled import GRAMMAR, STORIES
from wutherwyld.syntax import keywords, nodes
from wutherwyld.syntax.keywords import RESERVED

HERE = Path(__file__).parent
# A line, a piece of it, and how that piece's innermost scope begins.
CASES = [
    ('encounter hare "The Hare" in vale 1..3:', "encounter", "storage.type"),
    ('encounter hare "The Hare" in vale 1..3:', "hare", "entity.name.class"),
    ('encounter hare "The Hare" in vale 1..3:', "The Hare", "string.quoted"),
    ("scene 𠮷野_café:", "𠮷野_café", "entity.name.class"),
    ("scene कहानी:", "कहानी", "entity.name.class"),
    ("amend procedure camp:", "camp", "entity.name.function"),
    ("kind thread is scene:", "is", "storage.modifier"),
    ("var gold = 0  # coins", "# coins", "comment"),
    ('def tag = "# 1"', "# 1", "string.quoted"),
    ("    > if only # she knew", "if only # she knew", "string.unquoted.prose"),
    ("    > 🐉 {day - 1} days", "day", "variable.other"),
    ("    > {day - 1} days", "days", "string.unquoted.prose"),
    ('    > {vary("a {x}", "b}")} end', "b}", "string.quoted"),
    ('    > {vary("a {x}", "b}")} end', "end", "string.unquoted.prose"),
    ("    > \\{not code}", "not code}", "string.unquoted.prose"),
    ("    > so *very* cold", "very", "markup.italic"),
    ("    > 2 * 3 * 4", "2 * 3 * 4", "string.unquoted.prose"),
    ("    * [if a in [b, c]] [pay 1 gold] Go [slowly]", "pay", "keyword.control"),
    ("    * [if a in [b, c]] [pay 1 gold] Go [slowly]", "Go [slowly]", "markup.bold"),
    ("    * [as think] Think", "as", "keyword.control"),
    ("anytime:", "anytime", "keyword.control"),
    ("anytime noon:", "noon", "entity.name.class"),
    ("    ? [routine] Keep it?", "routine", "keyword.control"),
    ("    ! You roll {2d6}.", "2d6", "constant.numeric.dice"),
    ("    let d6x = 1", "d6x", "variable.other"),
    ("    act insight:", "act", "entity.name.function"),
    ("    return fury", "return", "keyword.control"),
    ("    iffy += 1", "iffy", "variable.other"),
    ("    end perished", "end", "keyword.control"),
    ("    end = 3", "end", "variable.other"),
    ("    on revisit:", "revisit", "entity.name.function"),
    ("    goto yard", "goto", "keyword.control"),
    ("    goto = 3", "goto", "variable.other"),
    ('    answer "Ada"', "answer", "keyword.control"),
    ('    picture "a.png", "A cart"', "picture", "entity.name.function"),
    ("    >> and {so} on", "so", "variable.other"),
    ("    >> and {so} on", "on", "string.unquoted.prose"),
    ("    || /_\\ {*.*} # x", "/_\\ {*.*} # x", "markup.inline.raw"),
    ("    > so **never** again", "never", "markup.bold"),
    ("    > so **not *ever* again**", "ever", "markup.italic"),
    ("    > d*mn and bl*st", "mn and bl", "string.unquoted.prose"),
    ("    > un*believ*able", "believ", "markup.italic"),
    ('    * [needs key, "a key"] [no odds] Go', "needs", "keyword.control"),
    ('    * [needs key, "a key"] [no odds] Go', "no odds", "keyword.control"),
    ("    let x = 4dF + 2D6 + 4d6kh3 + D6", "4dF", "constant.numeric.dice"),
    ("    let x = 4dF + 2D6 + 4d6kh3 + D6", "2D6", "constant.numeric.dice"),
    ("    let x = 4dF + 2D6 + 4d6kh3 + D6", "4d6kh3", "constant.numeric.dice"),
    ("    let x = 4dF + 2D6 + 4d6kh3 + D6", "D6", "variable.other"),
    ('    51–99: "Fog"', "–", "keyword.operator"),
    ("renamed hare.fed to hare.full", "to", "keyword.control"),
    ("    var seen = 0", "var", "storage.type"),
]
HALF_TYPED = ['    let x = "open {a + "b', "    * [if a in [b", "    > {oops", "    * ", "    * ["]
FILES = sorted([*STORIES.glob("wutherwyld/*.wyld"), *STORIES.glob("lyretta/finale/*.wyld")])


@pytest.fixture(scope="module")
def tokens(needs):
    """Each text's lines of tokens, from one run of node."""
    needs(shutil.which("node"), "Node.js")
    needs((HERE.parent / "node_modules").is_dir(), "`npm install --prefix tests --no-package-lock`")
    texts = [line for line, _, _ in CASES] + [f"    x = {word} y" for word in RESERVED]
    texts += [f"{line}\n    pass" for line in HALF_TYPED]
    texts += [path.read_text(encoding="utf-8") for path in FILES]
    command = ["node", HERE / "tokenize.js", GRAMMAR / "wyld.tmLanguage.json"]
    printed = subprocess.check_output(command, input=json.dumps(texts).encode())
    return dict(zip(texts, json.loads(printed), strict=True))


def innermost(line, piece):
    return next(scopes.split()[-1] for text, scopes in line if text.strip() == piece)


@pytest.mark.parametrize(("line", "piece", "scope"), CASES)
def test_a_piece_has_its_scope(tokens, line, piece, scope):
    assert innermost(tokens[line][0], piece).startswith(scope)


def test_every_reserved_word_stands_out(tokens):
    for word in RESERVED:
        scope = innermost(tokens[f"    x = {word} y"][0], word)
        assert scope.startswith(("keyword", "constant.language", "variable.language")), word


@pytest.mark.parametrize("words", [n for n in vars(keywords) if n.isupper() and n != "TYPES"])
def test_the_grammar_has_every_keyword(words):
    grammar = json.loads((GRAMMAR / "wyld.tmLanguage.json").read_bytes())
    patterns = re.findall(r'"(?:match|begin)": "(.*)"', json.dumps(grammar, indent=1))
    known = set(re.findall(r"[a-z]+", re.sub(r"\\\\.", " ", " ".join(patterns))))
    # Any two words at the margin are coloured as a declaration.
    assert getattr(keywords, words) - {"table", "panel"} <= known


@pytest.mark.parametrize("line", HALF_TYPED)
def test_a_half_typed_line_does_not_colour_the_next(tokens, line):
    assert tokens[f"{line}\n    pass"][1][-1] == ["pass", "keyword.control.wyld"]


def test_the_grammar_and_the_parser_agree_on_bundled_files(tokens):
    expected = {
        nodes.Name: ("variable", "entity", "storage"),
        nodes.Constant: ("constant", "keyword.operator"),  # a negative number starts with its sign
        nodes.Dice: ("constant.numeric.dice",),
        nodes.Option: ("keyword.control.marker",),
        nodes.Show: ("punctuation.definition.quote", "keyword.other.marker"),
    }
    compared = 0
    for path in FILES:
        file = read_file(path, True)
        lines = [[s for text, s in line for _ in text] for line in tokens[file.source.text]]
        for node in (below for declaration in file.declarations for below in declaration.walk()):
            if type(node) in expected:
                scopes = lines[node.span.line - 1][node.span.column - 1]
                assert scopes.split()[-1].startswith(expected[type(node)]), node.span
                compared += 1
    assert compared > 1000


def test_the_extension_names_files_that_exist():
    manifest = json.loads((GRAMMAR / "package.json").read_text(encoding="utf-8"))
    (language,), (grammar,) = (manifest["contributes"][key] for key in ("languages", "grammars"))
    assert (GRAMMAR / manifest["main"]).is_file()
    assert "comments" in json.loads((GRAMMAR / language["configuration"]).read_bytes())
    assert json.loads((GRAMMAR / grammar["path"]).read_bytes())["scopeName"] == grammar["scopeName"]
