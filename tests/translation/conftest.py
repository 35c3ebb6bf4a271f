import polib
import pytest

import wutherwyld
from wutherwyld.translation.messages import INTERFACE


class Translated:
    """A story in a folder, with a .po file that is edited as a translator would."""

    def __init__(self, cli, main, language):
        self.cli, self.main, self.language = cli, main, language
        self.path = main.parent / "translations" / f"{language}.po"

    def update(self):
        result = self.cli("translate", self.main, self.language)
        assert result.exit_code == 0, result.output
        return result.output

    def edit(self, old, new):
        text = self.main.read_text(encoding="utf-8")
        assert old in text
        self.main.write_text(text.replace(old, new), encoding="utf-8")

    def entries(self):
        return polib.pofile(str(self.path))

    def entry(self, source):
        return self.entries().find(source, include_obsolete_entries=True)

    def sources(self):
        """The story's own messages."""
        return [e.msgid for e in self.entries() if not (e.msgctxt.startswith("(") or e.obsolete)]

    def give(self, translations):
        file = self.entries()
        assert set(translations) <= {entry.msgid for entry in file}
        for entry in file:
            if isinstance(given := translations.get(entry.msgid), list):
                entry.msgstr_plural = dict(enumerate(given))
            elif given:
                entry.msgstr = given
        file.save()
        return self

    def load(self):
        return wutherwyld.load(self.main, language=self.language)

    def opening(self):
        return [event.text for event in self.load().start(0).events]

    def lint(self):
        """What lint says of the .po file."""
        lines = self.cli("lint", self.main, "--format", "github").output.splitlines()
        return [line.partition(",line=")[2] for line in lines if ".po," in line]


@pytest.fixture(scope="session")
def interface():
    from wutherwyld.translation.interface import interface_messages

    found = interface_messages()
    assert all(message.context == INTERFACE for message in found)
    return found


@pytest.fixture
def translated(cli, write, interface, monkeypatch):
    def translated(story, language="fr", sentences=()):
        """To save time, the file has only these sentences of the interface."""
        few = [message for message in interface if message.text in sentences]
        monkeypatch.setattr("wutherwyld.translation.updating.interface_messages", lambda: few)
        made = Translated(cli, write(story, "tale/main.wyld"), language)
        made.report = made.update()
        return made

    return translated
