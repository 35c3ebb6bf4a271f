// Makes elements. Words only ever reach the page as text nodes, never as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * An element. An attribute that is false is left out, and so is a child that is false or empty.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(Child | Child[])[]} children
 */
export function make(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replace an element's children.
 * @template {Element} T
 * @param {T} element
 * @param {(Child | Child[])[]} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @param {Record<string, string | number | boolean>} attributes
 * @param {(event: MouseEvent) => void} onClick
 * @param {(Child | Child[])[]} children
 */
export function button(attributes, onClick, ...children) {
  const element = make("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Words for a screen reader alone.
 * @param {string} text
 */
export function spoken(text) {
  return make("span", { class: "spoken" }, text);
}

/**
 * A drawing in lines, on a grid of 24 by 24.
 * @param {string} path
 */
export function drawing(path) {
  const [svg, line] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  line.setAttribute("d", path);
  return fill(svg, line);
}

/** As near as a page can tell. */
export function hasKeyboard() {
  return !matchMedia("(pointer: coarse)").matches;
}

/**
 * Hand the player a file.
 * @param {string} name
 * @param {string} type
 * @param {BlobPart} content
 */
export function download(name, type, content) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
