// Finds what the names in a save are called now.

import { PICKS, Thing } from "../symbols.js";

/** @import { Directory } from "./directory.js" */
/** @import { SavedTable } from "./tables.js" */

const TOKEN = /"(?:\\.|[^"\\])*"|[^\s!-/:-@[-^`{-~]+|\S/g;
const NOT_A_NAME = /^(?:[!-@[-^`{-~]|(?:d[0-9]+|true|false|none|self|and|or|not|in)$)/;

/**
 * A qualified name as a player would know it.
 * @param {string} name
 */
export function short(name) {
  return name.slice(name.lastIndexOf(".") + 1);
}

export class Names {
  /** @type {Map<string, string>} What the story does not say was renamed, known by fingerprint. */
  recognised = new Map();
  #oldPrefix;
  #fingerprints;

  /**
   * @param {Directory} directory
   * @param {SavedTable} document
   */
  constructor(directory, document) {
    this.directory = directory;
    const { story } = directory;
    // A story whose folder or file was renamed has its title still.
    const savedStory = document.string("story");
    this.storyMoved =
      !story.packages.includes(savedStory) &&
      !document.list("uses").includes(story.name) &&
      document.string("title", "") === story.compiled.title;
    this.#oldPrefix = `${this.storyMoved ? savedStory : story.name}.`;
    const fingerprints = document.table("fingerprints");
    const names = [...fingerprints.entries.keys()];
    const saved = new Map(names.map((name) => [this.current(name), fingerprints.string(name)]));
    for (const [name, fingerprint] of saved) {
      const found = directory.fingerprinted.get(fingerprint);
      const isGone = !directory.symbols.has(name) && !directory.routines.has(name);
      if (isGone && found && !saved.has(found)) this.recognised.set(name, found);
    }
    this.#fingerprints = new Map([...saved].map(([name, each]) => [this.current(name), each]));
    this.former = new Map(names.map((name) => [this.current(name), name]));
  }

  /** @param {string} saved A qualified name. */
  current(saved) {
    const name = this.#moved(saved);
    if (name.endsWith(PICKS) && !this.directory.renamed.has(name)) {
      return name.replace(/^.*(?=\.)/, (procedure) => this.recognised.get(procedure) ?? procedure);
    }
    return this.directory.renamed.get(name) ?? this.recognised.get(name) ?? name;
  }

  /**
   * The key of a thing's field or part.
   * @param {Thing} owner
   * @param {string} saved
   */
  key(owner, saved) {
    let plain = saved;
    if (saved.startsWith("+")) {
      // Some saves of format 2 mark a key so, and never qualify it.
      const name = saved.slice(1);
      plain = [...owner.fields.keys()].find((each) => short(each) === name) ?? name;
    }
    const key = this.#moved(plain);
    const renamed = this.directory.story.compiled.renamed_fields.find(
      ([shape, old]) => old === key && this.directory.holds(shape, owner),
    );
    return renamed ? renamed[2] : key;
  }

  /** @param {string} name Of a picture or a sound. */
  file(name) {
    return name.replace(/^[^/]*/, (story) => this.#moved(`${story}.`).slice(0, -1));
  }

  /** @param {string} name */
  #moved(name) {
    if (!name.startsWith(this.#oldPrefix)) return name;
    return `${this.directory.story.name}.${name.slice(this.#oldPrefix.length)}`;
  }

  /** @param {string} word */
  isStillDeclared(word) {
    // Two stories may each have a private name, and only one of them be renamed.
    const wasRenamed = [...this.recognised.keys()].map(short).includes(word);
    return this.directory.shortNames.has(word) && !wasRenamed;
  }

  haveSameFingerprints() {
    const now = this.directory.fingerprints;
    return [...this.#fingerprints].every(([name, each]) => now.get(name) === each);
  }

  /** @param {string} name */
  thing(name) {
    const symbol = this.directory.symbols.get(this.current(name));
    return symbol instanceof Thing ? symbol : null;
  }

  /** @param {string} name */
  routine(name) {
    return this.directory.routines.get(this.current(name));
  }
}

/**
 * The old names that were replaced in a line of code. None, if anything else but words was.
 * @param {string} oldLine
 * @param {string} newLine
 */
export function changedNames(oldLine, newLine) {
  const [olds, news] = [oldLine, newLine].map((line) =>
    (line.match(TOKEN) ?? []).map((token) => (token[0] === '"' ? '"' : token)),
  );
  const changed = olds.map((old, n) => [old, news[n]]).filter(([old, now]) => old !== now);
  const onlyNames = olds.length === news.length && !changed.flat().some((n) => NOT_A_NAME.test(n));
  return onlyNames ? changed.map(([old]) => old) : [];
}
