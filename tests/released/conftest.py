from functools import cache

import pytest

from tests.released import archive


@pytest.fixture(scope="session")
def unpacked(tmp_path_factory):
    """Gives the folder that holds a release's archive. Tests only read it."""

    @cache
    def unpacked(version):
        folder = tmp_path_factory.mktemp(version)
        archive.unpack(version, folder)
        return folder

    return unpacked
