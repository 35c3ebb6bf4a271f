// Finds a story's part of the browser's storage, and follows a story whose key has changed.
//
// A story's key is its ifid. With none it is its name and title, which another story on the host
// may have too. So each such key has an `owner`: the addresses of the page that uses it, and a
// sample of that story's text. An edit changes the text and an upload may change the address, but
// another story differs in both. It gets a key of its own, with a number in front.

import { SaveError, unless } from "../../engine/errors.js";
import { isText, listOf } from "../../engine/saves/record.js";
import { Saves } from "./saves.js";
import { StoryStorage } from "./storage.js";
import { Store } from "./store.js";

/** @import { Game, Story } from "../../engine/game.js" */
/** @typedef {{ addresses: string[], sample: string[] }} Owner */

const ADDRESSES_KEPT = 8;
const PIECES_IN_SAMPLE = 16;
const LETTERS_IN_PIECE = 24;
const NUMBER = /^\d+#/;

/**
 * The story's storage, and that of any other page with its name and title and no ifid. It takes
 * over what was kept before it had an ifid, or under another name or another title, if those saves
 * prove to be its own.
 * @param {Story} story
 */
export function storageOf(story) {
  const { name, linked, titlePage } = story;
  const plain = `${name}:${linked.compiled.title}`;
  const keys = new StoryStorage(plain).storyKeys();
  const key = titlePage.ifid.toUpperCase() || keyAmongNamesakes(story, plain, keys);
  const storage = new StoryStorage(key);
  /** @type {Store[]} */
  const namesakes = [];
  for (const other of keys) {
    const bare = other.replace(NUMBER, "");
    const isLike = bare.startsWith(`${name}:`) || bare.endsWith(`:${linked.compiled.title}`);
    if (other === key || !isLike) continue;
    const former = new StoryStorage(other);
    const fits = (/** @type {Game} */ game) => bare === plain || !game.notices.length;
    if (isOurs(story, former) && opensSome(story, new Store(former), fits)) storage.adopt(former);
    else if (bare === plain) namesakes.push(new Store(former));
  }
  const claim = () => storage.hold("owner", ownerNow(story, ownerOf(storage)));
  // A first visit stores nothing until something is chosen.
  if (titlePage.ifid) storage.remove("owner");
  else if (keys.length) claim();
  else storage.beforeFirstWrite = claim;
  return { storage, namesakes };
}

/** @type {(story: Story, plain: string, keys: string[]) => string} */
function keyAmongNamesakes(story, plain, keys) {
  const taken = keys.filter((key) => key.replace(NUMBER, "") === plain);
  const ours =
    taken.find((key) => ownerOf(new StoryStorage(key))?.addresses.includes(address())) ??
    taken.find((key) => isOurs(story, new StoryStorage(key)));
  let free = plain;
  for (let number = 2; taken.includes(free); number += 1) free = `${number}#${plain}`;
  return ours ?? free;
}

/**
 * What an earlier release stored has no owner, and goes to the first page that asks.
 * @type {(story: Story, storage: StoryStorage) => boolean}
 */
function isOurs(story, storage) {
  const owner = ownerOf(storage);
  if (!owner || owner.addresses.includes(address())) return true;
  const text = ownText(story);
  return 2 * owner.sample.filter((piece) => text.includes(piece)).length >= owner.sample.length;
}

/** @type {(storage: StoryStorage) => Owner | null} */
function ownerOf(storage) {
  const owner = storage.read("owner");
  return [owner?.addresses, owner?.sample].every(listOf(isText)) ? owner : null;
}

/** @type {(story: Story, before: Owner | null) => Owner} */
function ownerNow(story, before) {
  const text = ownText(story);
  const gap = Math.max(text.length - LETTERS_IN_PIECE, 0) / PIECES_IN_SAMPLE;
  const starts = Array.from({ length: PIECES_IN_SAMPLE }, (_, index) => Math.floor(index * gap));
  return {
    addresses: [...new Set([address(), ...(before?.addresses ?? [])])].slice(0, ADDRESSES_KEPT),
    sample: starts.map((start) => text.slice(start, start + LETTERS_IN_PIECE)),
  };
}

function address() {
  return location.pathname.replace(/index\.html$/, "");
}

/**
 * Without that of the stories that it uses, which others use too.
 * @param {Story} story
 */
function ownText({ name, linked: { compiled } }) {
  return compiled.routines
    .filter((routine) => !("constant" in routine))
    .flatMap(
      (routine, n) => (routine.name.startsWith(`${name}.`) && compiled.bodies.texts?.[n]) || [],
    )
    .join("\n");
}

/** @type {(story: Story, store: Store, fits: (game: Game) => boolean) => boolean} */
function opensSome(story, store, fits) {
  return [...store.list("journey"), ...store.list("save")].some((entry) =>
    unless([SaveError], () => fits(new Saves(story, store).open(entry).position.game)),
  );
}
