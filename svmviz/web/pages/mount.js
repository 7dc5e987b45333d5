// One page in its place in the document. It is built anew for another route or notation, and
// for Present.
/** @import { Backend, Page, Setup } from "../types.js" */
/** @import { SiteMenu } from "../ui/site-menu.js" */
import { App } from "../app.js";
import { followLinks } from "../files/scenes.js";
import { listenToHistoryKeys } from "../input/keyboard.js";
import { mode, takeRouteFromAddress } from "../state/mode.js";
import { siteMenu } from "../ui/site-menu.js";
import { layOut } from "./layout.js";
import { referencePage } from "./reference.js";

export class Mount {
  /** @type {{page: Page, root: HTMLElement, app: App | null, menu: SiteMenu | null} | null} */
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
    const page = await this.backend.page(this.name, mode.notation, mode.route);
    if (build !== this.#builds) return;
    this.close();
    const { root, app } =
      page.kind === "lesson"
        ? this.#lesson(page)
        : { root: referencePage(page, this.backend), app: null };
    const hasMenu = !mode.embedded && !mode.presenting;
    const menu = hasMenu ? siteMenu(page.site, this.name, this.backend, app) : null;
    this.#shown = { page, root, app, menu };
    if (menu) this.parent.append(menu.element);
    this.parent.append(root);
    this.followTheme();
  }

  /** @param {Setup} setup */
  #lesson(setup) {
    if (mode.presenting) {
      for (const look of Object.values(setup.looks))
        Object.assign(look, { width: 1.5 * look.width, radius: 1.3 * look.radius });
    }
    const app = new App(setup, this.backend, () => this.build());
    if (!mode.embedded) app.tour.begin();
    const root = layOut(app);
    listenToHistoryKeys(app, root);
    followLinks(app);
    return { root, app };
  }

  followTheme() {
    if (!this.#shown) return;
    const { page, root, app, menu } = this.#shown;
    // The host's text colour changes at once, while its theme's name lags behind a switch.
    const [red, green, blue] = getComputedStyle(root)
      .color.match(/[\d.]+/g)
      ?.map(Number) ?? [0, 0, 0];
    const palette = page.palettes[red + green + blue > 384 ? "dark" : "light"];
    for (const [name, colour] of Object.entries(palette)) {
      root.style.setProperty(`--${name}`, colour);
      menu?.element.style.setProperty(`--${name}`, colour);
    }
    if (!app) return;
    app.palette = palette;
    app.redraw();
  }

  close() {
    this.#builds += 1;
    this.#shown?.app?.close();
    this.#shown?.menu?.close();
    this.#shown?.root.remove();
    this.#shown = null;
  }
}
