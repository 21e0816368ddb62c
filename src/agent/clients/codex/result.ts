import { disk } from '../../../files/disk.js';
import { sizeOf, slicesOf } from '../../../files/source.js';
import { type Data, memberAt, textAt } from '../../../model/data.js';
import { tryParseJson } from '../../../model/json.js';
import { MEGABYTE } from '../../../model/limits.js';
import { orUndefined } from '../../../util/errors.js';
import { pause } from '../../../util/pause.js';
import { MEDIA, outputOf, resultOfTool, type ToolResult } from '../evidence.js';

/** How much of the end of the transcript is searched. */
const MAX_TAIL_BYTES = 4 * MEGABYTE;
const TRIES = 3;
const RETRY_MS = 10;

export function codexResult(payload: Data): ToolResult {
  const response = memberAt(payload, 'tool_response');
  const output = outputOf(response);
  const [header = '', status] = /^Exit code: (\d+)\n(?:Wall time: .*\n)?(?:Output:\n)?/.exec(output) ?? [];
  if (status !== undefined) return { output: output.slice(header.length), ok: status === '0' };
  const tool = textAt(payload, 'tool_name');
  if (tool !== 'Bash') return { ...resultOfTool(response), ...(tool === 'view_image' && { hidden: MEDIA }) };
  const exitCode = exitCodeOf(textAt(payload, 'transcript_path') ?? '', textAt(payload, 'tool_use_id') ?? '\0');
  return { output, ok: exitCode === undefined ? null : exitCode === 0, isSeen: true };
}

/** The event lacks the exit status. The transcript has it, and is written at about the same moment. */
function exitCodeOf(file: string, id: string): number | undefined {
  for (let tries = 0; tries < TRIES; tries++) {
    if (tries > 0) pause(RETRY_MS);
    const tail = orUndefined(() => {
      const size = sizeOf(disk, file);
      return String(slicesOf(disk, file)(Math.max(0, size - MAX_TAIL_BYTES), Math.min(size, MAX_TAIL_BYTES)));
    });
    if (tail === undefined) return undefined;
    const items = tail
      .split('\n')
      .flatMap((line) => (line.includes(id) ? memberAt(tryParseJson(line), 'payload', 'item') : []));
    const exitCode = memberAt(
      items.findLast((item) => textAt(item, 'id') === id),
      'exit_code',
    );
    if (typeof exitCode === 'number') return exitCode;
  }
  return undefined;
}
