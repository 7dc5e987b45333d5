// The stops of a lesson's article, in order, and their addresses.
/** @import { GuideSetup, Markup } from "../types.js" */
import { verbatim } from "../texts.js";

/**
 * @typedef {"step" | "summary" | "proof" | "scene" | "exercise" | "end"} StopKind
 * @typedef {object} Stop
 * @property {StopKind} kind
 * @property {number} index among those of its kind
 * @property {string} name what its address holds, and what its work is stored under
 * @property {Markup} title
 * @property {string} label such as "Step 2 of 5"
 * @property {boolean} deeper a beginner may pass it over
 */

/** The keys of an address that say where it leads. */
export const PLACE_KEYS = [
  ...["learn", "explore", "variant", "whole"],
  ...["step", "summary", "proof", "scene", "exercise", "end"],
];

/**
 * @param {GuideSetup} guide
 * @returns {Stop[]}
 */
export function stopsOf({ steps, proof, scenes, exercises }) {
  /** @type {(kind: StopKind, word: string, tasks: {name?: string, title: Markup, deeper?: boolean}[]) => Stop[]} */
  const numbered = (kind, word, tasks) =>
    tasks.map(({ name, title, deeper = false }, index) => {
      const label = `${word} ${index + 1} of ${tasks.length}`;
      return { kind, index, name: name ?? String(index + 1), title, label, deeper };
    });
  /** @type {(kind: StopKind, label: string, title: Markup) => Stop} */
  const single = (kind, label, title) => {
    return { kind, index: 0, name: "", title, label, deeper: kind === "proof" };
  };
  const sceneTitles = scenes.map(({ title }) => ({ title: verbatim(title) }));
  return [
    ...numbered("step", "Step", steps),
    single("summary", "Summary", verbatim("What to remember")),
    ...(proof ? [single("proof", "Proof", proof.title)] : []),
    ...numbered("scene", "Your lecturer’s scene", sceneTitles),
    ...numbered("exercise", "Exercise", exercises),
    single("end", "The end", verbatim("Where to go from here")),
  ];
}

/**
 * What follows the ? in a stop's address.
 * @param {Stop} stop
 * @param {number} variant of an exercise, from 0
 */
export function queryOf({ kind, name }, variant) {
  const place = name ? `${kind}=${encodeURIComponent(name)}` : kind;
  return variant ? `${place}&variant=${variant + 1}` : place;
}

/**
 * The stop that an address leads to. It is the first one for ?learn, and for a name that is unknown.
 * @param {URLSearchParams} query
 * @param {Stop[]} stops
 * @returns {{stop: Stop, variant: number, unknown: string | null} | null} null if it leads to none
 */
export function stopIn(query, stops) {
  const stop = stops.find(({ kind, name }) => query.get(kind) === name);
  const variant = Number(query.get("variant") ?? 1) - 1;
  if (stop) return { stop, variant, unknown: null };
  const asked = ["step", "exercise", "scene", "proof"].find((kind) => query.has(kind));
  if (!asked && !query.has("learn")) return null;
  const unknown = asked ? `${asked} ${query.get(asked) ? `“${query.get(asked)}”` : ""}` : null;
  return { stop: stops[0], variant: 0, unknown: unknown?.trim() ?? null };
}
