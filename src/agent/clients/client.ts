import type { Data } from '../../model/data.js';
import type { Shown, StreamReader, TaskEnd, ToolResult } from './evidence.js';
import type { OutputWriter } from './output.js';

/** The kinds of event, for every client. `message` delivers the final answer before the stop, and `instructions` names a file of instructions. */
export type EventKind =
  | 'session start'
  | 'subagent start'
  | 'turn start'
  | 'instructions'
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
  /** Whether an event lists groups, each with a matcher and hooks, instead of the hooks themselves. */
  readonly hasGroups: boolean;
  /** The client reads every JSON file in the folder of `settingsFile`. */
  readonly loadsWholeFolder?: boolean;
  /** The client reads a matcher of names, commas and bars as a list of exact names, not as a regex. */
  readonly hasListMatchers?: boolean;
  /** The keys of a hook that hold a command. */
  readonly commands: Readonly<Record<string, CommandForm>>;
  readonly timeoutKey: string;
  /** How many units of the timeout make a second. */
  readonly timeoutUnits: number;
  /** Extra keys for the stop hook. */
  readonly atStop?: object;
}

/** Gives the value itself if nothing in it changes. */
export type ResultChange = <Result extends Data>(result: Result) => Result;

/** Everything that differs between agent clients. Events are read in the shape that Claude Code gives them. */
export interface Client {
  /** As in `--agent` and `contract install`. */
  readonly name: string;
  readonly title: string;
  /** The file that `install` writes, from the root. */
  readonly settingsFile: string;
  /** Undefined if `settingsFile` is a plugin. */
  readonly settings?: SettingsForm;
  readonly events: Readonly<Record<string, EventKind>>;
  /** The environment variable in which the client gives hooks the project's folder. */
  readonly rootVariable?: string;
  /** The usual tools that change files, the shell among them. */
  readonly writingTools: readonly string[];
  /** The tools that run the shell command in their argument `command`. */
  readonly shellTools: readonly string[];
  /** The tools that read a file, fetch a page, or search. */
  readonly retrievalTools: Readonly<Record<'read' | 'fetch' | 'search', readonly string[]>>;
  /** Tools whose result only repeats what the agent or a subagent wrote. */
  readonly echoingTools: readonly string[];
  /** What the client hides from hooks. Completes the sentence "No hook sees …". */
  readonly blindSpots: string;
  /** Tools that the client needs in order to work, and that do nothing by themselves. */
  readonly internalTools: readonly string[];
  /** The files of instructions that the client reads from the working folder and above, unless it has an event for that. */
  readonly instructionFiles: readonly string[];
  /** The types of background task in which subagents work. */
  readonly subagentTasks?: readonly string[];
  /** Tools that never change a file. */
  readonly readOnlyTools: readonly string[];
  /** What the user must still do after `install`. */
  readonly nextSteps: readonly string[];
  /** What the user must do after `install` has changed hooks that were there already. */
  readonly stepAfterChange?: string;
  /** The tool whose input is the agent's structured output. */
  readonly answerTool?: string;
  /** After a blocked stop, the final message repeats all the earlier ones at its start. */
  readonly answersAccumulate?: boolean;
  /** For a client that also runs Claude Code's hooks: whether this client sent the event. */
  isSenderOf?(payload: Data): boolean;
  /** Brings an event into Claude Code's shape. */
  translate?(payload: Data): Data;
  /** Whether the hook should ignore the event, although its name is in `events`. */
  shouldIgnore?(payload: Data): boolean;
  /** The person's own words, for a client that adds to them. */
  promptOf?(payload: Data): string;
  /** What the agent is shown at the event, besides the prompt or the result. Files that the prompt attaches need no word. */
  shownAt?(payload: Data, cwd: string): Shown[];
  /** The tasks whose end a prompt reports. */
  tasksEndedIn?(prompt: string): TaskEnd[];
  /** Whether a file, by its real path, is one that the client has the agent write for the client's own use. */
  isOwnFile?(file: string, payload: Data): boolean;
  /** After a tool: the result for `Message.replacement`, changed. Undefined if the client cannot replace this result. */
  changedResultOf?(payload: Data, change: ResultChange): Data | undefined;
  /** The final answer, if the event has one. */
  answerOf(payload: Data): string | undefined;
  /** After a tool: whether the call failed. */
  hasFailed(payload: Data): boolean;
  /** After a tool: the call's result. */
  resultOf(payload: Data): ToolResult;
  /** The paths that a call writes. Undefined unless the tool is one of the client's file tools. */
  pathsWrittenBy(tool: string, input: Data): string[] | undefined;
  readonly outputFor: OutputWriter;
  /** Whether a hook can have it ask the user about a call. */
  readonly canAsk?: true;
  /** Reads what the client prints under `contract eval`. */
  readonly readStream?: StreamReader;
  /** The fields of an event in which a file tool wrote the file, for `doctor`. */
  sampleWrite(file: string): object;
}
