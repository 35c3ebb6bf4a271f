"""A compiled story as one JavaScript expression, for `engine/linking.js` to link.

It holds none of the story's source but the few quotes that a message or a save needs, so no
comment, and no path but each file's name in its story. `engine/data.js` has its shape.
"""

from typing import Any

from wutherwyld.compiled import story as compiled
from wutherwyld.compiled.instructions import Constant
from wutherwyld.diagnostics.source import Source
from wutherwyld.runtime.bodies import constant_text
from wutherwyld.web.javascript import routine_source
from wutherwyld.web.literals import is_safe, parsed_json

_FOR_TOOLS_ONLY = ("files", "bodies", "routines", "things", "packages", "prospects", "title_page")


def story_script(story: compiled.CompiledStory) -> str:
    """If the story was compiled with its tests, so is this."""
    sources = [Source(file["name"], file["text"]) for file in story["files"]]
    writer, page = _Writer(sources), story["title_page"]
    data: dict[str, Any] = {
        key: value for key, value in story.items() if key not in _FOR_TOOLS_ONLY
    }
    data |= {
        "fingerprints": dict(story["fingerprints"]),
        "files": [source.path for source in sources],
        "packages": [package["name"] for package in story["packages"]],
        "things": [{**thing, "place": writer.place(thing["place"])} for thing in story["things"]],
        "title_page": {**page, "blurb": constant_text(page["blurb"])},
        "routines": [writer.declaration(routine) for routine in story["routines"]],
    }
    code = [
        "0" if "constant" in routine else writer.body(routine, story["bodies"][number])
        for number, routine in enumerate(story["routines"])
    ]
    return f"{{data:{parsed_json(data)},\ncode:[\n" + ",\n".join(code) + "]}"


class _Writer:
    def __init__(self, sources: list[Source]) -> None:
        self._sources = sources

    def place(self, place: compiled.SourcePlace) -> list[int]:
        file, start, _ = place
        return [file, *self._sources[file].position(start)]

    def declaration(self, routine: compiled.Routine) -> dict[str, Any]:
        declared: dict[str, Any] = {**routine, "place": self.place(routine["place"])}
        del declared["package"]
        if "constant" in routine:
            # There are thousands of these, and nothing looks them up by name or by type.
            declared = {key: declared[key] for key in ("label", "role", "place")}
            declared["constant"] = _constant(*routine["constant"])
            declared["arity"] = len(routine["parameters"])
        return declared

    def body(self, routine: compiled.Routine, body: compiled.Body) -> str:
        """A pair: what `engine/bodies.js` knows of it, as JSON to parse on use, and its code."""
        tags = [tag for option in body.get("options", ()) for tag in option["tags"]]
        lets = {local["probe"] for local in body.get("live", ()) if "probe" in local}
        probes = body.get("probes", ())
        quoted = [option["label"] for option in body.get("options", ())]
        quoted += [probes[tag["probe"]]["place"] for tag in tags]
        described: dict[str, Any] = {
            key: value for key, value in body.items() if key not in ("blocks", "texts", "items")
        }
        described |= {
            "places": [number for place in body["places"] for number in self.place(place)],
            "quotes": {place: self._text(body["places"][place]) for place in quoted},
            "probes": [{"place": probe["place"], "locals": probe["locals"]} for probe in probes],
            "sites": [
                {**site, "locals": body["blocks"][site["block"]]["locals"]}
                for site in body.get("sites", ())
            ],
        }
        if "family" not in routine and "varies" not in body:  # no save can point into it
            del described["outline"]
        source = routine_source(body, may_wait="family" in routine, probes=lets)
        return f"[()=>{parsed_json({k: v for k, v in described.items() if v})},{source}]"

    def _text(self, place: compiled.SourcePlace) -> str:
        file, start, end = place
        return self._sources[file].text[start:end]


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
