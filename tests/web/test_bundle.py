"""The minifier has no parser, so we check that it changes no module's meaning.

It can take the spaces out of a regular expression after `=>`, or a nested template literal. If
this fails, give that expression a name of its own.
"""

import json
from pathlib import Path

from rjsmin import jsmin

from tests.web import twin
from wutherwyld import web

TYPESCRIPT = Path(__file__).parents[1] / "node_modules/typescript"
CHANGED = """((ts, modules) => {
    const tree = (node) => {
        const children = [];
        ts.forEachChild(node, (child) => void children.push(tree(child)));
        return children.length ? [node.kind, children] : [node.kind, node.text];
    };
    const parsed = (text) => JSON.stringify(tree(ts.createSourceFile("module.js", text, 99)));
    return modules.filter(([, a, b]) => parsed(a) !== parsed(b)).map(([name]) => name);
})(require(%s), %s)"""


def test_minifying_changes_no_syntax_tree(node, needs):
    needs(TYPESCRIPT.exists(), "TypeScript: npm install --prefix tests")
    paths = [*Path(web.__file__).parent.rglob("*.js"), *Path(__file__).parent.glob("*.js")]
    texts = [(path.name, path.read_text(encoding="utf-8")) for path in paths]
    modules = [(name, text, jsmin(text)) for name, text in texts] + [("unlike", "/ a/", "/a/")]
    assert twin.in_node(CHANGED % (json.dumps(str(TYPESCRIPT)), json.dumps(modules))) == ["unlike"]
