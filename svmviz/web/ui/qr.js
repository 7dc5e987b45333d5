// A link's QR code, and the warning for one that no other device can open.
/** @import { Needs } from "../state/needs.js" */
/** @import { Scene, SharedLink } from "../types.js" */
import { html, svg } from "../dom.js";

const QUIET_ZONE = 4;

/**
 * Throws an error whose message is for the user.
 * @param {Needs<"requests">} needs
 * @param {string} address
 * @param {Scene} [scene] to pack into the link
 * @returns {Promise<SharedLink>}
 */
export async function makeLink({ requests }, address, scene) {
  return (await requests.ask("share", JSON.stringify({ address, scene }))).json();
}

/**
 * Whether a host means “this computer” to whoever opens it.
 * @param {string} hostname as a URL gives it, which has one spelling for each numeric address
 */
export function isThisComputer(hostname) {
  const patterns = [
    /^(.+\.)?localhost\.?$/,
    /^127(\.\d+){3}$/,
    /^0\.0\.0\.0$/,
    /^\[::1?\]$/,
    /^\[::ffff:7f[\da-f]{2}:[\da-f]+\]$/, // 127.0.0.0/8, written as IPv6
  ];
  return patterns.some((pattern) => pattern.test(hostname));
}

/**
 * A warning where nobody else can reach this page's address, and otherwise nothing.
 * @param {string} what cannot be opened
 */
export function reachWarning(what) {
  if (!isThisComputer(location.hostname)) return "";
  return html(
    "p",
    { class: "unreachable", role: "note" },
    html("b", {}, `Only this computer can open ${what}. `),
    `The address ${location.hostname} means “this computer”. Send the scene as a file, which `,
    "others open with Import. Or run svmviz on a server that they can reach, and share from there.",
  );
}

/** @param {string[]} modules rows of 0 and 1 */
export function qrCode(modules) {
  const side = modules.length + 2 * QUIET_ZONE;
  const runs = modules.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  return svg(
    "svg",
    { viewBox: `0 0 ${side} ${side}`, role: "img", "aria-label": "QR code of the link" },
    svg("rect", { width: side, height: side, fill: "white" }),
    svg("path", { d: runs.join(""), transform: `translate(${QUIET_ZONE} ${QUIET_ZONE})` }),
  );
}
