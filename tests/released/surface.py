"""The Python API and the command line, as plain data. Recording and checking both use this."""

import inspect
import re

import wutherwyld


def api():
    """Each public name. A function has its parameters, and a class has its public bases."""
    found = {}
    for name in wutherwyld.__all__:
        value = getattr(wutherwyld, name)
        if inspect.isclass(value):
            bases = [b for b in wutherwyld.__all__ if getattr(wutherwyld, b) in value.__mro__]
            found[name] = {"bases": bases}
            for member in _members(value):
                found[f"{name}.{member}"] = _described(getattr(value, member, None))
        else:
            found[name] = _described(value)
    return found


def _members(cls):
    names = {*dir(cls), *(name for base in cls.__mro__ for name in inspect.get_annotations(base))}
    return sorted(name for name in names - {*dir(Exception)} if not name.startswith("_"))


def _described(value):
    if not inspect.isfunction(value):
        return {}
    return {
        "parameters": [
            [each.name, each.kind.name, None if each.default is each.empty else repr(each.default)]
            for each in inspect.signature(value).parameters.values()
        ]
    }


def commands(run):
    """The flags of each command, with the choices or the placeholder that each takes, if any.

    `run(*arguments)` gives what the `wutherwyld` command prints.
    """
    names = re.findall(r"(?m)^  (\w+)", run("--help").partition("Commands:")[2])
    return {name: _flags(run(name, "--help")) for name in names} | {"": _flags(run("--help"))}


def _flags(help_text):
    lines = re.findall(r"(?m)^  (-[\w-]+(?:(?:, | / )-[\w-]+)*)(?: (\S+))?", help_text)
    return {flag: value for flags, value in lines for flag in re.findall(r"-[\w-]+", flags)}
