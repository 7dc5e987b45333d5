// How marks look at present: their roles' looks, the theme's colours, and which roles are lit.
/** @import { Look, Setup } from "../types.js" */

/** How much larger things are drawn for a lecture hall. */
const IN_A_HALL = { lines: 1.5, points: 1.3, type: 1.3 };

/** @type {(look: Look) => Look} */
const forAHall = (look) => ({
  ...look,
  width: IN_A_HALL.lines * look.width,
  radius: IN_A_HALL.points * look.radius,
});

export class Styling {
  /** @type {string[]} those of the term that the reader points at */
  litRoles = [];
  #changed;

  /**
   * @param {Pick<Setup, "looks" | "palettes">} setup
   * @param {{isPresenting: boolean}} audience
   * @param {() => void} changed
   */
  constructor({ looks, palettes }, { isPresenting }, changed) {
    const enlarged = Object.entries(looks).map(([role, look]) => [role, forAHall(look)]);
    /** @type {Setup["looks"]} */
    this.looks = isPresenting ? Object.fromEntries(enlarged) : looks;
    this.typeScale = isPresenting ? IN_A_HALL.type : 1;
    this.palette = palettes.light;
    this.#changed = changed;
  }

  /** @param {Styling["palette"]} palette */
  usePalette(palette) {
    this.palette = palette;
    this.#changed();
  }

  /** @param {string} role */
  colourOf(role) {
    return this.palette[this.looks[role].colour];
  }

  /** The marks of these roles are lit, and the others are quiet. @param {string[]} roles */
  light(roles) {
    this.litRoles = roles;
    this.#changed();
  }

  /**
   * The value of `data-light`, which plot.css reads, for something that has these roles.
   * @param {string[]} roles
   * @returns {"lit" | "quiet" | null}
   */
  lightOf(...roles) {
    if (this.litRoles.length === 0) return null;
    return roles.some((role) => this.litRoles.includes(role)) ? "lit" : "quiet";
  }
}
