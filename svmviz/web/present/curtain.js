// Covers the ordinary page while the presenter's screen goes from one lesson to the next.
// It belongs to the document, since it must outlast the board, and so it carries its own styles.
import { button, html } from "../dom.js";

/** @type {HTMLDialogElement | null} */
let curtain = null;

/**
 * @param {string} title of the lesson that is on its way
 * @param {Record<string, string>} palette
 * @param {() => void} leave for when that lesson never comes
 */
export function closeCurtain(title, { paper, ink }, leave) {
  openCurtain();
  const style = `
    width: 100%; height: 100%; max-width: none; max-height: none; border: 0;
    display: grid; place-content: center; justify-items: center; gap: 1em;
    background: ${paper}; color: ${ink}; font-size: 24px`;
  // With the focus on the button, a clicker's Space would press it.
  const heading = html(
    "p",
    { tabindex: -1, autofocus: "", style: "font-size: 2em; font-weight: 600; outline: 0" },
    title,
  );
  const way = button({ style: "border: 0; background: none; color: inherit" }, leave, "Leave");
  curtain = html("dialog", { "aria-label": title, "data-testid": "curtain", style }, heading, way);
  curtain.oncancel = leave;
  document.body.append(curtain);
  curtain.showModal();
}

export function openCurtain() {
  curtain?.remove();
  curtain = null;
}
