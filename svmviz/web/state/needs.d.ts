import type { Setup } from "../types.js";
import type { Concealment } from "./concealment.js";
import type { Editor } from "./editor.js";
import type { FileRequests } from "./file-requests.js";
import type { Navigation } from "./navigation.js";
import type { Notices } from "./notices.js";
import type { Place } from "./place.js";
import type { Saving } from "./saving.js";
import type { Scenes } from "./scenes.js";
import type { Selection } from "./selection.js";
import type { Styling } from "./styling.js";
import type { Sync } from "./sync.js";
import type { OpenTask } from "./task.js";
import type { Tools } from "./tools.js";
import type { View } from "./view.js";
import type { Workbook } from "./workbook.js";

/** The pieces of a lesson's state, which app.js makes and joins. */
export interface Pieces {
  readonly setup: Setup;
  /** Aborted when the board leaves the page. */
  readonly signal: AbortSignal;
  /** Draws the page on the next animation frame. */
  readonly redraw: () => void;
  readonly concealment: Concealment;
  readonly editor: Editor;
  readonly requests: FileRequests;
  readonly navigation: Navigation;
  readonly notices: Notices;
  readonly place: Place;
  readonly saving: Saving;
  readonly scenes: Scenes;
  readonly selection: Selection;
  readonly styling: Styling;
  readonly sync: Sync;
  readonly task: OpenTask;
  readonly tools: Tools;
  readonly view: View;
  readonly workbook: Workbook;
}

/** A part of the page names the pieces that it needs, and can reach no other. */
export type Needs<Name extends keyof Pieces> = Pick<Pieces, Name>;
