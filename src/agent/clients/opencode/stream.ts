import { type Data, memberAt, textAt } from '../../../model/data.js';
import { type Call, type Evidence, ofType, sumOf } from '../evidence.js';
import { opencodeResult } from './result.js';

const DENIAL = /^The (?:project's contract denies|budget of .* is spent|user (?:rejected|has specified a rule))/;

/** Reads `opencode run --format json`, which omits what subagents do. */
export function readOpenCode(events: readonly Data[]): Evidence | undefined {
  const partsOf = (type: string): Data[] => ofType(events, type).map((event) => memberAt(event, 'part'));
  if (!events.some((event) => /^(?:step_start|error)$/.test(textAt(event, 'type') ?? '') && textAt(event, 'sessionID')))
    return undefined;
  const error = memberAt(events.at(-1), 'error', 'data');
  const steps = partsOf('step_finish');
  return {
    calls: partsOf('tool_use').map((part): Call => {
      const [tool, state] = [textAt(part, 'tool') ?? '', memberAt(part, 'state')];
      const error = textAt(state, 'error');
      const result = error === undefined ? opencodeResult(tool, state) : { output: error, ok: false };
      return { tool, input: memberAt(state, 'input'), ...result, denied: DENIAL.test(error ?? '') };
    }),
    answer: textAt(partsOf('text').at(-1), 'text'),
    turns: steps.length,
    error: error === null ? undefined : [memberAt(error, 'statusCode'), textAt(error, 'message')].join(' ').trim(),
    tokens: sumOf(steps.map((step) => memberAt(step, 'tokens', 'total'))),
  };
}
