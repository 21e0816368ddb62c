import { type Data, memberAt, textAt } from '../../model/data.js';
import { toText } from '../../model/json.js';

export interface ToolResult {
  readonly output: string;
  /** Null where the client does not say. */
  readonly ok: boolean | null;
  /** The agent was shown more than `output`. */
  readonly isCut?: boolean | undefined;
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

/** Whether an MCP tool marked its result as an error. */
export function isErrorResult(result: Data): boolean {
  return memberAt(result, 'isError') === true || memberAt(result, 'is_error') === true;
}
