"""Plays a published page as a person would: by the names of its buttons."""

from pathlib import Path


class Player:
    def __init__(self, page):
        self.page = page

    def button(self, name):
        # An option's name goes on with its price and its odds, and Continue's with its place.
        exact = name != "Continue" and not name.endswith(".")
        return self.page.get_by_role("button", name=name, exact=exact).first

    def tap(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def hurry(self, times, key=1):
        """Pick one option many times, far faster than by `tap`."""
        pick = f"document.querySelector('[data-key=\"{key}\"]').click()"
        self.page.evaluate(f"for (let n = 0; n < {times}; n++) {pick}")
        return self

    def set(self, label):
        self.tap("Settings").page.get_by_label(label, exact=True).click()
        return self.tap("Close")

    def write(self, text):
        self.page.get_by_role("textbox").last.fill(text)
        self.page.keyboard.press("Enter")
        return self

    def text(self, selector):
        return " ".join(self.page.locator(selector).all_inner_texts())

    @property
    def latest(self):
        return self.text(".latest")

    @property
    def status(self):
        return self.text(".status .item")

    def reload(self):
        self.page.reload()
        return self

    def download(self, name):
        with self.page.expect_download() as download:
            self.tap(name)
        return Path(download.value.path()).read_text(encoding="utf-8")

    def upload(self, content):
        file = {"name": "save.json", "mimeType": "application/json", "buffer": content}
        with self.page.expect_file_chooser() as chooser:
            self.tap("Import a save")
        chooser.value.set_files(file)
        self.page.wait_for_selector(".message:not(:empty), body:not(:has(dialog))")
        return self

    def journeys(self):
        """The status line of each entry in Saves."""
        details = self.tap("Saves").page.locator(".entries .detail").all_inner_texts()
        self.tap("Close")
        return [" ".join(detail.split()) for detail in details]

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")
