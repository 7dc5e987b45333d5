// Links that hold points alone, packed as a scene's link is: see docs/scene-format.md.
/** @import { Scene } from "../types.js" */

const POINTS = "#points=";
const SCENE = "#scene=";
const PACKING_VERSION = 1;

/**
 * The end of an address, from its #, that opens `lesson` on the points of this scene.
 * @param {string} lesson
 * @param {Scene} scene
 */
export async function pointsFragment(lesson, { version, data }) {
  const json = new Blob([JSON.stringify({ version, lesson, data })]);
  const packed = await new Response(
    json.stream().pipeThrough(new CompressionStream("deflate")),
  ).arrayBuffer();
  const base64 = btoa(
    Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""),
  );
  const urlSafe = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  return `${POINTS}${PACKING_VERSION}.${urlSafe}`;
}

/** @param {string} link */
export const holdsPointsAlone = (link) => link.includes(POINTS);

/**
 * The server unpacks and checks both kinds of link as scenes.
 * @param {string} link
 */
export const asSceneLink = (link) => link.replace(POINTS, SCENE);
