// Groups the ways that several dice can fall, so that those a story cannot tell apart run once.

import { dieOf } from "../dice.js";
import { keptSum } from "../state.js";

/**
 * What a roll has been seen to read from its pools. See `compiler/pool_reads.py`.
 * @typedef {{ reads: string[], cuts: (number | bigint)[] }} Readings
 * @typedef {[faces: number[], ways: bigint][]} Groups
 */

const MOST_WORK = 100_000; // groups times sides, over all the dice
const MOST_KEPT = 64;

export class TooMany {}

/** @type {Map<string, any>} */
const kept = new Map();

/**
 * @template T
 * @param {string} key
 * @param {() => T} work
 * @returns {T}
 */
function remembered(key, work) {
  if (kept.size > MOST_KEPT) kept.clear();
  if (!kept.has(key)) kept.set(key, work());
  return kept.get(key);
}

/**
 * @param {number} count
 * @param {number} sides
 * @param {Readings} readings
 */
export function poolGroups(count, sides, { reads, cuts }) {
  const key = (/** @type {number[]} */ faces) => [
    reads.includes("sum") && keptSum(faces, 0),
    reads.includes("max") && faces.at(-1),
    reads.includes("min") && faces[0],
    cuts.map((cut) => [faces.filter((f) => f < cut).length, faces.filter((f) => f > cut).length]),
  ];
  return remembered(`${count} ${sides} ${reads} ${cuts}`, () =>
    grouped(count, sides, reads.includes("faces") ? (faces) => faces : key),
  );
}

/**
 * Each total that `State.total` can give, and in how many ways.
 * @param {number} count
 * @param {number} sides
 * @param {number} keep
 */
export function totalGroups(count, sides, keep) {
  const key = (/** @type {number[]} */ faces) => {
    if (keep === 0) return keptSum(faces, 0);
    return keep > 0 ? faces.slice(-keep) : faces.slice(0, -keep);
  };
  return remembered(`${count} ${sides} keep ${keep}`, () => {
    /** @type {Map<number, bigint>} */
    const totals = new Map();
    for (const [faces, ways] of grouped(count, sides, key)) {
      const total = keptSum(faces, keep);
      totals.set(total, (totals.get(total) ?? 0n) + ways);
    }
    return [...totals];
  });
}

/**
 * Add one die at a time. Faces are kept sorted, and those with one key must stay alike.
 * @param {number} count
 * @param {number} sides
 * @param {(faces: number[]) => unknown} key
 */
function grouped(count, sides, key) {
  /** @type {Groups} */
  let groups = [[[], 1n]];
  let work = 0;
  const { low, size } = dieOf(sides);
  for (let toCome = count; toCome > 0; toCome -= 1) {
    if (work + toCome * groups.length * size > MOST_WORK) throw new TooMany();
    work += groups.length * size;
    /** @type {Map<string, Groups[number]>} */
    const merged = new Map();
    for (const [faces, ways] of groups) {
      for (let face = low; face < low + size; face += 1) {
        const more = [...faces, face].sort((a, b) => a - b);
        const same = String(key(more));
        const [first, soFar] = merged.get(same) ?? [more, 0n];
        merged.set(same, [first, soFar + ways]);
      }
    }
    groups = [...merged.values()];
  }
  return groups;
}
