import { type Data, memberAt, textAt } from '../../model/data.js';
import { toText } from '../../model/json.js';

export interface ToolResult {
  readonly output: string;
  /** Null where the client does not say. */
  readonly ok: boolean | null;
  /** The agent was shown more than `output`. */
  readonly isCut?: boolean | undefined;
  /** What else the agent was shown, of which no hook gets the text. Completes "the agent was shown …". */
  readonly hidden?: string | undefined;
  /** Set if the call only started a task. The client gives this id again when the task ends. */
  readonly taskId?: string | undefined;
  /** The output is what a person said, and so no echo, even if the call's input has it too. */
  readonly isFromPerson?: boolean | undefined;
  /** The output counts as seen, although the call failed. */
  readonly isSeen?: boolean | undefined;
}

export const MEDIA = 'a PDF or an image';

/** What reaches the agent other than as the result of a call. */
export type Shown =
  /** `file` is where the text comes from. */
  | { readonly kind: 'shown'; readonly text: string; readonly file?: string }
  /** See `ToolResult.hidden`. */
  | { readonly kind: 'hidden'; readonly what: string; readonly file?: string };

/** The end of a task that a call started. */
export interface TaskEnd extends ToolResult {
  readonly taskId: string;
}

export interface Call extends Partial<ToolResult> {
  readonly tool: string;
  readonly input: Data;
  /** A hook or a permission blocked the call, so the tool did not run. */
  readonly denied: boolean;
}

/** What is known of a run. An undefined field is unknown, which is not the same as empty. */
export interface Evidence {
  readonly calls?: readonly Call[] | undefined;
  readonly answer?: string | undefined;
  /** As JSON, if the client was asked for structured output. */
  readonly structuredAnswer?: string | undefined;
  readonly turns?: number | undefined;
  readonly tokens?: number | undefined;
  /** The error that ended the run, as the client reports it. */
  readonly error?: string | undefined;
}

/** Returns undefined if the events come from another client. */
export type StreamReader = (events: readonly Data[]) => Evidence | undefined;

export const NO_CALLS_SEEN =
  "nothing shows which tools were called; have the agent print its client's JSON stream, or write to CONTRACT_TRACE";

export function ofType(events: readonly Data[], type: string): Data[] {
  return events.filter((event) => textAt(event, 'type') === type);
}

export function listAt(data: Data | undefined, ...keys: string[]): Data[] {
  const found = memberAt(data, ...keys);
  return Array.isArray(found) ? found : [];
}

/** The sum of the values that are numbers. Undefined if none is. */
export function sumOf(values: readonly Data[]): number | undefined {
  const numbers = values.filter((value) => typeof value === 'number');
  return numbers.length > 0 ? numbers.reduce((sum, value) => sum + value) : undefined;
}

/** A result as text: a string unchanged, the text of MCP content blocks, or else JSON. */
export function outputOf(result: Data): string {
  const blocks = Array.isArray(result) ? result : listAt(result, 'content');
  const isContent =
    blocks.length > 0 && blocks.every((block) => /^(?:text|image|audio)$/.test(textAt(block, 'type') ?? ''));
  if (isContent) return blocks.flatMap((block) => textAt(block, 'text') ?? []).join('\n');
  return result === null ? '' : toText(result);
}

/** The result of a tool that the client knows nothing special of, such as one of an MCP server. */
export function resultOfTool(result: Data): ToolResult {
  const blocks = Array.isArray(result) ? result : listAt(result, 'content');
  const hasMedia = blocks.some((block) => /^(?:image|document|audio)$/.test(textAt(block, 'type') ?? ''));
  return { output: outputOf(result), ok: !isErrorResult(result), hidden: hasMedia ? MEDIA : undefined };
}

/** Whether an MCP tool marked its result as an error. */
export function isErrorResult(result: Data): boolean {
  return memberAt(result, 'isError') === true || memberAt(result, 'is_error') === true;
}
