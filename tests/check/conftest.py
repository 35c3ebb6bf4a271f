import re
from textwrap import dedent

import pytest

from wutherwyld.check.lint import lint
from wutherwyld.loading.from_source import link_program
from wutherwyld.project.files import locate

_MARK = re.compile(r" +<- ([a-z ,-]+)$", re.MULTILINE)


@pytest.fixture
def findings(write):
    """Every error and warning of a story, given as text or as a path."""

    def findings(story):
        path = write(story) if isinstance(story, str) else story
        return lint(locate(path), run=link_program).diagnostics

    return findings


@pytest.fixture
def marked(findings):
    """Lint a story whose faulty lines end in `<- CODE`, and require exactly those findings."""

    def marked(story, severity=None):
        story = dedent(story).lstrip("\n")
        expected = [
            (number, code)
            for number, line in enumerate(story.split("\n"), 1)
            for codes in _MARK.findall(line)
            for code in codes.split(", ")
        ]
        found = [d for d in findings(_MARK.sub("", story)) if severity in (None, d.severity)]
        assert [(d.line, d.code) for d in found] == expected, "\n".join(map(str, found))
        return found

    return marked
