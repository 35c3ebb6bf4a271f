"""Stories written against a release mean what they did, whatever the language has gained."""

import pytest

from tests.released import archive, small_games
from tests.released.comparing import same


@pytest.mark.parametrize(("version", "name"), archive.names_in("small"))
def test_each_option_gives_the_same_text_or_the_same_fault(unpacked, version, name):
    played = small_games.each_option(unpacked(version) / "small" / f"{name}.wyld")
    same(archive.recording(version, f"small/{name}"), played, f"small/{name}")


@pytest.mark.parametrize("version", archive.VERSIONS)
def test_their_own_tests_pass(unpacked, cli, version):
    result = cli("test", unpacked(version) / "small", "--runs", 0)
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(("version", "name"), archive.names_in("addons"))
def test_an_addon_works_with_the_bundled_stories(unpacked, cli, version, name):
    [path] = [path for path in (unpacked(version) / "addons").iterdir() if path.stem == name]
    result = cli("test", path, "--runs", 2)
    assert result.exit_code == 0, result.output
    assert ": 0 passed" not in result.output
