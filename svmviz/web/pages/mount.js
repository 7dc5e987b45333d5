// One page in its place in the document. It is built anew for another route or notation, and
// for Present.
/** @import { Backend, Page } from "../types.js" */
/** @import { SiteMenu } from "../ui/site-menu.js" */
/** @import { Shown } from "./types.js" */
import { mode, passOverNotation, takeRouteFromAddress } from "../state/mode.js";
import { siteMenu } from "../ui/site-menu.js";
import { makerOf } from "./makers.js";
import { paletteOn } from "./palette.js";
import { keepScrolling } from "./scrolling.js";

export class Mount {
  /** @type {Shown & {page: Page, menu: SiteMenu | null, leaving: AbortController} | null} */
  #shown = null;
  /** Counts the builds, so that one that has been overtaken can tell. */
  #builds = 0;

  /**
   * @param {ParentNode} parent
   * @param {string} name of the page
   * @param {Backend} backend
   */
  constructor(parent, name, backend) {
    this.parent = parent;
    this.name = name;
    this.backend = backend;
  }

  /** The old page stays until the new one has come. Rejects if it does not. */
  async build() {
    const build = ++this.#builds;
    takeRouteFromAddress();
    const page = await this.#fetchPage();
    const make = await makerOf(page, this);
    if (build !== this.#builds) return;
    this.close();
    const leaving = new AbortController();
    const { root, app } = make(leaving.signal);
    const hasMenu = !mode.embedded && !mode.presenting && !this.backend.scormSheet;
    const hasMode = () => page.kind === "lesson" && app?.task.kind !== "front";
    const menu = hasMenu ? siteMenu(page.site, this.name, this.backend, hasMode) : null;
    this.#shown = { page, root, app, menu, leaving };
    if (menu) this.parent.append(menu.element);
    this.parent.append(root);
    this.followTheme();
    // An article scrolls to the stop in its address.
    const keepsScrolling = () => this.backend.pageInAddress === this.name && !app?.task.stop;
    if (!mode.embedded) keepScrolling(root, keepsScrolling, leaving.signal);
  }

  /**
   * An address may name a notation that does not exist, which is no reason to show nothing.
   * @returns {Promise<Page>}
   */
  async #fetchPage() {
    const { notation, route } = mode;
    try {
      return await this.backend.page(this.name, notation, route);
    } catch (error) {
      if (!notation) throw error;
      const { site } = await this.backend.page(this.name, null, route);
      if (Object.hasOwn(site.notations, notation)) throw error;
      passOverNotation();
      return this.#fetchPage();
    }
  }

  followTheme() {
    if (!this.#shown) return;
    const { page, root, app, menu } = this.#shown;
    const palette = paletteOn(menu ? [root, menu.element] : [root], page.palettes);
    app?.styling.usePalette(palette);
  }

  close() {
    this.#builds += 1;
    this.#shown?.leaving.abort();
    this.#shown?.app?.close();
    this.#shown?.menu?.close();
    this.#shown?.root.remove();
    this.#shown = null;
  }
}
