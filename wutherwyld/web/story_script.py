"""A compiled story as one JavaScript expression, for `engine/linking.js` to link.

It holds none of the story's source but the few quotes that a message or a save needs, so no
comment, and no path but each file's name in its story. `engine/data.js` has its shape.

A page has to be small. So whatever the engine does not read is left out, and prose, code and
each sort of number are kept apart, because like things compress better together.
"""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from wutherwyld.compiled import story as compiled
from wutherwyld.compiled.instructions import Constant
from wutherwyld.diagnostics.source import Source
from wutherwyld.runtime.bodies import constant_text
from wutherwyld.web.javascript import SHARED, RoutineEmitter
from wutherwyld.web.literals import is_safe, parsed_json

Record = dict[str, Any]


def story_script(story: compiled.CompiledStory) -> str:
    """If the story was compiled with its tests, so is this."""
    sources = [Source(file["name"], file["text"]) for file in story["files"]]
    bodies = []
    code: dict[str, int] = {}  # numbered, so that routines with the same code share one copy
    for number, routine in enumerate(story["routines"]):
        if "constant" not in routine:
            writer = _BodyWriter(sources, story["bodies"][number], routine)
            bodies.append(writer.described() | {"builder": code.setdefault(writer.code, len(code))})
    played = story["routines"][0] if story["story"] is None else story["things"][story["story"]]
    file, start, _ = played["place"]
    data: Record = _without(story, "prospects") | {
        "files": [source.path for source in sources],
        "packages": [package["name"] for package in story["packages"]],
        "things": [_without(thing, "place") for thing in story["things"]],
        "variables": [_without(v, "key" * (v["key"] == v["name"])) for v in story["variables"]],
        "routines": [_declaration(routine) for routine in story["routines"]],
        "bodies": _by_key(bodies),
        "title_page": {**story["title_page"], "blurb": constant_text(story["title_page"]["blurb"])},
        "nowhere": [file, *sources[file].position(start)],
    }
    # Browsers compile `(function` at once; an arrow they would parse twice.
    builders = f"(function({SHARED}){{return[\n" + ",\n".join(code) + "]})"
    return f"{{data:{parsed_json(data)},\ncode:{builders}}}"


def _without(record: Mapping[str, Any], *keys: str) -> Record:
    return {key: value for key, value in record.items() if key not in keys}


def _by_key(records: list[Record]) -> dict[str, list[Any]]:
    """Each key's values in a list of their own, with None for a record that lacks it."""
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: [record.get(key) for record in records] for key in keys}


def _declaration(routine: compiled.Routine) -> Record:
    if "constant" not in routine:
        plain = routine["label"] == routine["name"].partition(".")[2].partition(" ")[0]
        return _without(routine, "place", "package", "label" * plain)
    # There are thousands of these. They cannot fail or wait, so nothing needs to name them.
    declared: Record = {"constant": _constant(*routine["constant"])}
    if routine["role"] == "def":
        declared |= {"role": "def", "arity": len(routine["parameters"])}
        if "." not in routine["label"]:
            declared["label"] = routine["label"]
    return declared


def _constant(constant: Constant, texts: Any) -> Any:
    """With its text in place, and any integer that JSON would round as digits."""
    match constant:
        case [*items]:
            return [_constant(item, texts) for item in items]
        case {"text": int(number)}:
            return constant_text(texts[number])
        case int() if not is_safe(constant):
            return {"integer": str(constant)}
    return constant


class _BodyWriter:
    def __init__(
        self, sources: list[Source], body: compiled.Body, routine: compiled.Routine
    ) -> None:
        self._sources, self._body = sources, body
        self._may_wait, self._role = "family" in routine, routine["role"]
        self._lets = {local["probe"] for local in body.get("live", ()) if "probe" in local}
        self._emitter = RoutineEmitter(body)
        self.code = self._emitter.routine(self._may_wait, self._lets)

    def described(self) -> Record:
        body, emitter = self._body, self._emitter
        described = _without(body, "blocks", "items", "places") | {
            "texts": list(emitter.texts),
            "options": [self._option(*each) for each in enumerate(body.get("options", ()))],
            "probes": {number: body["probes"][number]["locals"] for number in sorted(self._lets)},
            "sites": [
                {
                    **site,
                    "place": emitter.place(site["place"]),
                    "locals": body["blocks"][site["block"]]["locals"],
                }
                for site in body.get("sites", ())
            ],
        }
        described |= self._places()
        is_in_play = emitter.shows and self._role != "panel"
        if not (self._may_wait or "varies" in body or is_in_play):  # no save needs it
            del described["outline"]
        return {key: value for key, value in described.items() if value}

    def _option(self, number: int, option: compiled.Option) -> Record:
        """Its source is quoted only for a save's `[once]` mark, or if its menu can be empty."""
        explained, probes = number in self._emitter.explained, self._body.get("probes", [])
        described = _without(option, "label") | {
            "tags": [
                {**tag, "written": self._text(probes[tag["probe"]]["place"])} if explained else tag
                for tag in option["tags"]
            ]
        }
        if explained or any(tag["sort"] == "once" for tag in option["tags"]):
            described["label"] = self._text(option["label"])
        return described

    def _places(self) -> Record:
        places = [self._body["places"][place] for place in self._emitter.places]
        files = [file for file, _, _ in places]
        positions = [self._sources[file].position(start) for file, start, _ in places]
        return {
            "files": files if len(set(files)) > 1 else files[:1],
            "lines": [now - last for last, now in pairwise([0, *(line for line, _ in positions)])],
            "columns": [column for _, column in positions],
        }

    def _text(self, place: int) -> str:
        file, start, end = self._body["places"][place]
        return self._sources[file].text[start:end]
