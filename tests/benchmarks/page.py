"""The published page beside an inkjs page of the same story, in one run of Chromium.

    pip install -e '.[browser]' && npm install --prefix PEERS inkjs
    python tests/benchmarks/page.py PEERS

Times are the CPU time of the page's main thread, with style, layout and paint. Each pair of
measures is taken in turn, several times, and the median of the pairs' ratios is reported.
"""

import gzip
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import gauntlet
from playwright.sync_api import sync_playwright
from run import DRIVER, check_work, in_turn, report

from wutherwyld import web
from wutherwyld.loading.stories import build_of
from wutherwyld.project.files import locate
from wutherwyld.web.bundle import bundle
from wutherwyld.web.publish import page_of
from wutherwyld.web.story_script import story_script

# The least that a page can do with inkjs: no style, no saves and no undo.
INK_PAGE = """<!DOCTYPE html><meta charset="utf-8"><body><script>%s</script><script>
const story = new inkjs.Story(%s);
const add = (tag, textContent) =>
  document.body.appendChild(Object.assign(document.createElement(tag), { textContent }));
while (story.canContinue) add("p", story.Continue());
for (const choice of story.currentChoices) add("button", choice.text).className = "option";
</script>"""
# Each defines `play(work)`: one random game, with all of its text and labels produced.
OUR_GAME = """
const story = new (%s).Story(%s);
const slot = (name) => story.linked.cells.find((cell) => cell.variable.name === name).slot;
const [gold, health] = ["gold", "health"].map(slot);
function play(work) {
  const game = story.start(BigInt(Math.floor(Math.random() * 1e9)));
  for (; ; work.decisions++) {
    work.characters += game.text.length;
    work.paragraphs += game.events.filter((event) => event.kind === "prose").length;
    const labels = game.options.map((option) => option.label);
    if (!labels.length) break;
    game.choose(Math.floor(Math.random() * labels.length));
  }
  work.gold += game.machine.values[gold];
  work.health += game.machine.values[health];
}"""
INK_GAME = """%s;
const story = new inkjs.Story(%s);
function play(work) {
  story.ResetState();
  story.state.storySeed = Math.floor(Math.random() * 1e9);
  for (; ; work.decisions++) {
    const text = story.ContinueMaximally();
    work.characters += text.length;
    work.paragraphs += text.split("\\n").filter(Boolean).length;
    const labels = story.currentChoices.map((choice) => choice.text);
    if (!labels.length) break;
    story.ChooseChoiceIndex(Math.floor(Math.random() * labels.length));
  }
  work.gold += story.variablesState.gold;
  work.health += story.variablesState.health;
}"""
PLAY = """(games) => new Promise((done) => setTimeout(() => {
  const work = { games, characters: 0, paragraphs: 0, decisions: 0, gold: 0, health: 0 };
  for (let n = 0; n < games; n++) play(work);
  done(work);
}))"""
# So many moves of the gauntlet's prose would not fit in a browser's storage.
ENDLESS = """var miles = 0
story road "The Road":
    while true:
        * Walk on.
            miles += openly(d6)
            > You have come {miles} miles.
        * Rest.
"""
# Makes choices, and waits until each is drawn if `drawn`.
CHOOSE = """async ([choices, drawn]) => {
  for (let n = 0; n < choices; n++) {
    await new Promise(drawn ? requestAnimationFrame : queueMicrotask);
    document.querySelector(".option").click();
  }
  await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
}"""


class Tab:
    """A page in a browser profile of its own, so with nothing cached or stored."""

    def __init__(self, browser, folder):
        phone = {"width": 360, "height": 740}
        self.page = browser.new_page(viewport=phone, reduced_motion="reduce")
        self.page.goto((folder / "blank.html").as_uri())
        self._tools = self.page.context.new_cdp_session(self.page)
        self._tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def milliseconds(self, act):
        before = self._spent()
        act()
        return 1000 * (self._spent() - before)

    def _spent(self):
        metrics = self._tools.send("Performance.getMetrics")["metrics"]
        return next(metric["value"] for metric in metrics if metric["name"] == "ThreadTime")

    def choose(self, choices, drawn=True):
        self.page.evaluate(CHOOSE, [choices, drawn])


