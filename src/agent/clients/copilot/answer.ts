import { readFileSync } from 'node:fs';
import { type Data, memberAt, textAt } from '../../../model/data.js';
import { tryParseJson } from '../../../model/json.js';
import { orUndefined } from '../../../util/errors.js';
import { pause } from '../../../util/pause.js';

const MAX_WAIT_MS = 3000;

/**
 * A stop event lacks the final answer, so the answer is read from Copilot's transcript. Copilot writes that file late:
 * it is complete only once it records this stop.
 */
export function answerOf(payload: Data): string | undefined {
  const file = textAt(payload, 'transcript_path');
  const given = textAt(payload, 'last_assistant_message');
  if (given !== undefined || file === undefined) return given;
  const time = new Date(memberAt(payload, 'timestamp') as string | number).getTime();
  const end = Date.now() + MAX_WAIT_MS;
  for (;;) {
    const text = orUndefined(() => readFileSync(file, 'utf8')) ?? '';
    const isComplete = text.includes(`"timestamp":${time}`);
    if (isComplete || Date.now() > end) return lastMessageIn(text, isComplete);
    pause(25);
  }
}

/** In an incomplete transcript, a message counts only if no call, prompt or stop follows it. */
function lastMessageIn(transcript: string, isComplete: boolean): string | undefined {
  for (const line of transcript.split('\n').reverse()) {
    if (!isComplete && /"agentStop"|"user\.message"|"toolRequests":\[\{/.test(line)) return undefined;
    const event = line.includes('"assistant.message"') ? tryParseJson(line) : undefined;
    if (isMainMessage(event)) return textAt(event, 'data', 'content') ?? '';
  }
  return undefined;
}

/** The transcript and the printed stream hold the messages of subagents too. */
export function isMainMessage(event: Data | undefined): boolean {
  return textAt(event, 'type') === 'assistant.message' && textAt(event, 'agentId') === undefined;
}
