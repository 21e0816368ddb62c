import type { Data } from '../model/data.js';

/** What a client's event means to us. */
export type Moment =
  'session start' | 'subagent start' | 'turn start' | 'before tool' | 'after tool' | 'stop' | 'subagent stop';

/** Everything that differs between agent clients. */
export interface Client {
  /** As in `--agent` and `contract install`. */
  readonly name: string;
  readonly title: string;
  /** From the root. */
  readonly settingsFile: string;
  readonly events: Readonly<Record<string, Moment>>;
  /** How many units of a hook's `timeout` make a second. */
  readonly timeoutUnits: number;
  /** The variable in which it tells a hook its project's folder. */
  readonly rootVariable?: string;
  /** The usual tools that change files, the shell among them. */
  readonly writingTools: readonly string[];
  /** Tools that never change a file. */
  readonly readOnlyTools: readonly string[];
  /** What the person must still do after `install`. */
  readonly nextSteps: readonly string[];
  /** The key of the final message in a stop event. */
  readonly answerKey: string;
  /** After a held stop, that message starts with all the earlier ones. */
  readonly answersAccumulate?: boolean;
  /** How it is told to deny a tool. */
  readonly denial: 'permission' | 'decision';
  /** Whether the tool of an event after a tool failed. */
  hasFailed(payload: Data): boolean;
  /** The fields of an event in which a file tool wrote the file, for `doctor`. */
  sampleWrite(file: string): object;
}
