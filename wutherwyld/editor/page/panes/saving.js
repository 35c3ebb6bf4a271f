// Whether the text is saved; and what to do, when it is not.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { BrowserShelf } from "../keeping/browser_shelf.js";
import { Unreachable } from "../keeping/errors.js";
import { icon } from "../ui/icons.js";
import { keepingFocus, when, withCode } from "../ui/parts.js";
import { showConflict } from "./history.js";

/** @import { ServerShelf } from "../keeping/server_shelf.js" */
/** @import { Desk } from "../types.js" */

/**
 * @param {Desk} desk
 * @param {BrowserShelf | ServerShelf} shelf
 * @param {() => Promise<void>} download
 */
export function savingPane(desk, shelf, download) {
  const { files } = desk;
  const status = make("span", { class: "saving" });
  const banner = make("div", { class: "banner", role: "alert" });
  const copy = make("span", { class: "copy" });
  const isSite = shelf instanceof BrowserShelf;
  let told = "";

  function draw() {
    const unsaved = files.unsaved();
    const conflict = unsaved.find((file) => file.theirs);
    const failure = files.failure instanceof Unreachable || unsaved.length ? files.failure : null;
    const isStuck = unsaved.length && (conflict || failure);
    const word = isStuck ? "Not saved" : unsaved.length ? "Saving…" : "Saved";
    status.dataset.state = word;
    fill(
      status,
      icon(isStuck ? "error" : "tick"),
      word,
      word === "Saved" && isSite && " in this browser",
    );
    const kept = files.hasDrafts
      ? "What you write is kept in this browser, and will be saved as soon as it can be."
      : "What you write is only in this tab, so keep it open, or download a copy.";
    const message = conflict
      ? `${conflict.name} was changed somewhere else while you were writing in it. Both versions are safe.`
      : failure
        ? `${failure.message} ${kept}`
        : "";
    if (message === told) return;
    told = message;
    const action = conflict
      ? button({ class: "solid" }, () => showConflict(desk, conflict), "Compare and choose")
      : button({ class: "plain" }, download, "Download a copy");
    fill(banner, message ? [make("p", {}, withCode(message)), action] : []);
  }

  async function drawCopy() {
    const story = (await shelf.list()).stories.find(({ name }) => name === desk.story);
    const { downloaded = 0, changed = 0 } = story ?? {};
    const label = !downloaded
      ? "No backup yet"
      : changed > downloaded
        ? `Last backup ${when(downloaded)}`
        : "";
    if (copy.textContent === label) return;
    const title =
      "Your story has been kept only in this browser, which can lose it. Download it as a zip.";
    const attributes = { class: "tool", title, "data-focus": "copy" };
    keepingFocus(copy, () =>
      fill(copy, label && button(attributes, download, !downloaded && icon("warning"), label)),
    );
  }

  files.addEventListener("status", draw);
  if (isSite) files.addEventListener("status", () => drawCopy().catch(() => {}));
  draw();
  return { status, banner, copy };
}
