// A modal dialog with a line for its messages, and the form fields that dialogs share.
import { button, html, setText } from "../dom.js";

/**
 * @param {string} title
 * @param {(Node | string)[]} children
 */
export function dialog(title, ...children) {
  const message = html("p", { class: "message", role: "alert" });
  const element = html("dialog", { "aria-label": title });
  const close = button({ "aria-label": "Close" }, () => element.close(), "✕");
  element.append(html("div", { class: "top" }, html("h2", {}, title), close), ...children, message);
  return {
    element,
    /** @type {(text: string, isFault?: boolean) => void} */
    say(text, isFault = false) {
      setText(message, text);
      message.classList.toggle("fault", isFault);
    },
  };
}

/**
 * @param {string} title
 * @param {HTMLElement} control
 */
export function field(title, control) {
  control.ariaLabel = title;
  return html("label", { class: "field-of-form" }, html("span", {}, title), control);
}

/**
 * @param {HTMLSelectElement} list
 * @param {[unknown, string][]} options values and titles
 * @param {unknown} chosen
 */
export function offer(list, options, chosen) {
  const make = (/** @type {[unknown, string]} */ [value, title]) =>
    new Option(title, JSON.stringify(value), false, value === chosen);
  list.replaceChildren(...options.map(make));
}

/**
 * A box of text with a button that copies it.
 * @param {string} name
 * @param {(text: string) => void} say
 * @param {{lines: number}} size
 */
export function copyable(name, say, { lines } = { lines: 1 }) {
  const attributes = { readonly: "", "aria-label": name };
  const box =
    lines > 1
      ? html("textarea", { rows: lines, wrap: "off", ...attributes })
      : html("input", { type: "text", ...attributes });
  box.onfocus = () => box.select();
  const copy = () => {
    box.select();
    // The clipboard's own interface is absent on a site without HTTPS.
    say(document.execCommand("copy") ? "Copied." : "Press Ctrl+C to copy it.");
  };
  const element = html(
    "div",
    { class: "copyable" },
    box,
    button({ "aria-label": `Copy: ${name}` }, copy, "Copy"),
  );
  return { element, box };
}
