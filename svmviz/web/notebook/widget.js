// What anywidget runs. Each board gets a frame of its own, which keeps it apart from the others and
// from the notebook's styles and keys. anywidget takes this file as text, so it can import nothing.
/** @import { Channel, FromKernel, Model, Opened } from "./types.js" */

const ENTRY = "notebook/frame.js";

/** @param {{model: Model, el: HTMLElement}} given */
function render({ model, el }) {
  const view = Math.random().toString(36).slice(2);
  /** @type {Channel} */
  const channel = { view, send: (message) => model.send({ ...message, view }), onmessage() {} };
  const frame = document.createElement("iframe");
  frame.title = "The board";
  frame.style.cssText = "display: none; width: 100%; border: 0";
  const hideStill = document.createElement("style");
  const followHeight = () => frame.setAttribute("height", String(model.get("height")));

  /** @param {FromKernel} message */
  function hear(message) {
    if (message.kind !== "scene" && message.view !== view) return;
    if (message.kind !== "opened") return channel.onmessage(JSON.stringify(message));
    start(frame, message, channel);
    frame.style.display = "block";
    hideStill.textContent = `.${model.get("_still_class")} { display: none }`;
  }

  // A frame loads afresh whenever the notebook moves its cell.
  frame.onload = () => channel.send({ kind: "open" });
  frame.srcdoc = '<!doctype html><html lang="en"><body style="margin: 0"><main></main>';
  model.on("msg:custom", hear);
  model.on("change:height", followHeight);
  followHeight();
  el.append(frame, hideStill);
  return () => {
    model.off("msg:custom", hear);
    model.off("change:height", followHeight);
    channel.send({ kind: "close" });
  };
}

/**
 * @param {HTMLIFrameElement} frame
 * @param {Opened} opened
 * @param {Channel} channel
 */
function start(frame, { modules, ...rest }, channel) {
  const inside = frame.contentDocument;
  if (!inside || inside.scripts.length) return;
  const asAddress = (/** @type {string} */ source) =>
    `data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`;
  const imports = Object.entries(modules).map(([path, source]) => [path, asAddress(source)]);
  const colour = getComputedStyle(frame).color;
  // What comes as JSON is parsed inside, so that its arrays are the frame's own.
  const early = [JSON.stringify(rest)];
  channel.onmessage = (json) => early.push(json);
  Object.assign(frame.contentWindow ?? {}, { notebook: { channel, early, colour } });
  for (const [type, textContent] of [
    ["importmap", JSON.stringify({ imports: Object.fromEntries(imports) })],
    ["module", `import "${ENTRY}";`],
  ])
    inside.head.append(Object.assign(inside.createElement("script"), { type, textContent }));
}

export default { render };
