import { resolve } from 'node:path';
import { type Data, isObject, memberAt, memberOf, textAt } from '../../model/data.js';
import { SetupError } from '../../util/errors.js';
import { claude } from '../clients/claude/index.js';
import type { Client, EventKind, ResultChange } from '../clients/client.js';
import { kindOfEvent } from '../clients/events.js';
import { listAt, type Shown, type TaskEnd, type ToolResult } from '../clients/evidence.js';
import { pathsWrittenBy, senderOf } from '../clients/index.js';
import { attachedFiles, instructionsAbove } from '../clients/named-files.js';

/** One event, in the same terms for every client. */
export interface HookEvent {
  /** The client's name for the event. */
  readonly name: string;
  readonly kind: EventKind;
  /** Empty for the main agent. */
  readonly agent: string;
  readonly cwd: string;
  /** Absolute. Undefined after a tool that could have written anything. */
  readonly written: readonly string[] | undefined;
  /** The stop follows a stop that a hook blocked. */
  readonly isRepeat: boolean;
  /** At a stop, the types of the background tasks that are running, such as `shell` and `subagent`. */
  readonly runningTasks: readonly string[];
  /** Whether a background task runs from here on. Undefined if the event does not tell. */
  readonly hasBackgroundTask: boolean | undefined;
  readonly prompt: string;
  readonly tool: string;
  readonly input: Data;
  /** Set after a tool, except in the classic hook. Read only on demand. */
  readonly result?: (() => ToolResult) | undefined;
  /** What the agent is shown at this event, besides the prompt or the result. Read only on demand, as are the next three. */
  readonly shown?: () => Shown[];
  readonly endedTasks?: () => TaskEnd[];
  /** The tool's result in the client's form, if the change alters it and the client can replace it. */
  changedResult?(change: ResultChange): Data | undefined;
  isOwnFile?(file: string): boolean;
  /** The session goes on from a conversation that may have begun elsewhere. */
  readonly isResumed?: boolean;
  /** The final message, where the client gives it. Read only on demand. */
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

/** A tentative stop might not end the turn, so it gets a reply but changes no state. See opencode/plugin.ts. */
export function isTentative(payload: Data): boolean {
  return memberOf(payload, 'is_tentative') === true;
}

export function sessionIdOf(payload: Data): string | undefined {
  return textAt(payload, 'session_id') ?? textAt(payload, 'conversation_id');
}

/** Undefined for an event that the hook ignores. */
export function readEvent(payload: Data, client: Client, cwd: string): HookEvent | undefined {
  const name = textAt(payload, 'hook_event_name');
  // An unknown client may run hooks from these settings too, and spell its events differently.
  if (name === undefined || !(client.translate || /^[A-Z]/.test(name)))
    throw new SetupError(`the event on stdin is not one of ${client.title}'s`);
  const kind = kindOfEvent(client, name);
  const tool = textAt(payload, 'tool_name');
  if (!kind || client.shouldIgnore?.(payload)) return undefined;
  const result = kind === 'after tool' ? (): ToolResult => client.resultOf(payload) : undefined;
  const changedResult = (change: ResultChange): Data | undefined => client.changedResultOf?.(payload, change);
  if (result && client.readOnlyTools.includes(tool ?? ''))
    return { ...eventOf(payload, name, kind, [], cwd), result, changedResult };
  const paths =
    kind === 'after tool' && !client.hasFailed(payload)
      ? pathsWrittenBy(tool ?? 'Write', memberOf(payload, 'tool_input') ?? null)
      : undefined;
  let cachedAnswer: [string | undefined] | undefined;
  const event = eventOf(payload, name, kind, paths?.length ? paths : undefined, cwd);
  const prompt = client.promptOf?.(payload) ?? event.prompt;
  return {
    ...event,
    prompt,
    runningTasks: event.runningTasks.map((type) => (client.subagentTasks?.includes(type) ? 'subagent' : type)),
    result,
    changedResult,
    shown: () => [
      ...(kind === 'session start' ? instructionsAbove(cwd, client.instructionFiles) : attachedFiles(prompt, cwd)),
      ...(client.shownAt?.(payload, cwd) ?? []),
    ],
    endedTasks: () => client.tasksEndedIn?.(prompt) ?? [],
    isOwnFile: (file) => client.isOwnFile?.(file, payload) === true,
    isResumed: ['resume', 'fork'].includes(textAt(payload, 'source') ?? ''),
    answer() {
      cachedAnswer ??= [client.answerOf(payload)];
      return cachedAnswer[0];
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
  const runningTasks = listAt(payload, 'background_tasks')
    .filter((task) => ['running', 'pending'].includes(textAt(task, 'status') ?? 'running'))
    .map((task) => textAt(task, 'type') ?? '');
  return {
    name,
    kind,
    cwd,
    agent: textAt(payload, 'agent_id') ?? '',
    written: written?.map((path) => resolve(cwd, path)),
    isRepeat: memberOf(payload, 'stop_hook_active') === true,
    runningTasks,
    hasBackgroundTask:
      kind === 'stop' && memberOf(payload, 'background_tasks')
        ? runningTasks.length > 0
        : startsTask(payload) || undefined,
    tool: textAt(payload, 'tool_name') ?? '',
    input: memberOf(payload, 'tool_input') ?? {},
    prompt: textAt(payload, 'prompt') ?? '',
    turnId: textAt(payload, 'turn_id') ?? '',
  };
}
