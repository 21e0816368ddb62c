import type { Moment } from './client.js';

export const DEADLINE_SECONDS = 5;
const STOP_DEADLINE_SECONDS = 20;

/** In seconds. */
export function deadlineAt(moment: Moment): number {
  return moment === 'stop' || moment === 'subagent stop' ? STOP_DEADLINE_SECONDS : DEADLINE_SECONDS;
}
