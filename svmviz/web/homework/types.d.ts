import type { Answers } from "../types.js";
import type { StoredWork } from "./stored-work.js";

/** Who keeps one sheet's answers between visits: the browser, or a course's platform as well. */
export interface Keeper {
  /** The ID as it was given, or "" until there is one. */
  readonly student: string;
  /** A platform gives the ID and takes the score. */
  readonly isPlatform: boolean;
  /** What the student should know of a failure to keep their work, or "". */
  readonly problem: string;
  /** The browser's copy, to read from. */
  readonly work: StoredWork;
  write(answers: Answers): void;
  /** Tells of a change that this page did not make: to the answers, or to `problem`. */
  watch(listener: () => void, signal: AbortSignal): void;
}

/** What a platform is told. */
export type Standing = {
  suspendData: string;
  /** From 0 to 100, the only scores that SCORM 1.2 takes. */
  score: number;
  isComplete: boolean;
};

/** The part of SCORM 1.2's runtime that is used. Its answers "true" and "false" are texts. */
export type ScormApi = {
  LMSInitialize(empty: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
};
