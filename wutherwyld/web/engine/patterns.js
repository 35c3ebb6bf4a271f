// Regular expressions that use Unicode's properties, such as `\p{L}`.
//
// A browser spends about a third of a millisecond on each such literal as it reads the page, even
// on one that is never used. So they are written as text, and made when first wanted.

/** @type {Map<string, RegExp>} */
const MADE = new Map();

/** @type {(source: string, flags?: string) => RegExp} */
export function pattern(source, flags = "") {
  const key = `${flags}/${source}`;
  const made = MADE.get(key) ?? new RegExp(source, `u${flags}`);
  MADE.set(key, made);
  return made;
}
