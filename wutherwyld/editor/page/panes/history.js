// Earlier versions and deleted files; and two texts compared, when a file was changed in two places.

import { button, fill, make } from "../../../web/page/view/dom.js";
import { namesWithVersions, versionsOf } from "../keeping/versions.js";
import { EditorState, EditorView, unifiedMergeView } from "../libraries.js";
import { dialog } from "../ui/dialogs.js";
import { say } from "../ui/notices.js";
import { when } from "../ui/parts.js";

/** @import { Version } from "../keeping/database.js" */
/** @import { File } from "../keeping/story_files.js" */
/** @import { Desk } from "../types.js" */

/**
 * Of the open file, or else the last version of each file that has gone.
 * @type {(desk: Desk, ofDeleted?: boolean) => Promise<void>}
 */
export async function showHistory(desk, ofDeleted = false) {
  const { files, editor } = desk;
  const gone = ofDeleted
    ? (await namesWithVersions(files.key)).filter((name) => !files.get(name))
    : [];
  const versions = ofDeleted
    ? await Promise.all(gone.map(async (name) => (await versionsOf(files.key, name))[0]))
    : await versionsOf(files.key, editor.file);
  if (!versions.length) {
    return say(ofDeleted ? "No file has been deleted." : "This file has no earlier versions yet.");
  }
  const shown = make("div", { class: "compared" });
  let chosen = versions[0];
  const rows = versions.map((version) => {
    const label = ofDeleted ? version.name : when(version.time);
    const about = make("small", {}, ofDeleted ? when(version.time) : version.why);
    return button({}, () => choose(version), label, about);
  });

  /** @param {Version} version */
  function choose(version) {
    chosen = version;
    for (const [n, row] of rows.entries()) row.ariaPressed = String(versions[n] === version);
    const { content, name } = version;
    if (typeof content !== "string") fill(shown, make("p", { class: "aside" }, name));
    else fill(shown, compared(desk, content, files.get(name)?.text ?? content));
  }

  const restore = async () => {
    await files.replace(chosen.name, chosen.content, "Before another version came back");
    element.close();
    if (typeof chosen.content === "string") await editor.open(chosen.name);
  };
  const key =
    !ofDeleted &&
    make(
      "p",
      { class: "aside" },
      "Green would come back, and red would go. What you have now is kept too.",
    );
  const element = dialog(
    ofDeleted ? "Deleted files" : `Earlier versions of ${editor.file}`,
    "large",
    make("div", { class: "history" }, make("div", { class: "list" }, rows), shown),
    make("div", { class: "actions" }, key, button({ class: "solid" }, restore, "Bring this back")),
  );
  choose(chosen);
}

/** @type {(desk: Desk, file: File) => void} */
export function showConflict(desk, file) {
  const settle = (/** @type {"mine" | "theirs"} */ choice) => async () => {
    await desk.files.settle(file, choice);
    element.close();
  };
  const element = dialog(
    `Two versions of ${file.name}`,
    "large",
    make("div", { class: "compared" }, compared(desk, file.text ?? "", file.theirs?.text ?? "")),
    make(
      "div",
      { class: "actions" },
      make(
        "p",
        { class: "aside" },
        "Green is only in yours, and red only in the other. The one that you do not pick is kept in Earlier versions.",
      ),
      button({ class: "plain" }, settle("theirs"), "Use the other"),
      button({ class: "solid" }, settle("mine"), "Keep mine"),
    ),
  );
}

/** @type {(desk: Desk, doc: string, original: string) => HTMLElement} */
function compared({ editor }, doc, original) {
  const collapseUnchanged = doc === original ? undefined : {};
  const extensions = [
    EditorState.readOnly.of(true),
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": "The two texts, compared", tabindex: "0" }),
    editor.colours,
    unifiedMergeView({ original, mergeControls: false, collapseUnchanged }),
  ];
  return new EditorView({ doc, extensions }).dom;
}
