// Which layer draws each kind of mark. A kind that is missing here is a type error, and throws.
/** @import { Mark } from "../types.js" */

/**
 * @template {Mark["kind"]} Kind
 * @typedef {Extract<Mark, {kind: Kind}>} MarkOf
 */

/** @typedef {MarkOf<"polygons" | "curves" | "segments" | "dots" | "badges" | "bars">} Shape */

/**
 * The point of the scene that each row of a mark belongs to, if its rows belong to points.
 * @param {Mark} mark
 */
export const indexOf = (mark) => ("index" in mark ? mark.index : null);

/**
 * For the `default` of a switch that must handle every kind.
 * @param {never} mark
 */
export function unknownKind(mark) {
  const { kind } = /** @type {{kind: string}} */ (mark);
  return new TypeError(`Nothing draws a mark of the kind "${kind}".`);
}

/**
 * Sorts marks by the layer that draws them, and keeps their order.
 * @param {Mark[]} marks
 */
export function byLayer(marks) {
  const layers = {
    shapes: /** @type {Shape[]} */ ([]),
    fields: /** @type {MarkOf<"field">[]} */ ([]),
    labels: /** @type {MarkOf<"label">[]} */ ([]),
    handles: /** @type {MarkOf<"handle">[]} */ ([]),
    picks: /** @type {MarkOf<"pick">[]} */ ([]),
  };
  for (const mark of marks) {
    switch (mark.kind) {
      case "polygons":
      case "curves":
      case "segments":
      case "dots":
      case "badges":
      case "bars":
        layers.shapes.push(mark);
        break;
      case "field":
        layers.fields.push(mark);
        break;
      case "label":
        layers.labels.push(mark);
        break;
      case "handle":
        layers.handles.push(mark);
        break;
      case "pick":
        layers.picks.push(mark);
        break;
      default:
        throw unknownKind(mark);
    }
  }
  return layers;
}
