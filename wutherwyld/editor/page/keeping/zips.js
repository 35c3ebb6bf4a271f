// Stories come and go as zips. The way out needs no engine, so that it works whatever else fails.

import { download } from "../../../web/page/view/dom.js";
import { Engine } from "../engine.js";
import { zipSync } from "../libraries.js";
import { BrowserShelf } from "./browser_shelf.js";

/** @import { ServerShelf } from "./server_shelf.js" */
/** @import { StoryFiles } from "./story_files.js" */

// `engine/sharing.py` holds what comes out of a zip to the same.
const MOST_MEGABYTES = 50;

/**
 * With all that has been typed, saved or not.
 * @param {BrowserShelf | ServerShelf} shelf
 * @param {string} story
 * @param {StoryFiles} files
 */
export async function downloadZip(shelf, story, files) {
  const isSite = shelf instanceof BrowserShelf;
  const kept = isSite ? await shelf.storedFiles(story).catch(() => []) : [];
  /** @type {Record<string, Uint8Array>} */
  const zipped = {};
  const missing = [];
  for (const { name, theirs } of files.all()) {
    const content = await files.contentOf(name).catch(() => null);
    const old = kept.find((file) => file.name === name);
    const encode = (/** @type {string} */ text) =>
      new TextEncoder().encode(text.replaceAll("\n", old?.lineEnd ?? "\n"));
    if (content === null) missing.push(name);
    else if (typeof content !== "string") zipped[`${story}/${name}`] = content;
    else
      zipped[`${story}/${name}`] = (content === old?.content && old.asImported) || encode(content);
    if (theirs) zipped[`${story}/${name} (from elsewhere).txt`] = encode(theirs.text);
  }
  download(`${story}.zip`, "application/octet-stream", new Uint8Array(zipSync(zipped)));
  if (missing.length) throw new Error(`The zip lacks ${missing.join(", ")}, which cannot be read.`);
  if (isSite) await shelf.note(story, { downloaded: Date.now() }).catch(() => {});
}

/**
 * Add a story, under a name that no other has. Gives that, and the files that were left out.
 * @param {BrowserShelf} shelf
 * @param {File} file
 */
export async function importZip(shelf, file) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`${file.name} is over ${MOST_MEGABYTES} MB, which is the most for a story.`);
  }
  const engine = new Engine(shelf.connector("imported"), null);
  const unpacked = engine.ask("unpack", { name: file.name, data: await base64Of(file) });
  const { files, leftOut } = await unpacked.finally(() => engine.stop());
  const stem =
    file.name.replace(/(\.wyld)?( \(\d+\))?\.\w+$/i, "").replace(/^[.\s]+|[.\s]+$/g, "") || "story";
  const taken = (await shelf.list()).stories.map(({ name }) => name.toLowerCase());
  let story = stem.normalize("NFC");
  for (let n = 2; taken.includes(story.toLowerCase()); n++) story = `${stem} ${n}`;
  const stored = files.map((/** @type {any} */ { name, bytes, text, lineEnd }) => {
    const data = Uint8Array.from(atob(bytes), (letter) => letter.charCodeAt(0));
    return lineEnd ? { name, content: text, lineEnd, asImported: data } : { name, content: data };
  });
  await shelf.add(story, stored, Date.now());
  return { story, leftOut: /** @type {string[]} */ (leftOut) };
}

/** @type {(file: File) => Promise<string>} */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(",")[1] ?? "");
    reader.onerror = () => reject(new Error(`${file.name} cannot be read.`));
    reader.readAsDataURL(file);
  });
}
