// The entry inside a notebook's frame. The board is laid out as an embedded one is.
/** @import { Setup } from "../types.js" */
/** @import { Channel, FromKernel, Opened } from "./types.js" */
import { App } from "../app.js";
import { layOut } from "../pages/layout.js";
import { paletteOn } from "../pages/palette.js";
import { mode } from "../state/mode.js";
import { declareMathsFont, STYLES, sheetOf } from "../style.js";
import { NotebookBackend } from "./backend.js";

/** @type {{channel: Channel, early: string[], colour: string}} what widget.js has left here */
const { channel, early, colour } = Reflect.get(window, "notebook");
/** @type {Opened} */
const opened = JSON.parse(early.shift() ?? "");

mode.embedded = true;
declareMathsFont(new URL(`data:font/ttf;base64,${opened.font}`));
document.body.style.setProperty("--st-text-color", colour);
document.body.style.setProperty("--st-font", "system-ui, sans-serif");
const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const shadow = main.attachShadow({ mode: "open" });
shadow.adoptedStyleSheets = STYLES.map((name) => sheetOf(opened.styles[name]));

const backend = new NotebookBackend(channel, opened);
/** @type {Setup} */
const setup = { ...JSON.parse(opened.page), opening: opened.scene };
const app = new App(setup, backend, async () => {});
app.task.openOwnBoard();
const root = layOut(app);
shadow.append(root);
app.styling.usePalette(paletteOn([root], setup.palettes));
document.body.style.background = app.styling.palette.paper;

channel.onmessage = (json) => {
  /** @type {FromKernel} */
  const message = JSON.parse(json);
  if (message.kind === "reply") backend.receive(message.reply && JSON.parse(message.reply));
  if (message.kind !== "scene") return;
  backend.revision = message.revision;
  if (message.from !== channel.view) app.scenes.own.show(message.scene);
};
for (const json of early) channel.onmessage(json);
