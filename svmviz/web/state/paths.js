// Parts of a scene, named by paths such as "params.lam".

/**
 * @param {any} value
 * @param {string} path
 * @returns {any} undefined where there is no such part
 */
export function getAt(value, path) {
  return path.split(".").reduce((part, key) => part?.[key], value);
}

/**
 * A copy with one part replaced.
 * @template Value
 * @param {Value} value
 * @param {string} path
 * @param {unknown} part
 * @returns {Value}
 */
export function withAt(value, path, part) {
  const [key, ...rest] = path.split(".");
  /** @type {any} */
  const copy = Array.isArray(value) ? [...value] : { ...value };
  copy[key] = rest.length ? withAt(copy[key], rest.join("."), part) : part;
  return copy;
}
