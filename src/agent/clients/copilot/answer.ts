import { readFileSync } from 'node:fs';
import { type Data, memberAt, textAt } from '../../../model/data.js';
import { quietly } from '../../../util/errors.js';
import { pause } from '../../../util/pause.js';

const MAX_WAIT_MS = 3000;

/**
 * A stop event lacks the final message, so it is read from the transcript. That is written late, and is whole only
 * once it records this very event.
 */
export function answerOf(payload: Data): string | undefined {
  const file = textAt(payload, 'transcript_path');
  const given = textAt(payload, 'last_assistant_message');
  if (given !== undefined || file === undefined) return given;
  const time = new Date(memberAt(payload, 'timestamp') as string | number).getTime();
  const end = Date.now() + MAX_WAIT_MS;
  for (;;) {
    const text = quietly(() => readFileSync(file, 'utf8')) ?? '';
    const isWhole = text.includes(`"timestamp":${time}`);
    if (isWhole || Date.now() > end) return lastMessageIn(text, isWhole);
    pause(25);
  }
}

/** In a transcript that may be behind, a message counts only if no call and no earlier stop follows it. */
function lastMessageIn(transcript: string, isWhole: boolean): string | undefined {
  for (const line of transcript.split('\n').reverse()) {
    if (!isWhole && /"agentStop"|"user\.message"|"toolRequests":\[\{/.test(line)) return undefined;
    const event = line.includes('"assistant.message"') ? quietly(() => JSON.parse(line) as Data) : undefined;
    if (isMainMessage(event)) return textAt(event, 'data', 'content') ?? '';
  }
  return undefined;
}

/** The transcript and the printed stream hold the messages of subagents too. */
export function isMainMessage(event: Data | undefined): boolean {
  return textAt(event, 'type') === 'assistant.message' && textAt(event, 'agentId') === undefined;
}
