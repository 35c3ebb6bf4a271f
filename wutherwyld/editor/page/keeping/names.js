// The names of stories and of their files. `editor/file_names.py` has the server's rules.

const TEXT = /\.(wyld|css|po|txt|md)$/i;
const PART = /^(?![.\s]|~\$)[^\\/:*?"<>|\p{C}]+(?<![.\s])$/u;

export const MEDIA_FILES =
  ".png,.jpg,.jpeg,.svg,.webp,.gif,.avif,.ogg,.mp3,.wav,.m4a,.opus,.flac,.oga,.aac,.otf,.ttf,.woff,.woff2";

/** @param {string} name */
export const isText = (name) => TEXT.test(name);
/** @param {string} name */
export const isWyld = (name) => /\.wyld$/i.test(name);
/** @param {string} name */
export const isMain = (name) => name.toLowerCase() === "main.wyld";

/**
 * A name as it is to be kept. Throws if some system would refuse it, or take it for one of those.
 * @param {string} typed
 * @param {string[]} taken
 */
export function checkedName(typed, taken) {
  const name = typed.trim().normalize("NFC");
  if (!name.split("/").every((part) => PART.test(part))) {
    throw new Error("Use letters, digits and spaces in a name.");
  }
  const folded = (/** @type {string} */ text) => text.normalize("NFC").toLowerCase();
  if (taken.some((other) => folded(other) === folded(name))) {
    throw new Error(`There is already something called “${name}”. Pick another name.`);
  }
  return name;
}

/** @type {(typed: string, taken: string[]) => string} */
export function checkedStoryName(typed, taken) {
  if (isWyld(typed.trim())) throw new Error("A story is a folder, so leave out the .wyld.");
  return checkedName(typed.replaceAll("/", ":"), taken);
}
