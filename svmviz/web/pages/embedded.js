// The column of a board that is inside another page. The address says which parts it has.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
/** @import { Pictures } from "../ui/pictures.js" */
import { button, html, show } from "../dom.js";
import { takeScene } from "../files/scenes.js";
import { isNarrow, shows } from "../state/mode.js";
import { actions, controls } from "../ui/controls.js";
import { largePictureList } from "../ui/picture-lists.js";
import { readouts, trust } from "../ui/readouts.js";
import { sentence } from "../ui/sentence.js";
import { brand } from "../ui/site-menu.js";
import { listenToTerms } from "../ui/terms.js";

/**
 * The way back to the lecturer's scene, which is there whichever parts show.
 * @param {Needs<"notices" | "scenes" | "task">} needs
 * @returns {Part}
 */
function startAgain(needs) {
  const { scenes } = needs;
  let given = scenes.current;
  const element = button({}, () => takeScene(needs, given), "Start again");

  function draw() {
    // The address's scene comes after the board is built, and empties the history.
    const isUntouched = !scenes.store.history.past.length && !scenes.store.pending;
    if (isUntouched) given = scenes.current;
    element.classList.toggle("idle", isUntouched);
  }

  return { element, draw };
}

/**
 * @param {Needs<"setup" | "signal" | "redraw" | "notices" | "scenes" | "sync" | "view" | "styling"
 *   | "task" | "navigation" | "tools" | "editor">} needs
 * @param {Pictures} pictures
 * @returns {Part}
 */
export function embedded(needs, pictures) {
  const { setup } = needs;
  const shownControls = setup.controls.filter(({ path }) => shows(path));
  const parts = [
    ...(shows("sentence") ? [sentence(needs)] : []),
    ...(shownControls.length ? [controls(needs, shownControls)] : []),
    ...(shows("actions") && setup.actions.length ? [actions(needs, setup.actions)] : []),
    ...(shows("readouts") ? [readouts(needs)] : []),
  ];
  const chartPlace = html("div", { class: "chart-place" });
  const words = html("div", { class: "words" }, ...parts.map((part) => part.element));
  if (shows("panels")) words.append(chartPlace);
  const again = startAgain(needs);
  const list = largePictureList(needs, pictures);
  const checked = trust(needs);
  const whole = html(
    "a",
    { href: location.pathname + location.hash, target: "_blank" },
    "Open the whole lesson",
  );
  show(whole, location.protocol !== "about:"); // a notebook's frame has no address
  const [logo] = brand(setup.site);
  logo.title = setup.site.name;
  const element = html(
    "div",
    { class: "embedded" },
    words,
    html("footer", {}, logo, again.element, list.element, whole, checked.element),
  );
  listenToTerms(needs, element);

  function draw() {
    // A narrow frame has room for one picture, and a list chooses it.
    const hasTwoPictures = shows("panels") && !isNarrow();
    pictures.placeSmall(hasTwoPictures ? chartPlace : null, { boardFirst: !shows("panels") });
    show(list.element, shows("panels") && isNarrow() && pictures.names.length > 1);
    for (const part of [...parts, again, list, checked]) part.draw();
  }

  return { element, draw };
}
