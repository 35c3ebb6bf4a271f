"""The names by which a save knows a story's things, variables and routines."""

from functools import cached_property, lru_cache
from typing import Any

from wutherwyld.compiled.story import Type
from wutherwyld.runtime.bodies import Site
from wutherwyld.runtime.linked_story import LinkedStory
from wutherwyld.runtime.symbols import EnumMember, Routine, Table, Thing, Value

FORMAT = 3
# A string that starts with this names a thing, an enum member, a table or `none`.
REFERENCE = "@"
# In a new local that was never set and is never read. It is left out of later saves.
UNSET = object()
_BASIC = {"int": int, "bool": bool, "text": str}


class Directory:
    def __init__(self, story: LinkedStory) -> None:
        self.story = story
        self.symbols = {s.qualified: s for s in (*story.things, *story.members, *story.tables)}
        self.variables = {cell.variable.qualified: cell for cell in story.cells if not cell.thing}
        self.routines = {
            r.declared["name"]: r for r in story.routines if "constant" not in r.declared
        }
        # Of a procedure and its amendments, the last is the one that runs.
        self.procedures = {
            saved_as[1]: routine
            for routine in story.routines
            if (saved_as := routine.declared.get("saved_as")) and saved_as[0] == "procedure"
        }

    @cached_property
    def fingerprinted(self) -> dict[str, str]:
        return {mark: name for name, mark in self.story.compiled["fingerprints"].items()}

    @cached_property
    def short_names(self) -> set[str]:
        """Of all that is declared at the left margin, and can be named in a line of code."""
        names = {each.name for each in self.symbols.values()}
        names |= {cell.variable.name for cell in self.variables.values()}
        return names | {r.label for r in self.story.routines if r.role in ("def", "procedure")}

    def callee(self, sort: str, name: str, owner: Thing | None) -> Routine | None:
        """The routine that a saved call names."""
        if sort in ("original", "anytime"):
            return self.routines.get(name)
        if sort == "change":
            cell = (owner.fields if owner else self.variables).get(name)
            return cell.variable.on_change if cell else None
        return owner.routine(name) if owner else self.procedures.get(name)

    def holds_all(self, wanted: Type, value: Value) -> bool:
        """Whether any value may stand where a type is wanted."""
        if isinstance(value, tuple):
            item: Any = wanted[1]
            return wanted[0] == "list" and all(self.holds_all(item, each) for each in value)
        return self.holds(wanted, value)

    def holds(self, wanted: Type, value: Value) -> bool:
        """Whether a value that is not a list may stand where a type is wanted."""
        story = self.story
        match wanted:
            case str():
                return wanted == "any" or type(value) is _BASIC[wanted]
            case ("enum", int(enum)):
                members = story.compiled["enums"][enum]["members"]
                return isinstance(value, EnumMember) and value.number in members
            case ("kind" | "thing" as sort, int(number)):
                shape = (story.kinds if sort == "kind" else story.things)[number]
                return value is None or (isinstance(value, Thing) and value.is_a(shape))
            case ("table", held) if isinstance(value, Table):
                match value.declared["holds"], held:
                    case ("kind", int(ours)), ("kind", int(theirs)):
                        return story.kinds[ours].is_a(story.kinds[theirs])
                return value.declared["holds"] == held
        return wanted[0] == "table" and value is None


@lru_cache(maxsize=4)
def directory_of(story: LinkedStory) -> Directory:
    return Directory(story)


def sites_like(sites: list[Site], item: int, callee: Routine | str) -> list[Site]:
    """The sites in one line that wait for this routine, or for a "menu" or a "play", in order."""
    if isinstance(callee, Routine) and callee.role == "anytime":
        callee = "menu"  # which it comes back to
    awaited = callee if isinstance(callee, str) else callee.declared["family"]
    return [s for s in sites if (s.declared["item"], s.declared["waits_for"]) == (item, awaited)]
