// Finds a place from an old outline in a new one, or says that it cannot be sure.
// `saves/alignment.py` gives the reasons for each rule.

import { ARM, BRANCH, IF, Item, LINE, MENU, OPTION, SHOW, shared, WHILE } from "../outlines.js";

/** @import { Path } from "../outlines.js" */
/** @typedef {(item: Item) => string} Key */

const CODE = 2;
const WORDS = 3;
const LARGEST = 1_000_000;

/** @type {Key} */
const whole = (item) => item.written;
/** @type {Key} */
const head = (item) => `${item.sort}${item.code}${item.words} ${item.children.length}`;
/** @type {Key} */
const identity = (item) => item.sort + (item.sort === OPTION ? item.words : item.code);

/**
 * Whether renaming could turn one item into the other.
 * @param {Item} old
 * @param {Item} now
 * @param {string[]} inserting The hashes of the words that hold an insertion.
 */
export function sameIgnoringRenames(old, now, inserting) {
  if (old.written === now.written) return true;
  if (old.all.length !== now.all.length) return false;
  const changed = old.all.map((a, n) => [a, now.all[n]]).filter(([a, b]) => head(a) !== head(b));
  const before = new Set(changed.map(([a]) => head(a)));
  return changed.every(
    ([a, b]) =>
      !before.has(head(b)) &&
      a.sort === b.sort &&
      a.children.length === b.children.length &&
      (a.words === b.words || inserting.includes(b.words)),
  );
}

/**
 * Where play that had reached this place goes on.
 * @param {Path} path
 * @param {Item} old
 * @param {Item} now
 */
export function follow(path, old, now) {
  const item = old.at(path);
  const found = descend(path, old, now);
  if (found && !swapped(item, now.at(found), old.all, now.all)) return found;
  const [flat, flatOld, flatNow] = [item, old, now].map(flattened);
  const [start, goal] = [sole(flat, flatOld), sole(flat, flatNow)];
  const isThere = start && goal && descend(start, flatOld, flatNow)?.join() === goal.join();
  return isThere ? sole(item, now) : null;
}

/**
 * Where a `[once]` or `vary` mark now belongs. Unlike play, it follows its line anywhere.
 * @type {typeof follow}
 */
export function followMark(path, old, now) {
  const item = old.at(path);
  return follow(path, old, now) ?? (sole(item, old) && sole(item, now));
}

/**
 * @param {Item} item
 * @param {Item} outline
 */
function sole(item, outline) {
  const found = outline.all.filter((each) => each.written === item.written);
  return found.length === 1 && found[0] !== outline ? outline.pathTo(found[0]) : null;
}

/**
 * @param {Item} item
 * @returns {Item}
 */
function flattened({ sort, code, words, children }) {
  const inner = children.map(flattened);
  const kept = inner.flatMap((each) =>
    [IF, BRANCH, WHILE].includes(each.sort) ? each.children : each,
  );
  return new Item(sort, code, words, kept);
}

/**
 * @param {Path} path
 * @param {Item} old
 * @param {Item} now
 * @returns {Path | null}
 */
function descend(path, old, now) {
  if (!path.length || old.written === now.written) return path;
  const [place, ...rest] = path;
  const found = partner(place, old.children, now.children, rest.length > 0);
  const inner = found < 0 ? null : descend(rest, old.children[place], now.children[found]);
  return inner && [found, ...inner];
}

/**
 * The number of the new item that an old one has become, or -1.
 * @param {number} place
 * @param {Item[]} olds
 * @param {Item[]} news
 * @param {boolean} inside
 */
function partner(place, olds, news, inside) {
  const item = olds[place];
  /** @type {Key[]} */
  const keys = [];
  const blockHasWords = item.children.some((child) => child.allWords.length);
  if (inside && [OPTION, ARM, BRANCH].includes(item.sort) && blockHasWords) {
    keys.push((each) => each.block);
  }
  if ([OPTION, ARM].includes(item.sort)) keys.push(identity);
  for (const key of keys) {
    if (count(item, olds, key) === 1 && count(item, news, key) === 1) {
      return news.map(key).indexOf(key(item));
    }
  }
  const found = olds.length * news.length <= LARGEST ? aligned(place, olds, news) : -1;
  if (found < 0 || swapped(item, news[found], olds, news)) return -1;
  return item.sort === OPTION && swapped(item, news[found], olds, news, identity) ? -1 : found;
}

