// Numbers as people read and type them.

/**
 * @param {number} value
 * @param {number} digits significant
 */
export function rounded(value, digits) {
  return Number(value.toPrecision(digits));
}

/**
 * The multiple of `step` nearest to `value`, as a short decimal.
 * @param {number} value
 * @param {number} step
 */
export function toMultiple(value, step) {
  return rounded(Math.round(value / step) * step, 15) + 0;
}

/**
 * The number whose `power` is `value`. The engine knows C again only by its exactly rounded root.
 * @param {number} value
 * @param {number} power 1, 2 or their negatives
 */
export function rootOf(value, power) {
  const positive = power < 0 ? 1 / value : value;
  return Math.abs(power) === 2 ? Math.sqrt(positive) : positive;
}

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

/**
 * @param {number} value
 * @param {number} digits significant
 */
export function format(value, digits = 15) {
  const size = Math.abs(value);
  const short = rounded(value, digits);
  const wide = size !== 0 && (size < 1e-3 || size >= 10 ** Math.max(digits, 5));
  return (wide ? short.toExponential() : String(short)).replace("e+", "e").replace(/^-/, "−");
}

/**
 * A typed decimal, with a point or a comma. NaN for anything else. The engine reads an answer's
 * decimals alike: see tests/cases/typed-numbers.json.
 * @param {string} text
 */
export function parse(text) {
  const plain = text
    .replaceAll("−", "-")
    .replace(/\s*([+-])\s*/g, "$1")
    .trim();
  // "3,750" could be thousands or thousandths, so it is not guessed at.
  if (/^[+-]?[1-9]\d{0,2},\d{3}(?!\d)/.test(plain)) return Number.NaN;
  const decimal = plain.replace(",", ".");
  return /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(decimal) ? Number(decimal) : Number.NaN;
}
