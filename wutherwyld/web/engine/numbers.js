// 64-bit integers. One that a Number holds exactly is always a Number, and any other a BigInt,
// so `===` and `<` work on both.

import { Fault } from "./errors.js";
import { LARGEST, SMALLEST, withCommas } from "./limits.js";

/** @import { Integer } from "./data.js" */

/**
 * @param {bigint} number
 * @returns {Integer}
 */
export function fit(number) {
  if (number < SMALLEST || number > LARGEST) {
    const hint = `The largest is ${withCommas(LARGEST)}.`;
    throw new Fault("overflow", "This number is too large.", hint);
  }
  return Number.isSafeInteger(Number(number)) ? Number(number) : number;
}

/** @typedef {(a: Integer, b: Integer) => Integer} Operator */

/** @type {Operator} */
export function add(a, b) {
  const sum = typeof a === "number" && typeof b === "number" ? a + b : Number.NaN;
  return Number.isSafeInteger(sum) ? sum : fit(BigInt(a) + BigInt(b));
}

/** @type {Operator} */
export function subtract(a, b) {
  const difference = typeof a === "number" && typeof b === "number" ? a - b : Number.NaN;
  return Number.isSafeInteger(difference) ? difference : fit(BigInt(a) - BigInt(b));
}

/** @type {Operator} */
export function multiply(a, b) {
  // Adding 0 turns -0 into 0.
  const product = typeof a === "number" && typeof b === "number" ? a * b + 0 : Number.NaN;
  return Number.isSafeInteger(product) ? product : fit(BigInt(a) * BigInt(b));
}

/**
 * It has the divisor's sign, as in Python.
 * @type {Operator}
 */
export function remainder(a, b) {
  if (b === 0) throw new Fault("division-by-zero", "This divides by zero.");
  if (typeof a === "number" && typeof b === "number" && a >= 0 && b > 0) return a % b;
  return fit(((BigInt(a) % BigInt(b)) + BigInt(b)) % BigInt(b));
}

/**
 * It rounds down.
 * @type {Operator}
 */
export function divide(a, b) {
  const rest = remainder(a, b);
  if (typeof a === "number" && typeof b === "number" && a >= 0 && b > 0) {
    return (a - Number(rest)) / b;
  }
  return fit((BigInt(a) - BigInt(rest)) / BigInt(b));
}

/** @type {Record<string, Operator>} */
const OPERATORS = { "+": add, "-": subtract, "*": multiply, "/": divide, "%": remainder };

/** @param {[string, ...Integer[]]} chain Its signs, then its operands. */
export function fold([signs, ...operands]) {
  return operands.reduce((result, operand, n) => OPERATORS[signs[n - 1]](result, operand));
}

/**
 * Only the whole must fit, as in Python.
 * @param {Integer[]} numbers
 */
export function sum(numbers) {
  let total = 0;
  for (const number of numbers) {
    total += Number(number);
    if (typeof number === "bigint" || !Number.isSafeInteger(total)) {
      return fit(numbers.map(BigInt).reduce((a, b) => a + b));
    }
  }
  return total;
}
