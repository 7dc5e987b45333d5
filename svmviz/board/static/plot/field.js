// A field's shades, on a small canvas that the browser stretches into place.
/** @import { Field } from "../types.js" */
/** @import { Viewport } from "./viewport.js" */
import { html, show, watcher } from "../dom.js";

/**
 * The RGBA pixel of each of the 256 shades.
 * @param {Record<string, string>} palette
 * @param {number} opacity of the strongest shade
 */
function colourTable(palette, opacity) {
  const bytes = new Uint8ClampedArray(256 * 4);
  for (let shade = 0; shade < 256; shade++) {
    const hex = shade < 128 ? palette.minus : palette.plus;
    const colour = [1, 3, 5].map((k) => Number.parseInt(hex.slice(k, k + 2), 16));
    bytes.set([...colour, 2 * opacity * Math.abs(shade - 127.5)], 4 * shade);
  }
  return new Uint32Array(bytes.buffer);
}

export function fieldLayer() {
  const canvas = html("canvas", { class: "field", hidden: "" });
  const [newShades, newColours] = [watcher(), watcher()];
  let colours = new Uint32Array();

  /**
   * @param {Field | undefined} field
   * @param {number} opacity
   * @param {Viewport} viewport
   * @param {Record<string, string>} palette
   */
  function draw(field, opacity, viewport, palette) {
    show(canvas, field !== undefined);
    if (!field) return;
    if (newColours(palette, opacity)) colours = colourTable(palette, opacity);
    if (newShades(field, colours)) {
      const shades = atob(field.shades);
      const image = new ImageData(field.columns, shades.length / field.columns);
      const pixels = new Uint32Array(image.data.buffer);
      for (let k = 0; k < shades.length; k++) pixels[k] = colours[shades.charCodeAt(k)];
      if (canvas.width !== image.width || canvas.height !== image.height) {
        Object.assign(canvas, { width: image.width, height: image.height });
      }
      canvas.getContext("2d")?.putImageData(image, 0, 0);
    }
    const [left, top] = viewport.toPixel([field.window[0], field.window[3]]);
    const [right, bottom] = viewport.toPixel([field.window[1], field.window[2]]);
    // The nodes are the centres of the canvas's pixels, so it overhangs by half of one.
    const cell = [(right - left) / (canvas.width - 1), (bottom - top) / (canvas.height - 1)];
    Object.assign(canvas.style, {
      left: `${left - cell[0] / 2}px`,
      top: `${top - cell[1] / 2}px`,
      width: `${cell[0] * canvas.width}px`,
      height: `${cell[1] * canvas.height}px`,
      imageRendering: field.smooth ? "auto" : "pixelated",
    });
  }

  return { element: canvas, draw };
}
