// What the notebook's page and svmviz/hosts/notebook/widget.py say to each other.
import type { Scene } from "../types.js";

/** Modules go by their paths within web/, and styles by their names. The font is in base64. */
export type Assets = {
  modules: Record<string, string>;
  styles: Record<string, string>;
  font: string;
};

export type Opened = Assets & {
  kind: "opened";
  view: string;
  page: string;
  scene: Scene;
  revision: number;
};

export type FromKernel =
  | Opened
  /** One for each "request" and "collect". It is null if the job has nothing new. */
  | { kind: "reply"; view: string; reply: string | null }
  /** For every view. It is `from` the one in which the edit was made, or null for Python. */
  | { kind: "scene"; scene: Scene; revision: number; from: string | null };

export type ToKernel =
  { kind: "open" | "collect" | "close" } | { kind: "request"; request: string; revision: number };

/** One view's way to the kernel. The frame sets `onmessage`, and gets each message as JSON. */
export type Channel = {
  view: string;
  send(message: ToKernel): void;
  onmessage: (json: string) => void;
};

/** The part of anywidget's model that is used. */
export type Model = {
  get(name: string): string | number;
  send(message: object): void;
  on(event: string, listener: (message: FromKernel) => void): void;
  off(event: string, listener: (message: FromKernel) => void): void;
};
