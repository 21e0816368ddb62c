import type { Data } from '../model/data.js';
import { textAt } from '../model/data.js';
import type { StreamReader, ToolResult } from './evidence.js';

/** The kinds of event, in the same terms for every client. */
export type EventKind =
  'session start' | 'subagent start' | 'turn start' | 'before tool' | 'after tool' | 'stop' | 'subagent stop';

/** Everything that differs between agent clients. */
export interface Client {
  /** As in `--agent` and `contract install`. */
  readonly name: string;
  readonly title: string;
  /** From the root. */
  readonly settingsFile: string;
  readonly events: Readonly<Record<string, EventKind>>;
  /** How many units of a hook's `timeout` make a second. */
  readonly timeoutUnits: number;
  /** The variable in which it tells a hook its project's folder. */
  readonly rootVariable?: string;
  /** A matcher of names, commas and bars is a list of exact names, and no regex. */
  readonly hasListMatchers?: boolean;
  /** The usual tools that change files, the shell among them. */
  readonly writingTools: readonly string[];
  /** The tools that run a command, which is their argument `command`. */
  readonly shellTools: readonly string[];
  /** The tools that read a file, fetch a page, or search. */
  readonly lookingTools: Readonly<Record<'read' | 'fetch' | 'search', readonly string[]>>;
  /** Tools whose result is the agent's own words, or those of a subagent. */
  readonly echoingTools: readonly string[];
  /** What it does that no hook hears of, as the end of a sentence. */
  readonly unseenByHooks: string;
  /** Tools that it needs in order to work at all, and that do nothing by themselves. */
  readonly plumbingTools: readonly string[];
  /** Tools that never change a file. */
  readonly readOnlyTools: readonly string[];
  /** What the person must still do after `install`. */
  readonly nextSteps: readonly string[];
  /** The key of the final message in a stop event. */
  readonly answerKey: string;
  /** The tool whose input is the agent's structured output. */
  readonly answerTool?: string;
  /** After a blocked stop, the final message repeats all the earlier ones at its start. */
  readonly answersAccumulate?: boolean;
  /** How it is told to deny a tool. */
  readonly denial: 'permission' | 'decision';
  /** Whether the tool of an event after a tool failed. */
  hasFailed(payload: Data): boolean;
  /** What the tool of an event after a tool gave. */
  resultOf(payload: Data): ToolResult;
  /** The paths that a call of one of its file tools writes. Undefined for any other tool. */
  pathsWrittenBy(tool: string, input: Data): string[] | undefined;
  /** Reads what it prints when it is run by `contract eval`. */
  readonly readStream: StreamReader;
  /** The fields of an event in which a file tool wrote the file, for `doctor`. */
  sampleWrite(file: string): object;
}

/** The input's texts under any of the keys. */
export function textsUnder(input: Data, keys: readonly string[]): string[] {
  return keys.flatMap((key) => textAt(input, key) ?? []);
}

/** For file tools that name their file in an argument. */
export function writesByPath(tools: readonly string[]): Client['pathsWrittenBy'] {
  return (tool, input) =>
    tools.includes(tool) ? textsUnder(input, ['file_path', 'notebook_path', 'path']) : undefined;
}
