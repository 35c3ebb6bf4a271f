// The limits that turn a runaway story into a quick error.

export const FILE_BYTES = 33_554_432;
export const NESTING = 50;
export const CALLS = 200;
export const STEPS = 1_000_000;
export const DICE = 1_000;
export const SIDES = 1_000_000;
export const ITEMS = 100_000;
export const TEXT = 1_000_000;
export const SHOWN = 10_000_000;
export const ANSWER = 10_000;
export const SMALLEST = -(2n ** 63n);
export const LARGEST = 2n ** 63n - 1n;

/** @param {number | bigint} number */
export function withCommas(number) {
  return number.toLocaleString("en-US");
}
