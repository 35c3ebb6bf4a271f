import shutil

import pytest


@pytest.fixture(scope="session")
def node(needs):
    needs(shutil.which("node"), "Node.js")
