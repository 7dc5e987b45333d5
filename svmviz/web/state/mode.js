// How the board is shown: the notation, presenting, and embedding. A change builds it anew.
/** @import { NotationName } from "../types.js" */
import { readRecord, writeRecord } from "./records.js";

const query = new URLSearchParams(location.search);
const wanted = [query.get("notation"), readRecord("localStorage", "preferences").notation];

export const mode = {
  embedded: query.get("embed") === "true",
  /** What an embedded board shows besides itself; null for everything. */
  parts: query.get("show")?.split(",") ?? null,
  presenting: false,
  /** @type {NotationName | null} null until the user or the address chooses */
  notation: wanted.find((name) => name === "chapter" || name === "usual") ?? null,
};

/** @param {string} part */
export const shows = (part) => !mode.embedded || !mode.parts || mode.parts.includes(part);

/** @param {NotationName} notation */
export function chooseNotation(notation) {
  mode.notation = notation;
  writeRecord("localStorage", "preferences", { notation });
  // Left in the address, a link's notation would come back at the next reload.
  const address = new URL(location.href);
  if (!address.searchParams.has("notation")) return;
  address.searchParams.delete("notation");
  history.replaceState(history.state, "", address);
}

/** The figure is over the text, and not beside it. The style sheets have the same rule. */
export const isNarrow = () =>
  matchMedia("(max-width: 639px), (max-width: 899px) and (min-height: 500px)").matches;
