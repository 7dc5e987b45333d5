// The snippet that puts this scene into another page.
/** @import { Needs } from "../state/needs.js" */
/** @import { Control } from "../types.js" */
import { html } from "../dom.js";
import { copyable } from "./dialog.js";

const PARTS = {
  tools: "tools",
  key: "key",
  sentence: "sentence",
  readouts: "numbers",
  panels: "charts",
};

/** @param {Control} control */
function nameOf(control) {
  if (control.kind === "builder") return control.title;
  return control.kind === "slider" ? control.symbol.plain : control.title.plain;
}

/**
 * @param {Needs<"setup">} needs
 * @param {(text: string) => void} say
 */
export function embedSnippet({ setup }, say) {
  const { controls, actions, title } = setup;
  const titles = new Map(Object.entries(PARTS));
  for (const spec of controls) titles.set(spec.path, nameOf(spec));
  if (actions.length) titles.set("actions", "buttons");
  const boxes = [...titles.keys()].map((value) =>
    html("input", { type: "checkbox", value, checked: "" }),
  );
  const snippet = copyable("The embed snippet", say);
  const element = html(
    "details",
    {},
    html("summary", {}, "Embed it in a course page"),
    html(
      "div",
      { class: "row ticks" },
      ...boxes.map((box) => html("label", {}, box, titles.get(box.value) ?? "")),
    ),
    snippet.element,
  );
  let link = "";

  function write() {
    const [address, fragment] = link.split("#");
    const show = boxes.filter((box) => box.checked).map((box) => box.value);
    const src = `${address}&embed=true&show=${show.join(",")}#${fragment}`;
    snippet.box.value = html("iframe", {
      src,
      title,
      width: "100%",
      height: 680,
      style: "border: 0",
    }).outerHTML;
  }
  element.onchange = write;

  return {
    element,
    /** @param {string} to a scene's link, whose query names the notation */
    setLink(to) {
      link = to;
      write();
    },
  };
}
