"""The bundled stories' own tests pass on a compiled story that has been through JSON."""

import json

import pytest

from wutherwyld.check.checker import check
from wutherwyld.compiler.story import compile_story
from wutherwyld.loading.with_tests import LinkedTest
from wutherwyld.project.bundled import bundled_stories
from wutherwyld.project.files import Home
from wutherwyld.runtime.linking import link
from wutherwyld.testing.suite import Suite

MOST_TESTS = 150  # of one story; pytest runs every one of them without the round trip


@pytest.mark.parametrize(("name", "folder"), bundled_stories().items())
def test_story_tests_pass_after_a_round_trip(name, folder):
    story = link(json.loads(json.dumps(compile_story(check(Home(folder)), tests=True))))
    suite = Suite([LinkedTest(title, test, story) for title, test in story.tests])
    sample = suite.cases[:: len(suite.cases) // MOST_TESTS + 1]
    failures = {case.title: str(failure) for case in sample if (failure := suite.run(case))}
    assert sample
    assert failures == {}
