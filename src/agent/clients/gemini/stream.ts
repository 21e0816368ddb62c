import { type Data, memberAt, textAt } from '../../../model/data.js';
import { type Evidence, ofType, sumOf } from '../evidence.js';

/** Reads `gemini --output-format stream-json`, which does not count turns. */
export function readGemini(events: readonly Data[]): Evidence | undefined {
  const uses = ofType(events, 'tool_use').filter((event) => textAt(event, 'tool_name'));
  const stats = memberAt(ofType(events, 'result').at(-1), 'stats');
  const hasStarted = ofType(events, 'init').some((event) => textAt(event, 'session_id'));
  if (uses.length === 0 && stats === null && !hasStarted) return undefined;

  const deniedIds = ofType(events, 'tool_result')
    .filter((event) => textAt(event, 'error', 'type') === 'policy_violation')
    .map((event) => textAt(event, 'tool_id'));
  const outcomes = new Map(
    ofType(events, 'tool_result').map((event) => {
      const output = textAt(event, 'output') ?? '';
      // The stream reports success for any command that ran, and has the exit code only if nothing was printed.
      const ok = textAt(event, 'status') === 'success' && !output.startsWith('Command exited with code');
      return [
        textAt(event, 'tool_id'),
        { output, ok: ok && /^run_shell_command/.test(textAt(event, 'tool_id') ?? '') ? null : ok },
      ];
    }),
  );
  const isAssistantMessage = (event: Data): boolean =>
    textAt(event, 'type') === 'message' && textAt(event, 'role') === 'assistant';
  // The answer comes in pieces, after the last tool and the user's last message.
  const lastBreak = events.findLastIndex(
    (event) => /^tool_/.test(textAt(event, 'type') ?? '') || textAt(event, 'role') === 'user',
  );
  const pieces = events.slice(lastBreak + 1).filter(isAssistantMessage);
  return {
    calls: uses.map((event) => ({
      tool: textAt(event, 'tool_name') ?? '',
      input: memberAt(event, 'parameters'),
      ...outcomes.get(textAt(event, 'tool_id')),
      denied: deniedIds.includes(textAt(event, 'tool_id') ?? ''),
    })),
    answer: pieces.map((event) => textAt(event, 'content') ?? '').join('') || undefined,
    error: textAt(ofType(events, 'result').at(-1), 'error', 'message'),
    tokens: sumOf([memberAt(stats, 'total_tokens')]),
  };
}
