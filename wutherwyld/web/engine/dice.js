// SplitMix64: the same seed gives the same dice as in Python.

/** What stands for the sides of a Fudge die, whose faces are -1, 0 and 1. */
export const FUDGE = 0;

/**
 * A die's name, its lowest face, and how many faces it has.
 * @param {number} sides
 */
export function dieOf(sides) {
  return sides === FUDGE
    ? { name: "dF", low: -1, size: 3 }
    : { name: `d${sides}`, low: 1, size: sides };
}

/**
 * @param {number} sides
 * @param {number} face
 */
export function canShow(sides, face) {
  const { low, size } = dieOf(sides);
  return Number.isInteger(face) && face >= low && face < low + size;
}

/** @param {bigint} state */
export function nextState(state) {
  return BigInt.asUintN(64, state + 0x9e3779b97f4a7c15n);
}

/**
 * The face, from 1 to `sides`, that a state gives.
 * @param {bigint} state
 * @param {number} sides
 */
export function faceAt(state, sides) {
  let z = BigInt.asUintN(64, (state ^ (state >> 30n)) * 0xbf58476d1ce4e5b9n);
  z = BigInt.asUintN(64, (z ^ (z >> 27n)) * 0x94d049bb133111ebn);
  return 1 + Number(((z ^ (z >> 31n)) * BigInt(sides)) >> 64n);
}