class Bench:
    def __init__(self, peers, folder, browser):
        self.folder, self.browser = folder, browser
        self.write("blank.html", "<!DOCTYPE html>")
        self.source = "\n".join(gauntlet.wyld(36)) + "\n"
        ink, compiled = self.write("story.ink", "\n".join(gauntlet.ink(36))), folder / "ink.json"
        subprocess.run(["node", DRIVER, "compile", ink, compiled], cwd=peers, check=True)
        engine = (peers / "node_modules/inkjs/dist/ink.js").read_text(encoding="utf-8")
        self.ink = (f"{engine}\n", json.dumps(compiled.read_text(encoding="utf-8")))

    def write(self, name, text):
        (self.folder / name).write_text(text, encoding="utf-8")
        return self.folder / name

    def published(self, name, source):
        page = page_of(build_of(locate(self.write(f"{name}.wyld", source))))
        return self.write(f"{name}.html", page.html.decode())

    def to_question(self, file):
        tab = Tab(self.browser, self.folder)
        spent = tab.milliseconds(lambda: (tab.page.goto(f"{file.as_uri()}?seed=7"), tab.choose(0)))
        if not tab.page.locator(".option").count():
            sys.exit(f"{file.name} asks no question.")
        tab.page.close()
        return spent

    def first_question(self):
        ours = self.published("gauntlet", self.source)
        theirs = self.write("ink.html", INK_PAGE % self.ink)
        pairs = in_turn(lambda: self.to_question(ours), lambda: self.to_question(theirs), 101)
        report("To the first question, against an inkjs page", pairs, "ms", "at most 1")

    def player(self, name, script, games):
        """A function that measures games a second, once the JIT is warm."""
        tab = Tab(self.browser, self.folder)
        tab.page.add_script_tag(content=script)
        check_work(name, tab.page.evaluate(PLAY, max(games, 1500)))
        return lambda: 1000 * games / tab.milliseconds(lambda: tab.page.evaluate(PLAY, games))

    def play(self):
        story = story_script(build_of(locate(self.write("gauntlet.wyld", self.source)))["story"])
        engine = bundle(Path(web.__file__).with_name("engine") / "game.js")
        ours = self.player("ours", OUR_GAME % (engine, story), 5000)
        theirs = self.player("inkjs", INK_GAME % self.ink, 100)
        report("Games a second, against inkjs", in_turn(ours, theirs, 7), "", "at least 20")

    def long_game(self):
        file = self.published("endless", ENDLESS)

        def late_and_early():
            tab = Tab(self.browser, self.folder)
            tab.page.goto(file.as_uri())
            tab.page.get_by_role("button", name="Begin").click()
            # Each is the mean of 16 choices, in which the journey fills one stored part.
            tab.choose(12)
            early = tab.milliseconds(lambda: tab.choose(16)) / 16
            tab.choose(7992 - 28, drawn=False)
            late = tab.milliseconds(lambda: tab.choose(16)) / 16
            if tab.page.locator(".unsaved").count():
                sys.exit("The long game was not being saved.")
            tab.page.close()
            return late, early

        pairs = [late_and_early() for _ in range(3)]
        report("The 8,000th choice, against the 20th", pairs, "ms", "at most 2")

    def sizes(self):
        html = page_of(build_of(locate("lyretta"))).html
        html = re.sub(rb"data:image/[^\"]+", b"", html)
        small = self.published("small", 'story small "Small":\n    > One.\n    > Two.\n')
        for measure, size, most in (
            ("Lyretta's file, pictures aside", len(html), 2500),
            ("  gzipped", len(gzip.compress(html)), 500),
            ("A three-line story's file", small.stat().st_size, 250),
        ):
            report(measure, [(size / 1000, most)], "KB", "at most 1")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        bench = Bench(Path(sys.argv[1]).resolve(), Path(folder), browser)
        print(f"{'':56}{'ours':>10}{'other':>10} {'':4}{'ratio':>7}  target")
        bench.sizes()
        bench.first_question()
        bench.play()
        bench.long_game()
