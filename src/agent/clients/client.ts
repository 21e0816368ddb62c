import type { Data } from '../../model/data.js';
import type { StreamReader, ToolResult } from './evidence.js';
import type { OutputWriter } from './output.js';

/** The kinds of event, in the same terms for every client. `message` brings the final message ahead of its stop. */
export type EventKind =
  | 'session start'
  | 'subagent start'
  | 'turn start'
  | 'before tool'
  | 'after tool'
  | 'message'
  | 'stop'
  | 'subagent stop';

/**
 * - `portable` runs in sh and PowerShell, and always exits with 0.
 * - `bare` runs in cmd too, and fails if Node is missing.
 */
export type CommandForm = 'portable' | 'bare';

/** How a client's settings file lists its hooks. */
export interface SettingsForm {
  /** What a new file starts with. */
  readonly header?: object;
  /** An event lists groups, each with a matcher and its hooks. Otherwise it lists the hooks themselves. */
  readonly hasGroups: boolean;
  /** Every JSON file in the folder of its settings counts. */
  readonly loadsWholeFolder?: boolean;
  /** A matcher of names, commas and bars is a list of exact names, and no regex. */
  readonly hasListMatchers?: boolean;
  /** The keys of a hook that hold a command. */
  readonly commands: Readonly<Record<string, CommandForm>>;
  readonly timeoutKey: string;
  /** How many units of the timeout make a second. */
  readonly timeoutUnits: number;
  /** More keys for the hook of a stop. */
  readonly atStop?: object;
}

/** Everything that differs between agent clients. Events are read in the shape that Claude Code gives them. */
export interface Client {
  /** As in `--agent` and `contract install`. */
  readonly name: string;
  readonly title: string;
  /** The file that `install` writes, from the root. */
  readonly settingsFile: string;
  /** Undefined if that file is a plugin. */
  readonly settings?: SettingsForm;
  readonly events: Readonly<Record<string, EventKind>>;
  /** The variable in which it tells a hook its project's folder. */
  readonly rootVariable?: string;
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
  /** What the user must do after `install` has changed hooks that were there already. */
  readonly stepAfterChange?: string;
  /** The tool whose input is the agent's structured output. */
  readonly answerTool?: string;
  /** After a blocked stop, the final message repeats all the earlier ones at its start. */
  readonly answersAccumulate?: boolean;
  /** For a client that runs Claude Code's hooks too: whether this event is its own. */
  isSenderOf?(payload: Data): boolean;
  /** Brings an event into Claude Code's shape. */
  translate?(payload: Data): Data;
  /** Whether an event of a known name needs nothing from us. */
  isIdle?(payload: Data): boolean;
  /** The final message, if the event tells it. */
  answerOf(payload: Data): string | undefined;
  /** Whether the tool of an event after a tool failed. */
  hasFailed(payload: Data): boolean;
  /** What the tool of an event after a tool gave. */
  resultOf(payload: Data): ToolResult;
  /** The paths that a call of one of its file tools writes. Undefined for any other tool. */
  pathsWrittenBy(tool: string, input: Data): string[] | undefined;
  readonly outputFor: OutputWriter;
  /** Reads what it prints when it is run by `contract eval`. */
  readonly readStream?: StreamReader;
  /** The fields of an event in which a file tool wrote the file, for `doctor`. */
  sampleWrite(file: string): object;
}
