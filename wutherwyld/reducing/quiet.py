"""A story that plays the same games as another, with the same values, and builds no shown text.

Random players read none of it. An insertion that can fail is still worked out. A game in it meets
a fault when the other would, but not always the same one, and it counts fewer steps.
"""

from contextlib import suppress

from wutherwyld.reducing.bodies import with_blocks
from wutherwyld.reducing.flow import Code, Flow, Unknown, arguments_of
from wutherwyld.reducing.inlining import Inliner
from wutherwyld.reducing.operation_uses import ROLLING
from wutherwyld.reducing.sliced_values import WHOLE
from wutherwyld.reducing.slicing import Slicer
from wutherwyld.reducing.uses import Use
from wutherwyld.runtime.bodies import Body, Probe
from wutherwyld.runtime.errors import PlayError
from wutherwyld.runtime.game import story_to_play
from wutherwyld.runtime.linked_story import Function, LinkedStory
from wutherwyld.runtime.python.building import build
from wutherwyld.runtime.symbols import Cell, Routine
from wutherwyld.search import stepping
from wutherwyld.search.rng import Rng
from wutherwyld.search.states import cost_of

# In steps. Games that would cost less than this are played sooner than the story is sliced.
_LEAST_COST, _COST_A_ROUTINE = 5_000_000, 8_000
_TRIAL_GAMES, _TRIAL_CHOICES = 2, 300


def is_worth_quieting(story: LinkedStory, games: int) -> bool:
    """Judged by the cost of a few games."""
    cost, rng = 0, Rng(0)
    with suppress(PlayError):
        for _ in range(_TRIAL_GAMES):
            machine = stepping.begin(story, rng.seed())
            for _ in range(_TRIAL_CHOICES):
                cost += cost_of(machine)
                if machine.over:
                    break
                machine = stepping.advance(machine, rng.pick(machine.options))
    return cost * games // _TRIAL_GAMES > max(_LEAST_COST, _COST_A_ROUTINE * len(story.routines))


def quiet(story: LinkedStory) -> LinkedStory:
    """It is the story itself, if that has an instruction that is unknown, or nests too deeply."""
    wanted: dict[Cell | Routine, Use] = dict.fromkeys([*story.cells, *story.always], WHOLE)
    formulas = [*story.always, *story.panels.values()]
    try:
        slicer = _QuietSlicer(Flow(story, story_to_play(story), formulas, [story.start]), wanted)
        inliner = Inliner(story, slicer.blocks)
        always = inliner.join(story.always)
    except (Unknown, RecursionError):
        return story

    def build_sliced(linked: LinkedStory, code: Body | Probe) -> list[Function]:
        if isinstance(code, Body) and code.routine in slicer.blocks:
            code = with_blocks(code, inliner.blocks_of(code.routine))
        return build(linked, code)

    other = story.rebuilt(silent=True)
    other.build, other.always = build_sliced, always
    return other


class _QuietSlicer(Slicer):
    """Keeps every assignment and every roll, and uses none of the solver's own operations."""

    def conclude(self) -> None:
        self.rolls = 0
        super().conclude()

    def _statement(self, statement: Code) -> list[Code]:
        if statement[0] == "set":
            self.need((self.routine, statement[1]), WHOLE)
        return [statement] if statement[0] == "offer_anytime" else super()._statement(statement)

    def _call(self, call: Code, use: Use) -> Code | None:
        """A call with a dot that can run only one routine names it, and so can be inlined."""
        word, place, key, given = call
        if word == "dispatch" and None not in self.held(arguments_of(given)[0]):
            match self.members(key, given):
                case [routine], []:
                    call = "call", place, routine.number, given
        return super()._call(call, use)

    def _idly(self, place: int, name: str, arguments: list[Code]) -> Code:
        self.acts += 1
        return "operation", place, name, arguments

    def _operation(self, operation: Code, use: Use) -> Code | None:
        _, place, name, arguments = operation
        # Whether dice are being shown decides whether a menu has its `anytime` options.
        if name in ("show_dice", "hide_dice") and self.story.anytime:
            self.acts += 1
            rolled = [self.value(each, use) for each in arguments[1:]]
            return "operation", place, name, [self.value(arguments[0], None), *rolled]
        return super()._operation(operation, WHOLE if name in ROLLING else use)
