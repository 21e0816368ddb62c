import { type Data, isObject, memberAt, textAt } from '../../../model/data.js';
import { toJson } from '../../../model/json.js';
import { type Evidence, isErrorResult, listAt, ofType, resultOfTool, sumOf } from '../evidence.js';
import { shellResultOf } from './result.js';

const TOKEN_KEYS = ['input_tokens', 'cache_creation_input_tokens', 'cache_read_input_tokens', 'output_tokens'];

/** `claude -p --output-format stream-json --verbose`. The plain `json` format has the result alone, and no calls. */
export function readClaude(events: readonly Data[]): Evidence | undefined {
  const messages = ofType(events, 'assistant').filter((event) => isObject(memberAt(event, 'message')));
  const results = ofType(events, 'result').filter(
    (event) => (memberAt(event, 'subtype') ?? memberAt(event, 'result')) !== null,
  );
  const hasStarted = ofType(events, 'system').some((event) => textAt(event, 'subtype') === 'init');
  if (messages.length + results.length === 0 && !hasStarted) return undefined;

  const blocks = messages.flatMap((event) => listAt(event, 'message', 'content'));
  const deniedIds = results
    .flatMap((result) => listAt(result, 'permission_denials'))
    .map((denial) => textAt(denial, 'tool_use_id'));
  const outcomes = new Map(
    ofType(events, 'user').flatMap((event) =>
      ofType(listAt(event, 'message', 'content'), 'tool_result').map((block) => {
        const response = memberAt(event, 'tool_use_result');
        const status = memberAt(response, 'taskId') === null ? shellResultOf(response, null, '').ok : null;
        const { output, hidden } = resultOfTool(memberAt(block, 'content'));
        return [
          textAt(block, 'tool_use_id'),
          { output, ok: !isErrorResult(block) && status, ...(hidden && { hidden }) },
        ];
      }),
    ),
  );
  const calls = blocks
    .filter((block) => /^(?:server_|mcp_)?tool_use$/.test(textAt(block, 'type') ?? ''))
    .map((block) => ({
      tool: textAt(block, 'name') ?? '',
      input: memberAt(block, 'input'),
      ...outcomes.get(textAt(block, 'id')),
      denied: deniedIds.includes(textAt(block, 'id') ?? ''),
    }));
  const structured = memberAt(results.at(-1), 'structured_output');
  const last = results.at(-1);
  const error =
    memberAt(last, 'is_error') === true
      ? [
          memberAt(last, 'api_error_status') ?? [],
          textAt(messages.at(-1), 'error') ?? [],
          textAt(last, 'result') ?? listAt(last, 'errors'),
        ]
          .flat()
          .join(' ')
      : undefined;
  return {
    error,
    calls: messages.length > 0 || hasStarted ? calls : undefined,
    structuredAnswer: structured === null ? undefined : toJson(structured, ''),
    answer: textAt(results.at(-1), 'result') ?? textAt(blocks.at(-1), 'text'),
    turns: sumOf(results.map((result) => memberAt(result, 'num_turns'))),
    // Only the result has the whole usage. Other lines count just the first chunk of a message.
    tokens: sumOf(TOKEN_KEYS.map((key) => memberAt(results.at(-1), 'usage', key))),
  };
}
