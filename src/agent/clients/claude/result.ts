import { type Data, type DataObject, isScalar, memberAt, textAt } from '../../../model/data.js';
import { toText } from '../../../model/json.js';
import { mapMembers } from '../../transcript/members.js';
import type { ResultChange } from '../client.js';
import { listAt, MEDIA, outputOf, resultOfTool, type ToolResult } from '../evidence.js';
import { savedOutput } from '../named-files.js';
import { ifChanged } from '../payload.js';

/** Each built-in tool has its own shape of response. Keeps only the part that the model sees. */
export function resultOf(payload: Data): ToolResult {
  if (textAt(payload, 'hook_event_name') === 'PostToolUseFailure')
    return { output: textAt(payload, 'error') ?? '', ok: false };
  const [tool, response] = [textAt(payload, 'tool_name'), memberAt(payload, 'tool_response')];
  const has = (key: string): boolean => memberAt(response, key) !== null;
  const taskId = textAt(payload, 'tool_use_id') ?? '';
  if (tool === 'Monitor') return { output: '', ok: null, taskId };
  if (has('stdout')) return shellResultOf(response, memberAt(payload, 'tool_input'), taskId);
  if (tool === 'AskUserQuestion') {
    const said = ['answers', 'annotations', 'response'].map(
      (key) => memberAt(response, key) ?? memberAt(payload, 'tool_input', key),
    );
    return { output: said.flatMap(valuesIn).join('\n'), ok: true, isFromPerson: true };
  }
  const status = memberAt(response, 'code');
  if (has('url') && typeof status === 'number')
    return { output: outputOf(memberAt(response, 'result')), ok: status >= 200 && status < 300 };
  if (has('file')) {
    const output = outputOf(memberAt(response, 'file', 'content') ?? memberAt(response, 'file', 'cells'));
    return {
      output,
      ok: true,
      hidden: /^(?:pdf|image|parts)$/.test(textAt(response, 'type') ?? '') ? MEDIA : undefined,
    };
  }
  if (has('filenames'))
    return { output: textAt(response, 'content') ?? listAt(response, 'filenames').join('\n'), ok: true };
  if (has('filePath')) return { output: '', ok: true };
  return resultOfTool(has('query') ? (memberAt(response, 'results') ?? response) : response);
}

export function shellResultOf(response: Data, input: Data, taskId: string): ToolResult {
  const [stdout = '', stderr = ''] = ['stdout', 'stderr'].map((key) => textAt(response, key));
  const file = textAt(response, 'persistedOutputPath');
  const whole = file === undefined ? { output: stdout } : savedOutput(file, stdout);
  const result = { ...whole, output: [whole.output, stderr].filter(Boolean).join('\n') };
  if (memberAt(response, 'isImage') === true) return { output: '', ok: true, hidden: MEDIA };
  if (memberAt(response, 'interrupted') === true) return { ...result, ok: false };
  if (memberAt(response, 'backgroundTaskId') !== null || memberAt(input, 'run_in_background') === true)
    return { ...result, ok: null, taskId };
  // An exit status of 1 from `diff` or `grep` comes as a success, with words for what it means.
  return textAt(response, 'returnCodeInterpretation')
    ? { ...result, ok: false, isSeen: true }
    : { ...result, ok: true };
}

function valuesIn(data: Data): string[] {
  return data === null ? [] : isScalar(data) ? [toText(data)] : Object.values(data as DataObject).flatMap(valuesIn);
}

/** A built-in tool's response must keep its shape, so only its texts change. The error of a failed call cannot be replaced. */
export function changedResultOf(payload: Data, change: ResultChange): Data | undefined {
  const response = memberAt(payload, 'tool_response');
  if (textAt(payload, 'tool_name')?.startsWith('mcp__'))
    return ifChanged(response, (result) => (Array.isArray(result) ? inTexts(result, change) : change(result)));
  return ifChanged(response, (result) => inTexts(result, change));
}

function inTexts<Value extends Data>(data: Value, change: ResultChange): Value {
  if (typeof data === 'string') return change(data);
  const isNoText = (key: string): boolean => /^(?:type|base64|data|media_?type|mimeType)$|Path$|Id$/i.test(key);
  return mapMembers(data, (key, member) => (isNoText(key) ? member : inTexts(member as Data, change))) as Value;
}
