"""Writes a story that uses every public name of a bundled story, with its type.

It writes each use that might be right, and keeps those that the release accepts.
"""

import re
from bisect import bisect_right
from itertools import accumulate

import wutherwyld

PUBLIC = r"([^\W_]\w*)"
DECLARATION = re.compile(
    rf"(?m)^(?!use |amend |test |always |panel )(\w+) {PUBLIC}(.*)((?:\n .*|\n$)*)"
)
MEMBER = re.compile(rf"(?m)^    (var|def|on) {PUBLIC}(.*)")
SIGNATURE = re.compile(r"(?:\((.*?)\)(?= ->| =|:))?( -> [\w ]+\w)?")


def story_using_every_name(name, stories, trial):
    declarations = _declarations(stories / name)
    visible = [d for used in {name, *_used(stories / name)} for d in _declarations(stories / used)]
    kinds = sorted({"thing", "scene", "ending", *(d[1] for d in visible if d[0] == "kind")})
    types = ["int", "bool", "text", *kinds, *sorted(d[1] for d in visible if d[0] == "enum")]
    types += [f"list of {each}" for each in types] + [f"table of {kind}" for kind in kinds]
    uses = [use for declaration in declarations for use in _uses(*declaration, types, kinds)]
    uses = [use.replace("USE", f"use_{number}") for number, use in enumerate(uses)]
    kept = _accepted(name, uses, trial)
    text = "".join([f"use {name}\n", *kept])
    missed = [d[1] for d in declarations if not re.search(rf"\b{d[1]}\b", text)]
    assert not missed, f"No use of these was accepted: {missed}"
    return text


def _declarations(folder):
    paths = [p for p in sorted(folder.rglob("*.wyld")) if p.relative_to(folder).parts[0] != "tests"]
    texts = [re.sub(r"([(,])\n\s*|\n\s*(?=\))", r"\1 ", path.read_text("utf-8")) for path in paths]
    return [found for text in texts for found in DECLARATION.findall(text)]


def _used(folder):
    return re.findall(r"(?m)^use (\w+)", (folder / "main.wyld").read_text("utf-8"))


def _uses(keyword, name, rest, block, types, kinds):
    if keyword in ("var", "def", "procedure"):
        yield from _uses_of_member(keyword, name, rest, types)
        if keyword == "procedure":
            signature, arguments = _signature(rest)
            body = f"return {name}({arguments})" if signature[2] else "pass"
            yield f"amend procedure {name}{signature[0]}:\n    {body}\n"
    elif keyword == "enum":
        members = re.findall(r"\w+", rest.partition("#")[0])
        yield (
            f"procedure USE(it: {name}):\n    match it:\n        {', '.join(members)}:\n"
            "            pass\n"
        )
    elif keyword == "kind":
        yield from (f"procedure USE(it: {name}):\n    let _: {kind} = it\n" for kind in kinds)
    else:
        yield from (f"procedure USE:\n    let _: {each} = {name}\n" for each in types)
    for sort, member, after in MEMBER.findall(block) if keyword not in ("var", "def") else ():
        owner, taken = ("it", f"it: {name}") if keyword == "kind" else (name, "")
        yield from _uses_of_member(sort, f"{owner}.{member}", after, types, taken)


def _uses_of_member(keyword, name, rest, types, owner=""):
    signature, arguments = _signature(rest)
    parameters = ", ".join(filter(None, [owner, signature[1]]))
    head = f"procedure USE({parameters}):\n    " if parameters else "procedure USE:\n    "
    call = f"{name}({arguments})" if arguments or signature[2] else name
    if keyword in ("procedure", "on") and not signature[2]:
        yield f"{head}{name} {arguments}\n"
    else:
        yield from (f"{head}let _: {each} = {call}\n" for each in types)
    if keyword == "var":
        yield f"{head}{name} = {name}\n"


def _signature(rest):
    """The parameters and result as they are declared, and arguments that pass each by name."""
    signature = SIGNATURE.match(rest)
    names = re.findall(r"(?:^|,)\s*(\w+)\s*[:=]", signature[1] or "")
    return signature, ", ".join(f"{name} = {name}" for name in names)


def _accepted(name, uses, trial):
    while True:
        trial.write_text("".join([f"use {name}\n", *uses]), "utf-8")
        try:
            wutherwyld.load(trial)
        except wutherwyld.StoryError as error:
            starts = [*accumulate((use.count("\n") for use in uses), initial=2)]
            refused = {bisect_right(starts, found.line) - 1 for found in error.diagnostics}
            uses = [use for number, use in enumerate(uses) if number not in refused]
        else:
            return uses
