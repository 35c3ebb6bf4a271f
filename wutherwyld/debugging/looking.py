"""Looks inside a story or a game, and changes neither.

Every sitting imports this, so what only `why` needs is imported when it is asked.
"""

from typing import TYPE_CHECKING

from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.inside import linked_of, machine_of, value_in
from wutherwyld.runtime.wording import as_code

if TYPE_CHECKING:
    from wutherwyld.runtime.why import Hidden


def titles(story: Story) -> dict[str, str]:
    """Each thing's name, and its title if that is constant. A story's own things come first."""
    linked, found = linked_of(story), dict[str, str]()
    for thing in reversed(linked.things):
        title = linked.constants[thing.title] if thing.title else ""
        found.setdefault(thing.name, title if isinstance(title, str) else "")
    return found


def forced_dice(game: Game) -> tuple[int, ...]:
    return machine_of(game).script


def printed(game: Game, expression: str) -> str:
    """An expression's value, as it would be written in a story."""
    return as_code(value_in(game, expression))


def hidden_options(game: Game) -> list["Hidden"]:
    """Each option that the open menu holds back."""
    from wutherwyld.runtime import why

    return why.hidden_options(machine_of(game))


def why_hidden(game: Game) -> list[str]:
    """For each of those, some lines that say where and why."""
    return [
        "\n".join(
            [
                f"{_line(hidden.option.span)}: {hidden.option.label}",
                f"  {hidden.tag.text} {hidden.why}",
                *hidden.values,
            ]
        )
        for hidden in hidden_options(game)
    ]


def why_not_ready(game: Game, name: str) -> str:
    """Some lines that say whether a thing is ready, with its formula and the values in it."""
    from wutherwyld.runtime import why
    from wutherwyld.runtime.rigging import thing_called

    machine = machine_of(game)
    if (found := why.readiness(machine, thing_called(machine.story, name))) is None:
        return f"`{name}` has no `ready` formula."
    verdict = f"`{name}` is ready." if found.ready else f"`{name}` is not ready."
    return "\n".join([verdict, f"{_line(found.condition)}: {found.condition.text}", *found.values])


def _line(span: SourceRange) -> str:
    return f"{span.source.path}:{span.line}"
