"""Which of a story's own options, branches and scenes were reached, and by what."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from wutherwyld.compiled import outlines
from wutherwyld.compiled.story import BODY
from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.loading.with_tests import UnderTest
from wutherwyld.runtime.bodies import Line
from wutherwyld.runtime.inside import linked_of
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.symbols import Thing

Sort = Literal["option", "branch", "scene"]
Reached = set[Thing | Line]
_PLURALS: dict[Sort, str] = {"option": "Options", "branch": "Branches", "scene": "Scenes"}
_SORTS: dict[str, Sort] = {
    outlines.OPTION: "option",
    outlines.BRANCH: "branch",
    outlines.ARM: "branch",
}
_LONGEST_QUOTE = 80


class Target(NamedTuple):
    """Something that play could reach."""

    sort: Sort
    traced: Thing | Line  # what stands for it in `LinkedStory.reached`
    inside: Thing | Line | None  # the target that must be reached first

    @property
    def span(self) -> SourceRange:
        return self.traced.span

    @property
    def quote(self) -> str:
        line = self.span.source.line(self.span.line).strip()
        return line if len(line) <= _LONGEST_QUOTE else f"{line[: _LONGEST_QUOTE - 3]}..."


def targets(story: LinkedStory) -> list[Target]:
    """In file order. Used stories, tests and the files of the tests folder are left out."""
    files = story.compiled["files"]
    own_files = {
        story.sources[file]
        for file in story.compiled["packages"][-1]["files"]
        if not files[file]["name"].lower().startswith(f"{story.name.lower()}/tests/")
    }
    found = [Target("scene", thing, None) for thing in story.things if is_scene(thing, story)]
    scenes = {thing.members.get(BODY): thing for thing in story.things}
    for routine in story.routines:
        if routine.span.source in own_files and routine.role != "test":
            found += _among(story.bodies[routine].lines, scenes.get(routine))
    kept = (target for target in found if target.span.source in own_files)
    return sorted(kept, key=lambda target: (target.span.source.path, target.span.start))


def is_scene(thing: Thing, story: LinkedStory) -> bool:
    """Whether it is an ending or has a body. Other things are only data."""
    body = thing.routine(BODY)
    has_body = body is not None and bool(story.bodies[body].compiled["items"])
    return has_body or thing.is_a(story.built_in_kind("ending"))


def _among(lines: list[Line], scene: Thing | None) -> Iterator[Target]:
    for line in lines:
        if line.sort in _SORTS:
            around = (outer for outer in line.around if outer.sort in _SORTS)
            yield Target(_SORTS[line.sort], line, next(around, None) or scene)


def reached_by_tests(tested: UnderTest) -> Reached:
    """What the tests have reached in the game, though some ran with fixtures beside it."""

    def key(traced: Thing | Line) -> tuple[SourceRange, str]:
        return traced.span, traced.name if isinstance(traced, Thing) else traced.sort

    stories = {test.story for test in tested.tests}
    keys = {key(traced) for story in stories for traced in story.reached or ()}
    return {t.traced for t in targets(linked_of(tested.game)) if key(t.traced) in keys}


def missed(every: list[Target], reached: Reached) -> list[Target]:
    """The outermost targets that were not reached."""
    unreached = {target.traced for target in every} - reached
    return [t for t in every if t.traced in unreached and t.inside not in unreached]


def report(story: LinkedStory, by_tests: Reached, by_games: Reached) -> str:
    every, by_either = targets(story), by_tests | by_games
    lines = [f"{'Reached by':<10}{'tests':>8}{'games':>8}{'either':>8}{'of':>8}"]
    for sort, plural in _PLURALS.items():
        traced = {target.traced for target in every if target.sort == sort}
        counts = [len(traced & reached) for reached in (by_tests, by_games, by_either)]
        share = f"{100 * counts[-1] // len(traced):>6}%" if traced else ""
        lines.append(f"{plural:<10}{''.join(f'{n:>8}' for n in (*counts, len(traced)))}{share}")
    if rest := missed(every, by_either):
        lines += ["", "Not reached (nor anything inside these):"]
        lines += [f"  {t.span.source.path}:{t.span.line}: {t.quote}" for t in rest]
    return "\n".join(lines)
