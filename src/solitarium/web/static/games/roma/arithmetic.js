/** Whether a run of cards is a true equality, in exact arithmetic. */

/**
 * @typedef {[top: bigint, bottom: bigint]} Fraction in lowest terms, with a positive bottom
 * @typedef {Omit<import("./types.js").Line, "cells">} Verdict
 */

const MAX_EXPONENT = 10n;
/** The order of operations. Within a rank, from left to right. */
const RANKS = ["^", "*/", "+-"];
/** A side is rounded for people when its top or bottom reaches this. */
const TOO_LONG = 10n ** 40n;
const SHOWN_DIGITS = 6;
const MAX_REMEMBERED = 1000;

/** A move changes few of a table's lines. @type {Map<string, Verdict>} */
const remembered = new Map();

/** @param {string} face */
export const isSign = (face) => /^[-+*/^=]$/.test(face);

/** @param {string} text such as `7` or `1/2` */
export function readFraction(text) {
  const [top, bottom = 1n] = text.split("/").map(BigInt);
  return reduced(top, bottom);
}

/** @param {Fraction} fraction */
export const writeFraction = ([top, bottom]) => (bottom === 1n ? `${top}` : `${top}/${bottom}`);

/** The verdict on a whole line, read from left to right or from top to bottom. @param {string[]} faces */
export function judge(faces) {
  const key = faces.join(" ");
  if (remembered.size >= MAX_REMEMBERED) remembered.clear();
  const verdict = remembered.get(key) ?? verdictOn(faces);
  remembered.set(key, verdict);
  return verdict;
}

/** @param {string[]} faces @returns {Verdict} */
function verdictOn(faces) {
  const signs = faces.map(isSign);
  const middle = faces.indexOf("=");
  if (signs.some((sign, at) => sign === signs[at + 1])) return notTrue("false", "not_alternating");
  if (middle !== faces.lastIndexOf("=")) return notTrue("false", "two_equals");
  if (signs[0] || signs.at(-1)) return notTrue("unfinished", "sign_at_end");
  if (middle < 0) return notTrue("unfinished", "no_equals");
  if (faces.length === 3) return notTrue("unfinished", "no_operation");
  const [left, right] = [faces.slice(0, middle), faces.slice(middle + 1)].map(evaluate);
  if (typeof left === "string") return notTrue("false", left);
  if (typeof right === "string") return notTrue("false", right);
  const sides = { left: shown(left), right: shown(right) };
  return left[0] === right[0] && left[1] === right[1]
    ? { state: "true", cause: null, ...sides }
    : { state: "false", cause: "unequal", ...sides };
}

/** @param {Verdict["state"]} state @param {string} cause @returns {Verdict} */
const notTrue = (state, cause) => ({ state, cause, left: null, right: null });

/** @param {string[]} side @returns {Fraction | string} its value, or the cause of its having none */
function evaluate(side) {
  const numbers = side.filter((face) => !isSign(face)).map(readFraction);
  const signs = side.filter(isSign);
  if (signs.join("").includes("^^")) return "power_of_power";
  for (const rank of RANKS) {
    for (let at = 0; at < signs.length; at++) {
      if (!rank.includes(signs[at])) continue;
      const result = operate(numbers[at], signs[at], numbers[at + 1]);
      if (typeof result === "string") return result;
      numbers.splice(at, 2, result);
      signs.splice(at--, 1);
    }
  }
  return numbers[0];
}

/** @param {Fraction} first @param {string} sign @param {Fraction} second @returns {Fraction | string} */
function operate([a, b], sign, [c, d]) {
  if (sign === "+") return reduced(a * d + c * b, b * d);
  if (sign === "-") return reduced(a * d - c * b, b * d);
  if (sign === "*") return reduced(a * c, b * d);
  // Division comes before subtraction, so no divisor or exponent is negative.
  if (sign === "/") return c ? reduced(a * d, b * c) : "divides_by_zero";
  return d === 1n && c <= MAX_EXPONENT ? [a ** c, b ** c] : "bad_exponent";
}

/** @param {bigint} top @param {bigint} bottom @returns {Fraction} */
function reduced(top, bottom) {
  let [common, rest] = [top < 0n ? -top : top, bottom];
  while (rest) [common, rest] = [rest, common % rest];
  return [top / common, bottom / common];
}

/** A side's value for people: exact, unless it is too long to read. @param {Fraction} value */
function shown([top, bottom]) {
  const size = top < 0n ? -top : top;
  if (size < TOO_LONG && bottom < TOO_LONG) return writeFraction([top, bottom]);
  return `≈${top < 0n ? "-" : ""}${rounded(size, bottom)}`;
}

/** To six figures, half to even, and written as Python writes a `Decimal`. @param {bigint} top @param {bigint} bottom */
function rounded(top, bottom) {
  /** @type {(power: number) => bigint[]} */
  const dividedByTenTo = (power) => {
    const scale = 10n ** BigInt(Math.abs(power));
    return power < 0 ? [top * scale, bottom] : [top, bottom * scale];
  };
  let exponent = String(top).length - String(bottom).length;
  const [above, below] = dividedByTenTo(exponent);
  if (above < below) exponent--;
  const [dividend, divisor] = dividedByTenTo(exponent + 1 - SHOWN_DIGITS);
  const [whole, twiceRest] = [dividend / divisor, 2n * (dividend % divisor)];
  const isUp = twiceRest > divisor || (twiceRest === divisor && whole % 2n === 1n);
  let digits = String(isUp ? whole + 1n : whole);
  if (digits.length > SHOWN_DIGITS) [digits, exponent] = [digits.slice(0, -1), exponent + 1];
  if (!twiceRest && exponent < 0) digits = digits.replace(/0+$/, "");
  if (exponent >= -6 && exponent < 0) return `0.${"0".repeat(-exponent - 1)}${digits}`;
  const isPlain = exponent >= 0 && exponent < SHOWN_DIGITS;
  const point = isPlain ? exponent + 1 : 1;
  const figures = [digits.slice(0, point), digits.slice(point)].filter(Boolean).join(".");
  return isPlain ? figures : `${figures}e${exponent < 0 ? "" : "+"}${exponent}`;
}
