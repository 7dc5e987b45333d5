import type { Viewport } from "../state/viewport.js";
import type { Axis, Data, Mark, Point, Role, Scene } from "../types.js";

/** All that a plot draws. It redraws only what is not the very same object as last time. */
export type Figure = {
  marks: Mark[];
  viewport: Viewport;
  x: Axis;
  y: Axis;
  /** The scene's, which badges sit on. */
  points: Point[];
  /** The marks were made for as many points as there are, so that their numbers can be trusted. */
  aligned: boolean;
  /** The point whose marks glow. */
  highlighted: number | null;
  /** Only the board has this. */
  board?: {
    showsPoints: boolean;
    handles: Scene["handles"];
    /** What is written over the top right corner, if anything. */
    note: string;
    /** The point that is being dragged. */
    dragged: number | null;
    /** The points have just set off for new places. */
    pointsGlide: boolean;
  };
};

/** The scene's own points, as the board shows them. */
export type ShownPoints = {
  data: Data;
  viewport: Viewport;
  showsPoints: boolean;
  /** The role that the frame gives each point, if it gives any. */
  givenRoles: Role[] | null;
};
