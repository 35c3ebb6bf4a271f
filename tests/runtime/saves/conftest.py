import json
import random
import shutil
from functools import partial
from pathlib import Path
from textwrap import indent

import pytest

from wutherwyld import SaveError
from wutherwyld.web.story_script import story_script

PLAYED_ON = 4


class JavaScript:
    """The page's engine, in one Node process."""

    def __init__(self, node):
        self.node, self.stories = node, {}

    def open(self, story, save, choices=()):
        script = None if story in self.stories else story_script(story._linked.compiled)
        number = self.stories.setdefault(story, len(self.stories))
        request = {"story": number, "script": script, "save": save, "choices": choices}
        print(json.dumps(request), file=self.node.stdin, flush=True)
        return json.loads(self.node.stdout.readline())

    def loads(self, story, save):
        """Open a save in both engines, and play on. Both must say and save the same."""
        try:
            game = story.loads(save)
        except SaveError as error:
            refusal = error
        else:
            return self._played_on(story, save, game)
        assert self.open(story, save) == {"refused": str(refusal)}
        raise refusal

    def _played_on(self, story, save, game):
        later, chance, choices = game.fork(), random.Random(len(save)), []
        saves = [later.dumps(as_json=True)]
        while len(choices) < PLAYED_ON and not later.over:
            choices.append(chance.randrange(len(later.options)))
            later.choose(choices[-1])
            saves.append(later.dumps(as_json=True))
        theirs = self.open(story, save, choices)
        assert theirs.get("notices", theirs) == game.notices
        assert [*map(json.loads, theirs["saves"])] == [*map(json.loads, saves)]
        assert story.loads(theirs["saves"][-1]) == later
        return game


@pytest.fixture(scope="session")
def javascript(node_running):
    with node_running(Path(__file__).with_name("reopen.js")) as node:
        yield JavaScript(node)


@pytest.fixture(params=["both engines"] if shutil.which("node") else ["Python", "both engines"])
def opens(request):
    """Opens a save's text. The page's engine is held to the same result, or that half skips."""
    if request.param == "Python":
        return lambda story, save: story.loads(save)
    return request.getfixturevalue("javascript").loads


@pytest.fixture
def reopen(opens):
    """Saves a game, and opens the save in a story that may have been edited."""
    return lambda game, story: opens(story, game.dumps(as_json=True))


@pytest.fixture
def refit(opens):
    """The same for a save with no record, which can only be fitted by its outlines."""

    def refit(game, story):
        save = json.loads(game.dumps(as_json=True))
        del save["record"]
        restored = opens(story, json.dumps(save))
        assert restored.notices or save["edition"] == story._linked.compiled["edition"]
        return restored

    return refit


@pytest.fixture
def across(load):
    """A story is played and saved, and the save is opened in another.

    Each is given as its body, with | between lines, and then || and its other declarations.
    """

    def story(written):
        body, _, declarations = (part.replace("|", "\n") for part in written.partition("||"))
        return load(f"var gold = 0\nstory s:\n{indent(body, ' ')}\n{declarations}")

    def across(opening, old, choices, new):
        game = story(old).start(0)
        for choice in choices:
            game.answer(choice) if game.wants_text else game.choose(choice)
        return opening(game, story(new))

    return across


@pytest.fixture
def reopened(across, reopen):
    return partial(across, reopen)


@pytest.fixture
def refitted(across, refit):
    return partial(across, refit)
