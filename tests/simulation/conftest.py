import json

import pytest


@pytest.fixture
def simulate(cli, write):
    def simulate(text, *options):
        return json.loads(cli("simulate", write(text), "--format", "json", *options).stdout)

    return simulate
