"""Gives generated code the objects of one story, and can keep that code for the next story."""

import ast
from types import CodeType
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from wutherwyld.runtime import recursion
from wutherwyld.runtime.bodies import Body, Probe
from wutherwyld.runtime.events import Option
from wutherwyld.runtime.linked_story import Function, LinkedStory
from wutherwyld.runtime.python import ast_nodes as py
from wutherwyld.runtime.python.expressions import Link, Manner
from wutherwyld.runtime.python.statements import Emitter
from wutherwyld.runtime.tracebacks import BODY_GLOBAL

_MOST_KEPT = 4_096


class _Code(NamedTuple):
    module: CodeType
    functions: int  # how many it defines
    links: dict[str, Link]
    fixed_labels: dict[int, str]


# A story that is `rebuilt` has the same bodies, and often needs the same code again.
_made = WeakKeyDictionary[Body, dict[tuple[int | None, Manner], _Code]]()


def build(story: LinkedStory, code: Body | Probe) -> list[Function]:
    (body, probe), manner = _parts(code), _manner(story, code)
    made = _made.setdefault(body, {})
    if (probe, manner) not in made:
        made[probe, manner] = _generated(body, probe, manner)
    return _functions(made[probe, manner], story, body)


class CodeCache:
    """Knows code by what it is made from, so it serves any story, however that was edited."""

    def __init__(self) -> None:
        self._contents = WeakKeyDictionary[Body, str]()
        self._kept: dict[tuple[str, int | None, Manner], _Code] = {}  # the last used is last

    def build(self, story: LinkedStory, code: Body | Probe) -> list[Function]:
        (body, probe), manner = _parts(code), _manner(story, code)
        if body not in self._contents:
            self._contents[body] = repr({**body.compiled, "places": None})
        key = self._contents[body], probe, manner
        found = self._kept.pop(key) if key in self._kept else _generated(body, probe, manner)
        self._kept[key] = found
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return _functions(found, story, body)


def _parts(code: Body | Probe) -> tuple[Body, int | None]:
    return (code, None) if isinstance(code, Body) else code


def _manner(story: LinkedStory, code: Body | Probe) -> Manner:
    may_wait = isinstance(code, Body) and code.routine.may_wait
    return Manner(may_wait, story.reached is not None, story.silent, story.explaining)


def _generated(body: Body, probe: int | None, manner: Manner) -> _Code:
    def generate() -> _Code:
        emitter = Emitter(body.compiled, manner)
        functions = emitter.blocks() if probe is None else emitter.probe(probe)
        py.give_lines(module := ast.Module(functions, []))
        code = compile(module, "<story>", "exec")
        return _Code(code, len(functions), emitter.links, emitter.fixed_labels)

    return recursion.with_room(generate)


def _functions(code: _Code, story: LinkedStory, body: Body) -> list[Function]:
    names: dict[str, Any] = {name: link(story, body) for name, link in code.links.items()}
    names |= {BODY_GLOBAL: body, "__builtins__": {}}
    exec(code.module, names)
    blocks = [names[py.block(number)] for number in range(code.functions)]
    for number, label in code.fixed_labels.items():
        written = body.options[number]
        names[f"option{number}"] = Option(written, blocks[written.declared["block"]], label)
    return blocks
