"""Plays a published page as a person would: by the names of its buttons."""

import time
from pathlib import Path

IN_SIGHT = """(element) => {
    const { left, top, width, height } = element.getBoundingClientRect();
    return [top + 2, top + height - 2].every((y) =>
        element.contains(document.elementFromPoint(left + width / 2, y)));
}"""
FILL = """() => {
    for (let size = 1 << 23, n = localStorage.length; size; size >>= 1) {
        try { localStorage[`filler ${n++}`] = "x".repeat(size); } catch {}
    }
}"""
EMPTY = """() => {
    for (const key of Object.keys(localStorage)) if (/^filler/.test(key)) delete localStorage[key];
}"""
TWO_FRAMES = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"


class Player:
    def __init__(self, page):
        self.page = page
        self._touched = 0

    def button(self, name):
        # An option's name goes on with its price and its odds, and Continue's with its place.
        exact = name != "Continue" and not name.endswith(".")
        return self.page.get_by_role("button", name=name, exact=exact).first

    def tap(self, *names):
        for name in names:
            self.button(name).click()
        return self

    def touch(self, name, times=1, gap=0.15):
        """Put a finger where a button is. The taps are dated, so a slow machine changes nothing."""
        box = self.button(name).bounding_box()
        point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        tools = self.page.context.new_cdp_session(self.page)
        self._touched = max(time.time(), self._touched + 1)
        for _ in range(times):
            self._touched += gap
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                event = {"type": kind, "touchPoints": points, "timestamp": self._touched}
                tools.send("Input.dispatchTouchEvent", event)
            self.settle()
        return self

    def settle(self):
        self.page.evaluate(TWO_FRAMES)
        return self

    def sees(self, selector):
        """Whether the whole height of something is on the screen, with nothing over it."""
        return self.settle().page.locator(selector).first.evaluate(IN_SIGHT)

    def turn(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        return self.settle()

    def hurry(self, times, key=1):
        """Pick one option many times, far faster than by `tap`."""
        pick = f"document.querySelector('[data-key=\"{key}\"]').click()"
        self.page.evaluate(f"for (let n = 0; n < {times}; n++) {pick}")
        return self

    def restart(self):
        if self.tap("Restart").page.locator("dialog").count():
            self.page.locator("dialog .solid").click()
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

    @property
    def remarks(self):
        return self.text(".remarks p")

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
        self.page.wait_for_selector("dialog .remarks:not(:empty), body:not(:has(dialog))")
        return self

    def journeys(self):
        """The status line of each entry in Saves."""
        details = self.tap("Saves").page.locator(".entries .detail").all_inner_texts()
        self.tap("Close")
        return [" ".join(detail.split()) for detail in details]

    def stored(self):
        return self.page.evaluate("({ ...localStorage })")
