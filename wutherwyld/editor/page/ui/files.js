// Asks the author for files.

import { make } from "../../../web/page/view/dom.js";

/** @type {(accept: string, multiple?: boolean) => Promise<File[]>} */
export function pickFiles(accept, multiple = false) {
  const input = make("input", { type: "file", accept, multiple });
  input.click();
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
  });
}
