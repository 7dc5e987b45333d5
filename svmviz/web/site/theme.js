// Light or dark. The styles in svmviz/hosts/site/page.html follow the document's data-theme.
import { set } from "../dom.js";
import { mode } from "../state/mode.js";
import { readRecord, writeRecord } from "../state/records.js";

export const THEMES = { system: "As this device", light: "Light", dark: "Dark" };

/** An embed's address may choose, in the words that Streamlit takes. */
function themeAtStart() {
  const options = new URLSearchParams(location.search).getAll("embed_options");
  const asked = mode.embedded && ["light", "dark"].find((one) => options.includes(`${one}_theme`));
  const theme = asked || readRecord("localStorage", "theme").theme;
  return Object.hasOwn(THEMES, theme) ? theme : "system";
}

/**
 * @param {() => void} changed is called when the colours may have changed
 * @returns {{first: string, choose: (theme: string) => void}}
 */
export function followTheme(changed) {
  const first = themeAtStart();
  set(document.documentElement, { "data-theme": first });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", changed);

  /** @param {string} theme */
  function choose(theme) {
    set(document.documentElement, { "data-theme": theme });
    writeRecord("localStorage", "theme", { theme });
    changed();
  }

  return { first, choose };
}
