"""Every name, parameter, command and flag that a release made public is still there."""

import pytest

import wutherwyld
from tests.released import archive, surface
from tests.released.comparing import same

each_release = pytest.mark.parametrize("version", archive.VERSIONS)


@each_release
def test_the_python_api(version):
    api, game = surface.api(), wutherwyld.load("wenora").start(seed=0)
    # An attribute may be set on each instance and not declared on its class.
    instances = {"Game": game, "Event": game.events[0], "Option": game.options[0]}
    for name, was in archive.recording(version, "surface")["api"].items():
        owner, _, attribute = name.partition(".")
        assert name in api or hasattr(instances.get(owner), attribute), f"{name} is gone"
        now = api.get(name, {})
        assert {*was.get("bases", ())} <= {*now.get("bases", ())}, f"{name} has lost a base"
        same(was.get("parameters"), old_parameters(was, now), f"the parameters of {name}")


def old_parameters(was, now):
    """Today's parameters, without those added since that an old call need not give."""
    if "parameters" not in now:
        return None
    known = [name for name, _, _ in was.get("parameters", ())]
    by_place = sum(kind != "KEYWORD_ONLY" for _, kind, _ in was.get("parameters", ()))
    return [
        [name, kind, default]
        for place, (name, kind, default) in enumerate(now["parameters"])
        if name in known or place < by_place or (default is None and "VAR" not in kind)
    ]


@each_release
def test_the_commands_and_their_flags(cli, version):
    commands = surface.commands(lambda *arguments: cli(*arguments).output)
    for command, flags in archive.recording(version, "surface")["commands"].items():
        assert command in commands
        for flag, took in flags.items():
            assert flag in commands[command], f"`{command} {flag}` is gone"
            takes = commands[command][flag]
            assert bool(took) == bool(takes), f"`{command} {flag}` took {took or 'no value'}"
            if took.startswith("[") and takes.startswith("["):
                assert {*took.strip("[]").split("|")} <= {*takes.strip("[]").split("|")}


@each_release
def test_the_diagnostic_codes_that_a_story_or_a_script_may_name(cli, version):
    codes = archive.recording(version, "surface")["codes"]
    assert [code for code in codes if cli("explain", code).exit_code] == []


# The changelog has these. Each gives the option's number in place of picking it.
NOW_COMMANDS = {"note": 'If you meant "Note the time.", type 1.', "delete": "Type 3, or /delete."}


@each_release
def test_a_line_that_picked_an_option_still_does(unpacked, cli, version):
    for line, picked in archive.recording(version, "surface")["typed"].items():
        shown = cli("play", unpacked(version) / "typed.wyld", input=f"{line}\n").output
        assert NOW_COMMANDS.get(line, picked) in shown, f"after typing `{line}`:\n{shown}"


@pytest.mark.parametrize(("version", "name"), archive.names_in("names"))
def test_a_bundled_story_keeps_its_public_names_and_their_types(unpacked, version, name):
    path = unpacked(version) / "names" / f"{name}.wyld"
    try:
        wutherwyld.load(path)
    except wutherwyld.StoryError as error:
        lines = path.read_text("utf-8").splitlines()
        faults = [f"{lines[each.line - 1].strip()}\n  {each}" for each in error.diagnostics]
        pytest.fail("\n".join(faults), pytrace=False)
