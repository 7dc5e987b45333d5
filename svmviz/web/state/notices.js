// The one message that floats over the picture, until its time is up.

const WARNING_MS = 9000;
/** For a message that is long, or that the user did not cause. */
export const LONG_MS = 2 * WARNING_MS;
/** For a fault in the address, since the user may look away while the page loads. */
export const ON_ARRIVAL_MS = 60000;

export class Notices {
  text = "";
  /** It is mere news, and no warning. */
  isNews = false;
  #timer = 0;
  #changed;

  /** @param {() => void} changed */
  constructor(changed) {
    this.#changed = changed;
  }

  /** @param {string} text */
  warn(text, milliseconds = WARNING_MS) {
    this.text = text;
    this.isNews = false;
    clearTimeout(this.#timer);
    if (text) this.#timer = setTimeout(() => this.clear(), milliseconds);
    this.#changed();
  }

  /** News, which joins a warning that is still showing. @param {string} text */
  tell(text) {
    const standing = this.isNews ? "" : this.text;
    this.warn(`${standing} ${text}`.trim(), LONG_MS);
    this.isNews = !standing;
  }

  clear() {
    this.warn("");
  }
}
