"""Plays Lyretta in a release's page, and keeps what the browser stores."""

import shutil

from playwright.sync_api import sync_playwright

from tests.released.recording_terminal import NOTE, run
from tests.web.page.player import Player


def record(stories, scratch):
    """A named save and two journeys, the later with a note; and what that one shows."""
    run("publish", stories / "lyretta", "-o", scratch / "page.html")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto((scratch / "page.html").as_uri())
        player = Player(page).tap("Begin").hurry(18).tap("Saves").write("By the ford")
        player.tap("Close").hurry(2).restart().hurry(10).tap("Journal").write(NOTE).hurry(7)
        before = player.text(".question")
        player.hurry(1)
        return {
            "stored": player.stored(),
            "journeys": player.journeys(),
            "question": player.text(".question"),
            "question before": before,
            "status": player.status,
            "journal": player.tap("Journal").download("Download the journal"),
        }
