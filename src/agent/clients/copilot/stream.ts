import { type Data, memberAt, textAt } from '../../../model/data.js';
import { type Call, type Evidence, ofType } from '../evidence.js';
import { isMainMessage } from './answer.js';
import { callFrom, copilotResult } from './payload.js';

const HOOK_FEEDBACK = /\n\nTool "[^"]*" succeeded\. Additional guidance from postToolUse hooks:\n.*/s;

/** Reads `copilot --output-format json`, which does not count tokens. */
export function readCopilot(events: readonly Data[]): Evidence | undefined {
  if (ofType(events, 'assistant.turn_start').length === 0) return undefined;
  const dataOf = (type: string): Data[] => ofType(events, type).map((event) => memberAt(event, 'data'));
  const ends = new Map(dataOf('tool.execution_complete').map((end) => [textAt(end, 'toolCallId'), end]));
  const messages = events.filter(isMainMessage);
  return {
    calls: dataOf('tool.execution_start').map((start): Call => {
      const call = callFrom(textAt(start, 'toolName') ?? '', memberAt(start, 'arguments'));
      const end = ends.get(textAt(start, 'toolCallId'));
      const result =
        memberAt(end, 'success') === true
          ? copilotResult(call.tool, (textAt(end, 'result', 'content') ?? '').replace(HOOK_FEEDBACK, ''))
          : end === undefined
            ? undefined
            : { output: textAt(end, 'error', 'message') ?? '', ok: false };
      return { ...call, ...result, denied: textAt(end, 'error', 'code') === 'denied' };
    }),
    answer: textAt(messages.at(-1), 'data', 'content'),
    turns: messages.length,
    error:
      memberAt(ofType(events, 'result').at(-1), 'exitCode') === 0
        ? undefined
        : textAt(dataOf('session.error').at(-1), 'message'),
  };
}
