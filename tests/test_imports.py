"""No files import each other in a circle, not even for types or inside a function."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

import wutherwyld


def test_python_has_no_circle_of_imports():
    graph = grimp.build_graph("wutherwyld", cache_dir=None)
    imports = {name: graph.find_modules_directly_imported_by(name) for name in graph.modules}
    assert "wutherwyld.runtime.state" in imports["wutherwyld.runtime.machine"]
    TopologicalSorter(imports).prepare()  # raises CycleError, which names the circle


def test_javascript_has_no_circle_of_imports():
    imports = {
        path: {
            (path.parent / name).resolve()
            for name in re.findall(r'from "(\.[^"]+)";', path.read_text(encoding="utf-8"))
        }
        for path in Path(wutherwyld.__file__).resolve().parent.rglob("*.js")
    }
    assert sum(map(len, imports.values())) > 100
    TopologicalSorter(imports).prepare()
