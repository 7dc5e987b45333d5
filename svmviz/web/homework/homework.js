// The page of homework. Its address names a sheet, and perhaps one of that sheet's exercises.
/** @import { Backend, HomeworkPage, ItemSetup, Setup, SheetSetup } from "../types.js" */
/** @import { Keeper } from "./types.js" */
import { link } from "../dom.js";
import { messageOf } from "../errors.js";
import { BrowserKeeper } from "./browser-keeper.js";
import { withOwnProblems } from "./own-problems.js";
import { platformKeeper } from "./platform.js";

const IF_RENAMED = "If your lecturer has renamed it, you will find your work under the new name.";

export class Homework {
  /** @type {SheetSetup | undefined} */
  sheet;
  /** @type {ItemSetup | undefined} the exercise that is open */
  item;
  /** @type {Keeper | undefined} of that sheet */
  keeper;
  /** What the student should be told first. */
  warning = "";

  /**
   * @param {HomeworkPage} page
   * @param {Backend} backend
   */
  constructor(page, backend) {
    this.page = page;
    this.backend = backend;
    const query = new URLSearchParams(location.search);
    const name = backend.scormSheet ?? query.get("sheet");
    const onlySheet = name === null && page.sheets.length === 1 ? page.sheets[0] : undefined;
    this.sheet = page.sheets.find((sheet) => sheet.name === name) ?? onlySheet;
    if (name !== null && !this.sheet)
      this.warning = `There is no sheet called “${name}”. ${IF_RENAMED}`;
    if (!this.sheet) return;

    const platform = backend.scormSheet ? platformKeeper(this.sheet, page.sheets) : null;
    if (backend.scormSheet && !platform)
      this.warning = "The course’s platform did not answer, so no mark will reach it from here.";
    this.keeper = platform ?? new BrowserKeeper(this.sheet, page.sheets);
    if (this.keeper.student)
      this.item = this.sheet.items.find(({ key }) => key === query.get("exercise"));
  }

  /**
   * The lesson's page, with the open exercise as its only task.
   * @returns {Promise<Setup | null>} null if none is open, or it cannot be had: see `warning`
   */
  async exerciseSetup() {
    const { sheet, item, keeper, backend } = this;
    if (!sheet || !item || !keeper) return null;
    try {
      const lesson = /** @type {Setup} */ (await backend.page(item.lesson, sheet.notation, null));
      return await withOwnProblems(withOnly(item.name, lesson), keeper.student, backend);
    } catch (error) {
      this.warning = messageOf(error);
      return null;
    }
  }

  /**
   * A link to a sheet, to one of its exercises, or with neither to the list of sheets.
   * @param {{sheet?: SheetSetup, item?: ItemSetup}} place
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   */
  linkTo({ sheet, item }, attributes, ...children) {
    const query = `${sheet ? `?sheet=${sheet.name}` : ""}${item ? `&exercise=${item.key}` : ""}`;
    const href = `${location.origin}${location.pathname}${query}`;
    const follow = () => {
      element.ariaBusy = "true"; // a static site may first have to fetch its engine
      this.backend.go(href);
    };
    const element = link({ ...attributes, href }, follow, ...children);
    return element;
  }
}

/**
 * @param {string} name of an exercise
 * @param {Setup} setup
 * @returns {Setup}
 */
function withOnly(name, setup) {
  const exercises = setup.guide.exercises.filter((exercise) => exercise.name === name);
  const on_route = { steps: [], exercises: [name], deeper: true };
  const rest = { front: null, steps: [], proof: null, scenes: [] };
  return { ...setup, guide: { ...setup.guide, ...rest, exercises, on_route } };
}
