import type { Step } from './edit.js';

export interface Diagnosis {
  readonly verdict: 'sound' | 'wrong' | 'note';
  readonly text: string;
}

/** Something that `install` can wire the checker into. Its methods only plan: they change nothing. */
export interface Integration {
  readonly name: string;
  /** What the person must still do. */
  readonly nextSteps: readonly string[];
  /** What it cannot do that the project's contracts ask for. */
  limits?(root: string): string[];
  /** The text that runs the checker, or undefined if it is not installed. */
  installed(root: string): string | undefined;
  /** A client's whole settings file, in which the user's own hooks may run the checker too. */
  settingsText?(root: string): string | undefined;
  /** `launcher` is from the root. */
  install(root: string, launcher: string): Step[];
  remove(root: string): Step[];
  /** Tries out what is installed. */
  examine(root: string): Diagnosis[];
}
