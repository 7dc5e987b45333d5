// A QR code over the presenter's screen, which takes a class to the step that is on it.
/** @import { App } from "../app.js" */
import { html, show } from "../dom.js";
import { messageOf } from "../files/requests.js";
import { makeLink, qrCode, reachWarning } from "../ui/qr.js";

/** @param {App} app */
export function stepCode(app) {
  const element = html("div", { class: "step-code", "data-testid": "step-code", hidden: "" });
  const close = () => show(element, false);
  element.onclick = close;

  async function open() {
    const { address } = app.tour;
    try {
      const { modules } = await makeLink(app, address);
      const code = html("div", { class: "qr" }, qrCode(modules ?? []));
      element.replaceChildren(code, html("p", {}, address), reachWarning("this code"));
      show(element, true);
    } catch (error) {
      app.warn(messageOf(error));
    }
  }

  return { element, open, close, isOpen: () => !element.hidden };
}
