// Hands the author a file, or asks for some.

import { make } from "../../../web/page/view/dom.js";

/** @import { Content } from "../types.js" */

/** @type {(name: string, content: Content) => void} */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(accept: string, multiple?: boolean) => Promise<File[]>} */
export function pickFiles(accept, multiple = false) {
  const input = make("input", { type: "file", accept, multiple });
  input.click();
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
  });
}
