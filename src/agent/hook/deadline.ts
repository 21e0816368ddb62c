import type { EventKind } from '../clients/client.js';

export const DEADLINE_SECONDS = 5;
const STOP_DEADLINE_SECONDS = 20;

/** In seconds. */
export function deadlineSecondsFor(kind: EventKind): number {
  return kind === 'stop' || kind === 'subagent stop' ? STOP_DEADLINE_SECONDS : DEADLINE_SECONDS;
}