/**
 * @param {Item} item
 * @param {Item[]} items
 * @param {Key} key
 */
function count(item, items, key) {
  return items.filter((each) => key(each) === key(item)).length;
}

/**
 * Whether what looks like rewording is really something else moved into this place.
 * @param {Item} ours
 * @param {Item} theirs
 * @param {Item[]} olds
 * @param {Item[]} news
 */
function swapped(ours, theirs, olds, news, key = whole) {
  const oursIsElsewhere = count(ours, news, key) >= count(ours, olds, key);
  const theirsWasElsewhere = count(theirs, olds, key) >= count(theirs, news, key);
  return key(ours) !== key(theirs) && (oursIsElsewhere || theirsWasElsewhere);
}

/**
 * How much speaks for two items being one. 0 means that they cannot be.
 * @param {Item} old
 * @param {Item} now
 */
function likeness(old, now) {
  if (old.sort !== now.sort) return 0;
  let sameCode = old.code === now.code;
  if (!old.block && !now.block && old.sort !== OPTION) {
    const code = old.sort === SHOW ? 1 : CODE;
    return (sameCode ? code : 0) + (old.words && old.words === now.words ? WORDS : 0);
  }
  const wordsShared = shared(old.allWords, now.allWords);
  const codeShared = shared(old.allCode, now.allCode);
  if ([MENU, OPTION].includes(old.sort)) {
    sameCode &&= codeShared === old.allCode.length;
    sameCode &&= old.sort === MENU || old.all.some((each) => each.sort === LINE);
    if (old.sort === MENU && 2 * wordsShared < old.allWords.length) {
      const labels = old.children.map((each) => each.words).filter(Boolean);
      if (!sameCode && !now.children.some((each) => labels.includes(each.words))) return 0;
    }
  } else if (!old.allWords.length) {
    sameCode ||= old.block === now.block;
  }
  return sameCode || wordsShared ? codeShared * CODE + wordsShared * WORDS : 0;
}

/**
 * The partner that every best alignment gives the old item, if they all agree; else -1.
 * @param {number} place
 * @param {Item[]} olds
 * @param {Item[]} news
 */
function aligned(place, olds, news) {
  const item = olds[place];
  const before = bestScores(olds.slice(0, place), news);
  const after = bestScores(olds.slice(place + 1).reverse(), [...news].reverse()).reverse();
  const unmatched = greatest(before.map((left, n) => left + after[n]));
  const scores = news.map((each) => likeness(item, each));
  const matched = scores.map((score, n) => score && before[n] + score + after[n + 1]);
  const best = greatest(matched);
  const found = matched.indexOf(best);
  if (best <= unmatched || found !== matched.lastIndexOf(best)) return -1;
  const hasRivals = matched.filter((score) => score > unmatched).length > 1;
  const fewWordsKept = 2 * shared(item.allWords, news[found].allWords) < item.allWords.length;
  const inDoubt =
    item.sort === MENU && fewWordsKept && hasRivals && item.words !== news[found].words;
  return inDoubt ? -1 : found;
}

/** @param {number[]} scores */
function greatest(scores) {
  return scores.reduce((a, b) => Math.max(a, b), 0);
}

/**
 * For each n, the best score of all of `olds` against the first n of `news`, in order.
 * @param {Item[]} olds
 * @param {Item[]} news
 */
function bestScores(olds, news) {
  let scores = [0, ...news.map(() => 0)];
  for (const old of olds) {
    const previous = scores;
    scores = [0];
    for (const [n, now] of news.entries()) {
      scores.push(Math.max(scores[n], previous[n + 1], previous[n] + likeness(old, now)));
    }
  }
  return scores;
}
