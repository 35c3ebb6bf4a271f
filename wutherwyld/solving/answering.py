"""The two answers that `solve` gives, as plain data: for a whole story, and for one scene."""

from collections.abc import Sequence
from dataclasses import replace

from wutherwyld.runtime.bodies import WrittenOption
from wutherwyld.runtime.errors import ChoiceError
from wutherwyld.runtime.game import Story, story_to_play
from wutherwyld.runtime.inside import linked_of
from wutherwyld.runtime.machine import Machine
from wutherwyld.runtime.symbols import Thing
from wutherwyld.search.numbers import titled_cells
from wutherwyld.solving.arrivals import Arrivals, of_its_kind
from wutherwyld.solving.budget import POSITIONS, Budget, Progress
from wutherwyld.solving.faults import faults_of
from wutherwyld.solving.figures import Averages, Figures, fault_figures, label_of, place_of
from wutherwyld.solving.question import Question, rigged, thing_meant
from wutherwyld.solving.solution import Solution

_FEWEST_POSITIONS = 300  # for each of many starts or scenes that share a budget
_LEAST_FOR_CHANGES, _MOST_FOR_CHANGES = 5_000, 30_000


def solve_story(
    story: Story,
    assignments: Sequence[str] = (),
    *,
    positions: int = POSITIONS,
    changes: bool = False,
    progress: Progress | None = None,
    encoding: str = "utf-8",
) -> Figures:
    """Raises StoryError or ChoiceError for a bad assignment, or if there is nothing to play.

    `changes` adds each option's changes, which take a second walk. Tests hold only the characters
    that `encoding` has.
    """
    linked = linked_of(story)
    start = rigged(story, Machine(linked), assignments)
    question = Question(linked, story_to_play(linked), [start])
    averages = Averages(question)
    averages.add(solution := Solution(question, start, Budget(positions, progress)))
    figures = averages.figures() | {
        "no_win_after": _no_win_after(solution),
        "faults": [*map(fault_figures, faults_of(solution, story, assignments, encoding))],
    }
    if changes:
        # A number that steers nothing may have no end of values, so this may be only an estimate.
        enough = min(10 * len(solution.graph), _MOST_FOR_CHANGES)
        del solution
        budget = Budget(min(positions, max(enough, _LEAST_FOR_CHANGES)), progress)
        _add_changes(figures, replace(question, measures=True), budget)
    return figures


def _add_changes(figures: Figures, question: Question, budget: Budget) -> None:
    def key(option: Figures) -> tuple[object, ...]:
        return option["file"], option["line"], option["label"]

    averages, changes = Averages(question), {}
    if figures["options"] and titled_cells(question.story):
        averages.add(Solution(question, question.starts[0], budget))
        changes = {key(option): option["changes"] for option in averages.figures()["options"]}
    figures["changes_exact"] = not averages.doubts
    for option in figures["options"]:
        option["changes"] = changes.get(key(option), {})


def _no_win_after(solution: Solution) -> list[Figures]:
    """The options that can throw away a win that was possible, and yet lead on to a question."""
    graph, plays = solution.graph, solution.plays
    wins = [position for position, outcome in solution.outcomes.items() if outcome.won]
    if solution.open_asks or not wins:
        return []
    could_win = plays.leading_to(wins)
    may_win = plays.leading_to([*wins, *graph.unwalked]) if graph.unwalked else could_win
    goes_on = plays.leading_to(n for n, point in enumerate(graph.points) if point.menu)
    fatal: dict[WrittenOption, None] = {}
    harmless: set[WrittenOption] = set()
    for position, point in enumerate(graph.points):
        if point.menu and could_win[position] and not point.menu.asks:
            for (option, _), target in zip(point.menu.keys, graph.targets[position], strict=True):
                if may_win[target]:
                    harmless.add(option)
                elif goes_on[target]:
                    fatal[option] = None
    return [
        {
            "label": label_of(option),
            **place_of(option.span),
            "always": option not in harmless and not graph.unwalked,
        }
        for option in fatal
    ]


def solve_scene(
    story: Story,
    name: str,
    assignments: Sequence[str] = (),
    *,
    positions: int = POSITIONS,
    arrivals: int = 0,
    progress: Progress | None = None,
    encoding: str = "utf-8",
) -> Figures:
    """Raises ChoiceError or StoryError for an unknown thing, or a bad assignment.

    With `arrivals`, they share the budget, and the other scenes of its kind share another.
    """
    linked, scene = linked_of(story), thing_meant(story, name)
    if not arrivals:
        starts = [rigged(story, Machine(linked), assignments)]
        return card_from(story, scene, starts, assignments, positions, progress, encoding)
    scenes = of_its_kind(linked, scene)
    found = Arrivals(linked, scenes, arrivals)
    starts_of = {each: [rigged(story, m, assignments) for m in found.at(each)] for each in scenes}
    if not starts_of[scene]:
        raise ChoiceError(
            f"No simulated journey came to `{scene}`, or to another of its kind. "
            "Leave out --arrivals, and use --set."
        )
    card = card_from(story, scene, starts_of[scene], None, positions, progress, encoding)
    cards = [card]
    for other in scenes:
        if (
            other is not scene
            and starts_of[other]
            and (not progress or progress(card["positions"]))
        ):
            question = Question(linked, other, starts_of[other], is_scene=True, measures=True)
            averages = Averages(question)
            for start in question.starts:
                share = max(positions // (len(scenes) * arrivals), _FEWEST_POSITIONS)
                averages.add(Solution(question, start, Budget(share, progress)))
            cards.append({"at": other.name, **averages.figures()})
    return card | {"arrivals": len(starts_of[scene]), "among": _standing(scene, cards)}


def card_from(
    story: Story,
    scene: Thing,
    starts: Sequence[Machine],
    assignments: Sequence[str] | None = None,
    positions: int = POSITIONS,
    progress: Progress | None = None,
    encoding: str = "utf-8",
) -> Figures:
    """Averaged over some starts. Faults have tests if `assignments` make the start."""
    question = Question(linked_of(story), scene, starts, is_scene=True, measures=True)
    averages, faults = Averages(question), dict[object, Figures]()
    for start in starts:
        share = max(positions // len(starts), min(positions, _FEWEST_POSITIONS))
        averages.add(solution := Solution(question, start, Budget(share, progress)))
        for fault in map(fault_figures, faults_of(solution, story, assignments, encoding)):
            faults.setdefault((fault["code"], fault["file"], fault["line"], fault["column"]), fault)
    return {"at": scene.name, **averages.figures(), "faults": list(faults.values())}


def _standing(scene: Thing, cards: list[Figures]) -> Figures:
    """Danger is the chance of a lost ending at random, and reward the worth with the best play."""
    assert scene.parent is not None
    scenes = [
        {
            "at": card["at"],
            "title": card["title"],
            "danger": card["random_loses"],
            "reward": card["worth"],
            "exact": card["exact"],
        }
        for card in cards
    ]

    def rank(measure: str) -> int | None:
        own = scenes[0][measure]
        return None if own is None else 1 + sum(each[measure] > own for each in scenes)

    return {
        "kind": scene.parent.name,
        "exact": all(each["exact"] for each in scenes),
        "danger_rank": rank("danger"),
        "reward_rank": rank("reward"),
        "scenes": scenes,
    }
