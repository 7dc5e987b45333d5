import type { Answer } from "../types.js";

/** By the exercise's key on the sheet. */
export type Answers = Record<string, Answer>;

/** Where one sheet's answers are kept between visits: in the browser, or by a course's platform. */
export interface Keeper {
  /** The ID as it was given, or "" until there is one. */
  readonly student: string;
  /** A platform gives the ID and takes the score. */
  readonly isPlatform: boolean;
  /** What the student should know of a failure to keep their work, or "". */
  readonly problem: string;
  read(): Answers;
  write(answers: Answers): void;
}

/** The part of SCORM 1.2's runtime that is used. Its answers "true" and "false" are texts. */
export type ScormApi = {
  LMSInitialize(empty: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(empty: ""): string;
  LMSFinish(empty: ""): string;
};
