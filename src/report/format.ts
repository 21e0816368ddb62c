import type { Outcome } from '../engine/check.js';

interface FormatOptions {
  readonly colour: boolean;
  /** Columns to wrap at. */
  readonly width: number;
  /** Leaves out the summary. */
  readonly quiet: boolean;
}

/** Pure: from an outcome to the text to print. */
export type Formatter = (outcome: Outcome, options: FormatOptions) => string;
