import type { InstallStep } from './edit.js';

export interface Diagnosis {
  readonly status: 'ok' | 'problem' | 'note';
  readonly text: string;
}

/** A target of `install`. The methods only plan, and change nothing. */
export interface Integration {
  readonly name: string;
  /** What the user must still do. */
  readonly nextSteps: readonly string[];
  /** What the project's contracts need and this target cannot give. */
  blindSpots?(root: string): string[];
  /** The text that runs the checker, or undefined if this target is not installed. */
  installedText(root: string): string | undefined;
  /** A client's whole settings file, in which the user's own hooks may run the checker too. */
  settingsText?(root: string): string | undefined;
  /** `launcher` is from the root. */
  install(root: string, launcher: string): InstallStep[];
  remove(root: string): InstallStep[];
  /** Tests what is installed. */
  examine(root: string): Diagnosis[];
}
