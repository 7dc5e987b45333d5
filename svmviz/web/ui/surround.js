// What stands round the figure. A column may add a headline, or take the tools away.
import { html } from "../dom.js";

export class Surround {
  /** Over the figure. */
  headline = html("div", { class: "headline" });
  /** Under the figure, where the tools are unless a column has them. */
  under = html("div", { class: "under" });
  #tools;

  /** @param {HTMLElement | null} tools */
  constructor(tools) {
    this.#tools = tools;
  }

  /** @param {HTMLElement | null} parent null for their place under the figure */
  placeTools(parent) {
    const place = parent ?? this.under;
    if (this.#tools && this.#tools.parentElement !== place) place.prepend(this.#tools);
  }

  /** Undoes what the last column did. */
  reset() {
    this.headline.replaceChildren();
    this.placeTools(null);
  }
}
