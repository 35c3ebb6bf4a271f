"""Which of a story's own options, branches and scenes were reached, and by what."""

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

from wutherwyld.check.program import Program
from wutherwyld.check.symbols import BODY, Routine, Thing
from wutherwyld.diagnostics.source import Span
from wutherwyld.syntax import nodes

Sort = Literal["option", "branch", "scene"]
_PLURALS: dict[Sort, str] = {"option": "Options", "branch": "Branches", "scene": "Scenes"}


class Target(NamedTuple):
    """Something that play could reach."""

    sort: Sort
    traced: object  # what stands for it in `Code.reached`
    span: Span
    inside: object  # the target that must be reached first, or None

    @property
    def wording(self) -> str:
        line = self.span.source.line(self.span.line).strip()
        return line if len(line) <= 80 else f"{line[:77]}..."


def targets(program: Program) -> list[Target]:
    """In file order. Tests and their fixtures are no part of the story."""
    root = program.root
    found = [
        Target("scene", thing, thing.span, None)
        for thing in program.things
        if thing.package is root and is_scene(thing, program)
    ]
    for routine in program.routines:
        if routine.package is root and routine.role != "test" and routine.final is routine:
            found += _within(routine)
    assert root.home is not None
    fixtures = root.home.path / "tests"
    skipped = {f.source for f in root.files if fixtures in Path(f.source.path).absolute().parents}
    kept = (target for target in found if target.span.source not in skipped)
    return sorted(kept, key=lambda target: (target.span.source.path, target.span.start))


def is_scene(thing: Thing, program: Program) -> bool:
    """Whether it is there to be played. A scene with nothing to show may be only a marker."""
    body = thing.find(BODY)
    has_body = isinstance(body, Routine) and bool(body.body)
    return has_body or thing.is_a(program.builtin_kind("ending"))


def _within(routine: Routine) -> Iterator[Target]:
    scene = routine.owner if routine.role == "body" and isinstance(routine.owner, Thing) else None
    pending: list[tuple[nodes.Node, object]] = [(node, scene) for node in routine.body]
    while pending:
        node, inside = pending.pop()
        if isinstance(node, nodes.Option | nodes.Branch | nodes.Arm):
            yield Target(
                "option" if isinstance(node, nodes.Option) else "branch", node, node.span, inside
            )
            inside = node
        pending += ((c, inside) for c in node.children() if not isinstance(c, nodes.Expression))


def missed(every: list[Target], reached: set[object]) -> list[Target]:
    """What was not reached, leaving out whatever lies inside something else that was not."""
    unreached = {target.traced for target in every} - reached
    return [t for t in every if t.traced in unreached and t.inside not in unreached]


def report(program: Program, by_tests: set[object], by_games: set[object]) -> str:
    every, by_either = targets(program), by_tests | by_games
    lines = [f"{'Reached by':<10}{'tests':>8}{'games':>8}{'either':>8}{'of':>8}"]
    for sort, plural in _PLURALS.items():
        traced = {target.traced for target in every if target.sort == sort}
        counts = [len(traced & reached) for reached in (by_tests, by_games, by_either)]
        share = f"{100 * counts[-1] // len(traced):>6}%" if traced else ""
        lines.append(f"{plural:<10}{''.join(f'{n:>8}' for n in (*counts, len(traced)))}{share}")
    if rest := missed(every, by_either):
        lines += ["", "Not reached (nor anything inside these):"]
        lines += [f"  {t.span.source.path}:{t.span.line}: {t.wording}" for t in rest]
    return "\n".join(lines)
