"""Looks inside a story or a game, and changes neither."""

from wutherwyld.diagnostics.source import SourceRange
from wutherwyld.runtime import why
from wutherwyld.runtime.game import Game, Story
from wutherwyld.runtime.inside import formula_for, linked_of, machine_of, story_of
from wutherwyld.runtime.wording import as_code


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
    machine, formula = machine_of(game), formula_for(story_of(game), expression)
    return as_code(machine.within_limits(formula.span, machine.look(formula)))


def why_hidden(game: Game) -> list[str]:
    """For each option that the open menu holds back, some lines that say where and why."""
    return [
        "\n".join(
            [
                f"{_line(hidden.option.span)}: {hidden.option.label}",
                f"  {hidden.tag.text} {hidden.why}",
                *hidden.values,
            ]
        )
        for hidden in why.hidden_options(machine_of(game))
    ]


def why_not_ready(game: Game, name: str) -> str:
    """Some lines that say whether a thing is ready, with its formula and the values in it."""
    from wutherwyld.runtime.rigging import thing_called

    machine = machine_of(game)
    if (found := why.readiness(machine, thing_called(machine.story, name))) is None:
        return f"`{name}` has no `ready` formula."
    verdict = f"`{name}` is ready." if found.ready else f"`{name}` is not ready."
    return "\n".join([verdict, f"{_line(found.condition)}: {found.condition.text}", *found.values])


def _line(span: SourceRange) -> str:
    return f"{span.source.path}:{span.line}"
