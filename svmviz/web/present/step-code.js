// A QR code over the presenter's screen, which takes a class to the step that is on it.
/** @import { Needs } from "../state/needs.js" */
import { html, show } from "../dom.js";
import { messageOf } from "../errors.js";
import { heading, verbatim } from "../texts.js";
import { makeLink, qrCode, reachWarning } from "../ui/qr.js";

/** @param {Needs<"setup" | "notices" | "task" | "place" | "requests">} needs */
export function stepCode(needs) {
  const { setup, notices, task, place } = needs;
  const element = html("div", { class: "step-code", "data-testid": "step-code", hidden: "" });
  const close = () => show(element, false);
  element.onclick = close;

  async function open() {
    try {
      const { link, modules } = await makeLink(needs, place.address);
      const code = html("div", { class: "qr" }, qrCode(modules ?? []));
      const title = task.stop?.title ?? verbatim(setup.title);
      const words = html(
        "div",
        { class: "words" },
        html("p", { class: "eyebrow" }, "Try it yourself"),
        heading("h2", title),
        html("p", {}, link ?? ""),
        reachWarning("this code"),
      );
      element.replaceChildren(code, words);
      show(element, true);
    } catch (error) {
      notices.warn(messageOf(error));
    }
  }

  return { element, open, close, isOpen: () => !element.hidden };
}
