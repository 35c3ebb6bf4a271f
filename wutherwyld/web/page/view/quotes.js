// Turns a typewriter's quotation marks into the printer's, as the story's language has them.

// The outer pair and then the inner, for each language that does not use the English marks.
const MARKS = {
  "„“‚‘": "bg cs de et is ka lt mk sk sl",
  "„”«»": "hu pl ro",
  "„”‘’": "bs hr sr",
  "«»“”": "ar ca el es fa fr gl hy it pt-PT sq",
  "«»„“": "be kk ru uk",
  "«»‘’": "nb nn no",
  "«»‹›": "de-CH",
  "»«›‹": "da",
  "””’’": "fi he sv",
  "「」『』": "ja zh-Hant zh-HK zh-TW",
};
const ENGLISH = "“”‘’";
const APOSTROPHE = "’";
// French keeps a thin space inside its marks.
const THIN = "\u202f";
// After an apostrophe that stands for missing letters, as in 'tis, '90s or the Dutch 's avonds.
const ELISION = /^(?:t(?:is|was|were|will|would)?|em|til|neath|gainst|bout|n|s|\d\ds?)(?![\wÀ-ÿ])/i;
// A letter or a digit, in a script that has spaces between its words.
const WORD = /[\w\u00c0-\u0dff\u10a0-\u1fff\uac00-\ud7a3]/;
const CLOSING_SINGLE = /\S'(?![\wÀ-ÿ])/;

/**
 * What to print for each straight mark in a paragraph, by its index.
 * @param {string} text
 * @param {string} language
 */
export function printersMarks(text, language) {
  const marks = marksOf(language);
  /** @type {Map<number, string>} */
  const printed = new Map();
  const isOpen = { '"': false, "'": false };
  for (const { 0: found, index } of text.matchAll(/["']/g)) {
    const mark = /** @type {'"' | "'"} */ (found);
    const [opening, closing] = mark === '"' ? marks : marks.slice(2);
    const role = roleOf(mark, text[index - 1] ?? " ", text.slice(index + 1), isOpen[mark]);
    if (role !== "apostrophe") isOpen[mark] = role === "opening";
    printed.set(index, { opening, closing, apostrophe: APOSTROPHE }[role]);
  }
  return printed;
}

/**
 * @param {string} mark
 * @param {string} before The character before it.
 * @param {string} after All that comes after it.
 * @param {boolean} isOpen Whether a quotation with this mark is open.
 */
function roleOf(mark, before, after, isOpen) {
  const [isInWord, isBeforeWord] = [before, after[0] ?? ""].map((each) => WORD.test(each));
  const beginsWords = /[\s([{]/.test(before) && /^\S/.test(after) && !/^[,;:!?)]/.test(after);
  if (mark === '"') {
    const opens = isOpen ? beginsWords : beginsWords || (!isInWord && after !== "");
    return opens ? "opening" : "closing";
  }
  if (isInWord && isBeforeWord) return "apostrophe";
  if (!isInWord && ELISION.test(after)) return "apostrophe";
  if (isOpen && !beginsWords) return "closing";
  // Speech that runs on into the next paragraph is not closed, but begins with a capital.
  const isClosed = CLOSING_SINGLE.test(after) || after[0] !== after[0]?.toLowerCase();
  return !isInWord && /^\S/.test(after) && isClosed ? "opening" : "apostrophe";
}

/** @param {string} language */
function marksOf(language) {
  const parts = language.split("-");
  const marksFor = (/** @type {string} */ code) =>
    Object.entries(MARKS).find(([, codes]) => codes.split(" ").includes(code))?.[0];
  const marks = [...(marksFor(parts.slice(0, 2).join("-")) ?? marksFor(parts[0]) ?? ENGLISH)];
  if (parts[0] === "fr") marks.splice(0, 2, `«${THIN}`, `${THIN}»`);
  return marks;
}
