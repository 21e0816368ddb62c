import { resolve } from 'node:path';
import { type Data, isObject, memberAt, memberOf, textAt } from '../../model/data.js';
import { SetupError } from '../../util/errors.js';
import { claude } from '../clients/claude/index.js';
import type { Client, EventKind } from '../clients/client.js';
import type { ToolResult } from '../clients/evidence.js';
import { listAt } from '../clients/evidence.js';
import { pathsWrittenBy, senderOf } from '../clients/index.js';

/** One event, in the same terms for every client. */
export interface HookEvent {
  /** As the client calls it. */
  readonly name: string;
  readonly kind: EventKind;
  /** Empty for the main agent. */
  readonly agent: string;
  readonly cwd: string;
  /** Absolute. Undefined after a tool that could have written anything. */
  readonly written: readonly string[] | undefined;
  /** This stop follows one that a hook held. */
  readonly isRepeat: boolean;
  /** At a stop, the types of the background tasks that are running, such as `shell` and `subagent`. */
  readonly running: readonly string[];
  /** Whether a background task runs from here on. Undefined if the event does not tell. */
  readonly hasBackgroundTask: boolean | undefined;
  readonly prompt: string;
  readonly tool: string;
  readonly input: Data;
  /** After a tool, in every client but the classic hook. It is read only if it is needed. */
  readonly result?: (() => ToolResult) | undefined;
  /** The final message, where the client gives it. It is read only if it is needed. */
  readonly answer?: () => string | undefined;
  /** Ties a `message` event to its stop. */
  readonly turnId: string;
  readonly answersAccumulate?: boolean;
  readonly isTentative?: boolean;
  /** The tool's input is the agent's structured output. */
  readonly isAnswer?: boolean;
}

function parsePayload(input: string): Data {
  let payload: unknown;
  try {
    payload = JSON.parse(input.replace(/^\ufeff/, ''));
  } catch {
    throw new SetupError(input.trim() === '' ? 'no event came on stdin' : 'the event on stdin is not JSON');
  }
  if (!isObject(payload)) throw new SetupError('the event on stdin is not a JSON object');
  return payload;
}

export interface Received {
  /** The sender. Undefined for the classic hook. */
  readonly client: Client | undefined;
  /** In Claude Code's shape. */
  readonly payload: Data;
}

export function receive(named: Client | undefined, input: string): Received {
  const payload = parsePayload(input);
  const client = named && senderOf(named, payload);
  return { client, payload: client?.translate?.(payload) ?? payload };
}

/** A stop that may turn out to be none. It gets an answer, but leaves no record. */
export function isTentative(payload: Data): boolean {
  return memberOf(payload, 'is_tentative') === true;
}

export function sessionIdOf(payload: Data): string | undefined {
  return textAt(payload, 'session_id') ?? textAt(payload, 'conversation_id');
}

/** Undefined for an event that needs nothing from us. */
export function readEvent(payload: Data, client: Client, cwd: string): HookEvent | undefined {
  const name = textAt(payload, 'hook_event_name');
  // An unknown client may run hooks from these settings too, and spell its events differently.
  if (name === undefined || !(client.translate || /^[A-Z]/.test(name)))
    throw new SetupError(`the event on stdin is not one of ${client.title}'s`);
  const kind = Object.hasOwn(client.events, name) ? client.events[name] : undefined;
  const tool = textAt(payload, 'tool_name');
  if (!kind || client.isIdle?.(payload)) return undefined;
  const result = kind === 'after tool' ? (): ToolResult => client.resultOf(payload) : undefined;
  if (result && client.readOnlyTools.includes(tool ?? '')) return { ...eventOf(payload, name, kind, [], cwd), result };
  const paths =
    kind === 'after tool' && !client.hasFailed(payload)
      ? pathsWrittenBy(tool ?? 'Write', memberOf(payload, 'tool_input') ?? null)
      : undefined;
  let known: [string | undefined] | undefined;
  return {
    ...eventOf(payload, name, kind, paths?.length ? paths : undefined, cwd),
    result,
    answer() {
      known ??= [client.answerOf(payload)];
      return known[0];
    },
    isTentative: isTentative(payload),
    isAnswer: kind === 'after tool' && tool !== undefined && tool === client.answerTool && !client.hasFailed(payload),
    answersAccumulate: client.answersAccumulate === true,
  };
}

/** The classic hook needs only `tool_input.file_path`, and ignores every other event. */
export function readClassicEvent(payload: Data, cwd: string): HookEvent | undefined {
  const path = textAt(payload, 'tool_input', 'file_path');
  const name = textAt(payload, 'hook_event_name') ?? 'PostToolUse';
  const isWrite = name === 'PostToolUse' && !claude.readOnlyTools.includes(textAt(payload, 'tool_name') ?? '');
  return path && isWrite ? eventOf(payload, name, 'after tool', [path], cwd) : undefined;
}

function startsTask(payload: Data): boolean {
  const isSet = (key: string): boolean => memberAt(payload, 'tool_input', key) === true;
  return (
    isSet('run_in_background') ||
    isSet('is_background') ||
    textAt(payload, 'tool_response', 'backgroundTaskId') !== undefined
  );
}

function eventOf(payload: Data, name: string, kind: EventKind, written: string[] | undefined, cwd: string): HookEvent {
  const running = listAt(payload, 'background_tasks')
    .filter((task) => ['running', 'pending'].includes(textAt(task, 'status') ?? 'running'))
    .map((task) => textAt(task, 'type') ?? '');
  return {
    name,
    kind,
    cwd,
    agent: textAt(payload, 'agent_id') ?? '',
    written: written?.map((path) => resolve(cwd, path)),
    isRepeat: memberOf(payload, 'stop_hook_active') === true,
    running,
    hasBackgroundTask:
      kind === 'stop' && memberOf(payload, 'background_tasks') ? running.length > 0 : startsTask(payload) || undefined,
    tool: textAt(payload, 'tool_name') ?? '',
    input: memberOf(payload, 'tool_input') ?? {},
    prompt: textAt(payload, 'prompt') ?? '',
    turnId: textAt(payload, 'turn_id') ?? '',
  };
}
