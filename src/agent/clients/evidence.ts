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
  /** A hook or a permission blocked it, so it did not run. */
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
  /** The error with which the client says that the run ended. */
  readonly error?: string | undefined;
}

/** Gives undefined if the events are not those of its client. */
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

/** The sum of those that are numbers. Undefined if none is. */
export function sumOf(values: readonly Data[]): number | undefined {
  const numbers = values.filter((value) => typeof value === 'number');
  return numbers.length > 0 ? numbers.reduce((sum, value) => sum + value) : undefined;
}

/** The text of a result: as it is, from MCP's blocks of content, or else as JSON. */
export function outputOf(result: Data): string {
  const blocks = Array.isArray(result) ? result : listAt(result, 'content');
  const isContent =
    blocks.length > 0 && blocks.every((block) => /^(?:text|image|audio)$/.test(textAt(block, 'type') ?? ''));
  if (isContent) return blocks.flatMap((block) => textAt(block, 'text') ?? []).join('\n');
  return result === null ? '' : toText(result);
}

/** Whether the result of an MCP tool says that it is an error. */
export function isErrorResult(result: Data): boolean {
  return memberAt(result, 'isError') === true || memberAt(result, 'is_error') === true;
}
