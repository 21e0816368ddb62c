import type { Client, EventKind } from './client.js';

/** Claude Code's events, in the order of a turn. Most other clients use the same names. */
const EVENTS = {
  SessionStart: 'session start',
  SubagentStart: 'subagent start',
  UserPromptSubmit: 'turn start',
  PreToolUse: 'before tool',
  PostToolUse: 'after tool',
  // A shell command that fails may still have written files.
  PostToolUseFailure: 'after tool',
  Stop: 'stop',
  SubagentStop: 'subagent stop',
} as const satisfies Client['events'];

export function claudeEvents({ without }: { without?: keyof typeof EVENTS } = {}): Client['events'] {
  return Object.fromEntries(Object.entries(EVENTS).filter(([name]) => name !== without));
}

export function kindOfEvent({ events }: Pick<Client, 'events'>, name: string): EventKind | undefined {
  return Object.hasOwn(events, name) ? events[name] : undefined;
}
