from itertools import count

import pytest

from wutherwyld.project.files import locate
from wutherwyld.session.play import Settings
from wutherwyld.session.text import text_of
from wutherwyld.terminal.layout import Layout, row_text
from wutherwyld.terminal.player import play

FORD = """
enum grade: soaked, dry

var gold "Gold" = 3
var crossings = 0

kind lore:
    var help = ""
lore tolls "Tolls":
    help: "The ferryman takes coin."
lore currents "Currents":
    var strength = 4
    help: "Roll 4 or more to stay dry."

ending drowned "Drowned":
    > The river keeps you.
ending home "Home Again":
    won: true
    > You are home.

procedure wade -> grade:
    let faces = pool(2, 6)
    ! The dice show {faces}.
    return dry if faces[1] >= currents.strength else soaked

scene bank "The Bank":
    > The water is *very* cold.
    ? How do you cross?
    * Wade across
        > You step in.
        wade:
            dry:
                gold += 1
            soaked:
                gold -= 1
    * [pay 2 gold] Take the ferry
    * Dive for the bottom
        end drowned
    crossings += 1

story ford "The Ford":
    for _ in 1..9:
        play bank
        ? [routine] It is evening.
        * Cross back
        * Go home
            end home

panel status:
    | Purse {gold}  Crossings {crossings}
panel inventory:
    > One wet hat.
panel map:
    | ~~~ X ~~~
panel summary:
    > You crossed {crossings} times.
"""


class Player:
    """Stands in for a person at a screen. A function among the lines is called in its turn."""

    attended, encoding = True, "utf-8"

    def __init__(self, lines):
        self._lines, self._layout = list(lines), Layout(None, self.encoding, plain=True)
        self.replies = [""]  # what was shown at the start, and after each line
        self.questions = []

    def show(self, shown):
        self.replies[-1] += "".join(f"{row_text(row)}\n" for row in self._layout.page(shown))

    def ask(self, question, session, wake):
        self.session = session
        self.questions.append(question)
        if not self._lines:
            self.replies.append("")
            raise EOFError
        line = self._lines.pop(0)
        self.replies.append("")
        if not callable(line):
            return line
        line()
        return None if wake and wake() else "/seed"

    def close(self):
        pass

    @property
    def reply(self):
        """To the last line."""
        return self.replies[-2]

    @property
    def text(self):
        return "".join(self.replies)

    @property
    def status(self):
        return " ".join(passage.text for passage in self.questions[-1].status)

    @property
    def labels(self):
        return [text_of(offer.label) for offer in self.questions[-1].offers]


@pytest.fixture
def ford(write):
    return write(FORD, "ford.wyld")


@pytest.fixture
def sit(ford, tmp_path, monkeypatch):
    """Play some lines as a person would. Seed 0 rolls 6 3, 1 6, 1 2, 2 5."""
    monkeypatch.chdir(tmp_path)

    def sit(*lines, story=ford, seed=0, **settings):
        player = Player(lines)
        play(locate(story), player, Settings(seed, **settings))
        return player

    return sit


@pytest.fixture
def journey(sit, monkeypatch):
    """A game with no `--seed`, which is the kind that saves itself. The first draws seed 0."""
    monkeypatch.setattr("wutherwyld.session.play.random_seed", count().__next__)
    return lambda *lines, **settings: sit(*lines, seed=None, **settings)


@pytest.fixture
def edit(ford):
    def edit(old, new, path=ford):
        def save():
            assert old in path.read_text()
            # As editors do it, which also makes it a new file within one tick of the clock.
            draft = path.with_suffix(".tmp")
            draft.write_text(path.read_text().replace(old, new))
            draft.replace(path)

        return save

    return edit


@pytest.fixture
def passes(cli, write, ford):
    """Paste what `record` showed under a story, and run it."""

    def passes(reply, story=ford):
        block = reply[reply.index('test "') :]
        result = cli("test", write(f"{story.read_text()}\n{block}", "pasted.wyld"), "--runs", 0)
        assert "1 passed, 0 failed" in result.output
        return block

    return passes
