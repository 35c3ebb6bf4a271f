"""The terminal's session and the page's, behind one interface: `do(action, what)`."""

import json
from contextlib import suppress
from pathlib import Path

import pytest

from wutherwyld import Roll
from wutherwyld.journeys.journal import journal
from wutherwyld.session import saves
from wutherwyld.session.faces import faces_in
from wutherwyld.session.play import Settings
from wutherwyld.session.session import Session
from wutherwyld.terminal import files
from wutherwyld.terminal.store import FolderStore
from wutherwyld.terminal.story_folder import StoryFolder
from wutherwyld.web.story_script import story_script


class Page:
    def __init__(self, node):
        self.node = node

    def do(self, action, what=None):
        what = story_script(what._linked.compiled) if action == "publish" else what
        print(json.dumps([action, what]), file=self.node.stdin, flush=True)
        reply = json.loads(self.node.stdout.readline())
        assert "error" not in reply, reply["error"]
        return reply["result"]


class Killed(BaseException):
    pass


class Terminal:
    def __init__(self, folder, monkeypatch):
        self.folder, self.changes_left = StoryFolder(folder, None), float("inf")
        monkeypatch.setattr("wutherwyld.session.play.random_seed", lambda: 0)
        for name in ("write", "remove"):
            monkeypatch.setattr(files, name, self.until_killed(getattr(files, name)))

    def until_killed(self, change):
        def changed(*arguments):
            self.changes_left -= 1
            if self.changes_left < 0:
                raise Killed
            change(*arguments)

        return changed

    def do(self, action, what=None):
        if hasattr(self, action):
            return getattr(self, action)(*[what] * (what is not None))
        line = what if action in ("choose", "answer", "roll") else f"/{action} {what or ''}"
        with suppress(Killed):
            self.view = self.session.send(str(line))
        return None

    def publish(self, story):
        self.story = story

    def begin(self, own_dice):
        self.settings = Settings(own_dice=own_dice)
        self.reload()

    def reload(self):
        self.changes_left = float("inf")
        self.session = Session(self.story, FolderStore(self.folder), self.settings)
        self.view = self.session.open()
        if self.view.question.text == "You have an unfinished journey.":
            self.view = self.session.send("1")

    def kill(self, changes):
        self.changes_left = changes

    def faces(self, given):
        return [*faces_in(given[0], Roll(*given[1:]))]

    def asks(self):
        game = self.session._play.game
        return "dice" if game.wants_dice else "text" if game.wants_text else "choice"

    def journal(self):
        return journal(self.session._play.position)

    def draft(self):
        return self.view.question.draft

    def words(self):
        store = FolderStore(self.folder)
        opened = (
            saves.opened(self.story, e, saves.contents_of(store, e)) for e in store.journeys()
        )
        return [[s.words for s in each.position.last.since() if s.words] for each in opened]


@pytest.fixture(scope="session")
def page_session(node_running):
    with node_running(Path(__file__).with_name("page_session.js")) as node:
        yield Page(node)


@pytest.fixture
def terminal_session(tmp_path, monkeypatch):
    return Terminal(tmp_path / "saves", monkeypatch)


@pytest.fixture(params=["terminal_session", "page_session"])
def front(request):
    return request.getfixturevalue(request.param)
