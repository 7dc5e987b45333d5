// Light or dark. The styles from svmviz/hosts/assets.py follow the document's data-theme.
import { html, set } from "../dom.js";
import { browserStorage } from "../state/browser-storage.js";
import { themeChosenInStreamlit } from "../state/migrations.js";
import { mode } from "../state/mode.js";
import { readRecord, writeRecord } from "../state/records.js";
import { field } from "./dialog.js";

const THEMES = { system: "As this device", light: "Light", dark: "Dark" };
const choices = new EventTarget();

function storedTheme() {
  const { theme } = readRecord("localStorage", "theme");
  if (theme) return theme;
  const earlier = themeChosenInStreamlit(() => browserStorage("localStorage"), location.pathname);
  if (earlier) writeRecord("localStorage", "theme", { theme: earlier });
  return earlier;
}

/** A host calls this once. An embed's address may choose, in the words that Streamlit takes. */
export function startTheme() {
  const options = new URLSearchParams(location.search).getAll("embed_options");
  const asked = mode.embedded && ["light", "dark"].find((one) => options.includes(`${one}_theme`));
  const theme = asked || storedTheme();
  set(document.documentElement, { "data-theme": Object.hasOwn(THEMES, theme) ? theme : "system" });
}

/**
 * @param {() => void} changed is called when the colours may have changed
 * @param {AbortSignal} signal
 */
export function watchTheme(changed, signal) {
  choices.addEventListener("change", changed, { signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed, { signal });
}

export function themeList() {
  const list = html("select");
  list.append(...Object.entries(THEMES).map(([name, title]) => new Option(title, name)));
  list.value = document.documentElement.dataset.theme ?? "system";
  list.onchange = () => {
    set(document.documentElement, { "data-theme": list.value });
    writeRecord("localStorage", "theme", { theme: list.value });
    choices.dispatchEvent(new Event("change"));
  };
  return field("Theme", list);
}
