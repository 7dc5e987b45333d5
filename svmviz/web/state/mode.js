// How the board is shown: the notation, presenting, and embedding. A change builds it anew.
/** @import { Setup } from "../types.js" */
import { readRecord, writeRecord } from "./records.js";

const query = new URLSearchParams(location.search);

export const mode = {
  embedded: query.get("embed") === "true",
  /** What an embedded board shows besides itself; null for everything. */
  parts: query.get("show")?.split(",") ?? null,
  presenting: false,
  /** @type {string | null} null until the user or the address chooses */
  notation: query.get("notation") ?? readRecord("localStorage", "preferences").notation ?? null,
};

/** @param {string} part */
export const shows = (part) => !mode.embedded || !mode.parts || mode.parts.includes(part);

/** @param {string} notation */
export function chooseNotation(notation) {
  mode.notation = notation;
  writeRecord("localStorage", "preferences", { notation });
}

/**
 * The setup for this mode. The app's texts write what differs as ⟦the chapter's¦the usual⟧.
 * @param {string} json
 * @returns {Setup}
 */
export function readSetup(json) {
  const isUsual = (mode.notation ?? JSON.parse(json).notation) === "usual";
  /** @type {Setup} */
  const setup = JSON.parse(json, function (_, value) {
    const isOwnText = typeof value === "string" && !Array.isArray(this); // users' names are in lists
    return isOwnText ? value.replace(/⟦([^¦⟧]*)¦([^⟧]*)⟧/g, isUsual ? "$2" : "$1") : value;
  });
  setup.notation = isUsual ? "usual" : "chapter";
  for (const look of mode.presenting ? Object.values(setup.looks) : [])
    Object.assign(look, { width: 1.5 * look.width, radius: 1.3 * look.radius });
  return setup;
}
