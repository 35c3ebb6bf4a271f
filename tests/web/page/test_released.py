"""What a release's page left in the browser's storage opens in today's."""

import pytest

from tests.released import archive
from tests.released.comparing import same_journal


@pytest.mark.parametrize("story", ["frozen", "bundled"])
@pytest.mark.parametrize("version", archive.VERSIONS[1:])  # the first had no page
def test_its_journeys_open_with_their_journal_and_undo(visit, publish, tmp_path, version, story):
    archive.unpack(version, tmp_path)
    recorded = archive.recording(version, "browser")
    player = visit(publish(tmp_path / "stories" / "lyretta" if story == "frozen" else "lyretta"))
    player.page.evaluate("(stored) => { Object.assign(localStorage, stored); }", recorded["stored"])
    assert player.reload().journeys() == recorded["journeys"]
    assert player.tap("Continue").status == recorded["status"]
    assert player.text(".question") == recorded["question"]
    journal = player.tap("Journal").download("Download the journal")
    player.tap("Close")
    if story == "frozen":
        assert journal == recorded["journal"]
        assert player.tap("Undo").text(".question") == recorded["question before"]
        player.reload().tap("Continue", "Redo")
    else:  # a rewritten story cannot play the old moves again, so undo comes back to here
        same_journal(recorded["journal"], journal)
        player.page.keyboard.press("1")
        assert player.text(".question") != recorded["question"]
        player.reload().tap("Continue", "Undo")
    assert player.text(".question") == recorded["question"]
    assert "By the ford" in player.tap("Saves").text("dialog")
