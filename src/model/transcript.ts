import type { Data } from './data.js';

export type ToolKind = 'shell' | 'read' | 'write' | 'fetch' | 'search' | 'other';

export interface TranscriptCall {
  readonly tool: string;
  readonly kind: ToolKind;
  readonly input: Data;
  readonly output: string;
  /** Null where the client does not say. */
  readonly ok: boolean | null;
  /** Set for a shell call. */
  readonly command: string | undefined;
  /** The absolute paths that the call wrote. */
  readonly written: readonly string[];
  /** The `after` globs whose files are known to have changed since the call. */
  readonly outdatedBy: readonly string[];
  /** Whether some of the output was not kept. */
  readonly isCut: boolean;
  /** The call started a task in the background, whose end is not on record. */
  readonly isRunning: boolean;
}

/** What the agent was told, and what it did. */
export interface Transcript {
  /** Empty if unknown. */
  readonly prompt: string;
  /** Only the calls of this turn. */
  readonly calls: readonly TranscriptCall[];
  /** What the agent was shown in the whole conversation, without its own words. */
  seen(): readonly string[];
  /** What the agent typed into its calls. Undefined if all checked text counts as typed. */
  readonly typed: (() => readonly string[]) | undefined;
  /** Why the agent may have been shown more than `seen` has. Undefined if nothing is known to be missing. */
  readonly whyPartial: string | undefined;
  /** Whether some calls of this turn were not kept. */
  readonly lacksCalls: boolean;
  /** Whether the text would have been masked, and so cannot be looked up. */
  readonly wouldMask?: (text: string) => boolean;
}

export const EMPTY_TRANSCRIPT: Transcript = {
  prompt: '',
  calls: [],
  seen: () => [],
  typed: undefined,
  whyPartial: undefined,
  lacksCalls: false,
};
