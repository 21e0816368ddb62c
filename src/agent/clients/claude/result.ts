import { type Data, memberAt, textAt } from '../../../model/data.js';
import { isErrorResult, listAt, outputOf, type ToolResult } from '../evidence.js';

/** Each built-in tool has its own shape of response. Keeps only the part that the model sees. */
export function resultOf(payload: Data): ToolResult {
  if (textAt(payload, 'hook_event_name') === 'PostToolUseFailure')
    return { output: textAt(payload, 'error') ?? '', ok: false };
  const response = memberAt(payload, 'tool_response');
  const has = (key: string): boolean => memberAt(response, key) !== null;
  if (has('stdout')) {
    const output = ['stdout', 'stderr'].flatMap((key) => textAt(response, key) ?? []).join('\n');
    const isRunning = has('backgroundTaskId') || memberAt(payload, 'tool_input', 'run_in_background') === true;
    return { output, ok: memberAt(response, 'interrupted') === true ? false : isRunning ? null : true };
  }
  const status = memberAt(response, 'code');
  if (has('url') && typeof status === 'number')
    return { output: outputOf(memberAt(response, 'result')), ok: status >= 200 && status < 300 };
  if (has('file'))
    return { output: outputOf(memberAt(response, 'file', 'content') ?? memberAt(response, 'file', 'cells')), ok: true };
  if (has('filenames'))
    return { output: textAt(response, 'content') ?? listAt(response, 'filenames').join('\n'), ok: true };
  if (has('filePath')) return { output: '', ok: true };
  return {
    output: outputOf(has('query') ? (memberAt(response, 'results') ?? response) : response),
    ok: !isErrorResult(response),
  };
}
