// A penguin whose bill has the length and the depth at which a handle stands on the board.
// All of it is drawn in millimetres, from the middle of the bill's base. It is of no one species.
/** @import { Needs } from "../state/needs.js" */
/** @import { Part } from "../types.js" */
import { html, set, setText, svg, watcher } from "../dom.js";

/** The bills that fit the head and the picture. Those of real penguins lie well inside. */
const LENGTHS = { least: 15, most: 72 };
const DEPTHS = { least: 5, most: 34 };
/** How far along the bill its depth is marked. It keeps its full depth that far. */
const DEPTH_PLACE = 0.16;
const RULER_GAP = 7;
const BACKDROP = { cx: -39, cy: 8, r: 52 };

const BREAST = "M-50 10H-14C-16 33 5 40 9 64H-66z";
const BREAST_SHADE = "M-50 10H-14Q-14.4 19-12.4 26C-30 28-41 44-43 64H-66z";
const SHEEN = "M-29-24C-45-27-60-17-63 2C-57-12-45-21-29-24z";

/** @type {(value: number, range: {least: number, most: number}) => boolean} */
const isWithin = (value, { least, most }) => value >= least && value <= most;

/** The face narrows to meet the bill. @param {number} depth */
function headPath(depth) {
  const half = depth / 2;
  const throat = 15 + 0.8 * half;
  const crown = `M0 ${-half}C-11 ${-half - 3} -16-29-37-29C-57-29-68-14-69 6`;
  const back = "C-70 24-82 38-88 64H-54";
  const chin = `C-52 40-38 ${throat + 1} -12.8 ${throat}C-13 ${throat - 6} -7 ${half + 1.5} 0 ${half}`;
  const gape = `Q-2 ${0.25 * depth} -10 ${0.14 * depth}Q-1 ${-0.1 * depth} 0 ${-half}z`;
  return crown + back + chin + gape;
}

/**
 * The outlines of the whole bill and of its lower half.
 * @param {number} length
 * @param {number} depth
 */
function billPaths(length, depth) {
  /** @type {(along: number, down: number) => string} */
  const at = (along, down) => `${along * length} ${down * depth}`;
  const [tip, gape] = [at(1, 0.17), `-10 ${0.14 * depth}`];
  const underside = `C${at(0.8, 0.22)} ${at(0.55, 0.5)} ${at(DEPTH_PLACE, 0.5)}H-10`;
  const ridge = `H${DEPTH_PLACE * length}C${at(0.5, -0.5)} ${at(0.9, -0.3)} ${tip}`;
  return {
    whole: `M-10 ${-depth / 2}${ridge}${underside}z`,
    lower: `M${gape}C${at(0.3, 0.1)} ${at(0.75, 0.02)} ${tip}${underside}z`,
  };
}

/**
 * The name of the handle that stands for a bill. Only the engine knows whether there is one.
 * @param {Needs<"sync">} needs
 */
export const billHandle = ({ sync }) =>
  sync.freshFrame?.board.filter((mark) => mark.kind === "handle").find((one) => one.is_bill)?.name;

/**
 * With no such handle on the board, it stays as it was.
 * @param {Needs<"scenes" | "sync">} needs
 * @returns {Part}
 */
export function penguin(needs) {
  const path = (/** @type {string} */ name, d = "") => svg("path", { class: name, d });
  const [head, bill, lowerBill] = [path("feathers"), path("bill"), path("lower-bill")];
  const [lengthRuler, depthRuler, guides] = [path("ruler"), path("ruler on-bill"), path("guides")];
  const [lengthText, depthText] = [svg("text"), svg("text")];
  const { cx, cy } = BACKDROP;
  const r = BACKDROP.r - 1; // a rim is left, or the white breast would run into the page
  // The backdrop's lower half cuts off the body. The bill reaches out of its upper half.
  const cut = `M${cx - r} -50V${cy}A${r} ${r} 0 0 0 ${cx + r} ${cy}V-50z`;
  const drawing = svg(
    "svg",
    { viewBox: "-92 -45 166 106", role: "img" },
    svg("circle", { class: "backdrop", ...BACKDROP }),
    bill,
    lowerBill,
    svg("clipPath", { id: "penguin-bust" }, svg("path", { d: cut })),
    svg(
      "g",
      { "clip-path": "url(#penguin-bust)" },
      path("white", BREAST),
      path("shade", BREAST_SHADE),
      head,
      path("sheen", SHEEN),
    ),
    svg("ellipse", { class: "white", cx: -25, cy: -9, rx: 4.6, ry: 4.1 }),
    svg("circle", { class: "feathers", cx: -24.5, cy: -9, r: 3 }),
    svg("circle", { class: "white", cx: -23.5, cy: -10.1, r: 0.9 }),
    ...[guides, lengthRuler, depthRuler, lengthText, depthText],
  );
  const excuse = html("p", { class: "hint" }, "No penguin has a bill of this size.");
  const element = html("div", { class: "penguin", "data-testid": "penguin" }, drawing, excuse);
  const changed = watcher();

  /** @type {(length: number, depth: number) => void} */
  function drawBird(length, depth) {
    const { whole, lower } = billPaths(length, depth);
    set(head, { d: headPath(depth) });
    set(bill, { d: whole });
    set(lowerBill, { d: lower });

    const [half, x] = [depth / 2, DEPTH_PLACE * length];
    const y = -half - RULER_GAP;
    set(lengthRuler, { d: `M0 ${y}H${length}M3 ${y - 2}l-3 2 3 2M${length - 3} ${y - 2}l3 2-3 2` });
    set(depthRuler, {
      d: `M${x} ${-half}V${half}M${x - 2} ${3 - half}l2-3 2 3M${x - 2} ${half - 3}l2 3 2-3`,
    });
    set(guides, {
      d: `M0 ${y - 3}V${-half}M${length} ${y - 3}V0M${x} ${half}v${RULER_GAP + 2}H14`,
    });
    set(lengthText, { x: 1, y: y - 5 });
    set(depthText, { x: 16, y: half + RULER_GAP + 4.5 });
  }

  function draw() {
    const handle = billHandle(needs);
    const place = handle ? needs.scenes.current.handles[handle] : undefined;
    if (!place || !changed(...place)) return;
    const [length, depth] = place;
    const isPossible = isWithin(length, LENGTHS) && isWithin(depth, DEPTHS);
    set(element, { "data-possible": isPossible });
    if (!isPossible) return;
    drawBird(length, depth);
    const words = [`length ${length.toFixed(1)} mm`, `depth ${depth.toFixed(1)} mm`];
    setText(lengthText, words[0]);
    setText(depthText, words[1]);
    set(drawing, { "aria-label": `The new bird’s bill: ${words.join(", ")}` });
  }

  return { element, draw };
}
