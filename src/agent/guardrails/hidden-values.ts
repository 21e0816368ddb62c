// An agent that reads a file through `redact` or `drop`, and writes it back, would lose what it was not shown.

import { isUtf8 } from 'node:buffer';
import { resolve } from 'node:path';
import type { ToolSettings } from '../../contract/contract.js';
import { disk } from '../../files/disk.js';
import { decode } from '../../formats/decode.js';
import { type Data, memberAt } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import { MEGABYTE } from '../../model/limits.js';
import { cut } from '../../model/wording.js';
import { orUndefined } from '../../util/errors.js';
import { MASK } from '../transcript/redact.js';
import { withoutPaths } from './drop.js';

const MAX_FILE_BYTES = 16 * MEGABYTE;

/** Why a call of a file tool may not run. `writes` start at `cwd`. */
export function whyLosesHiddenValues(
  settings: readonly ToolSettings[],
  input: Data,
  writes: readonly string[],
  cwd: string,
): string | undefined {
  const [masks, drop] = [settings.flatMap((each) => each.redact), settings.flatMap((each) => each.drop)];
  if (masks.length + drop.length === 0) return undefined;
  const whole = [memberAt(input, 'content'), memberAt(input, 'file_text')].find((each) => typeof each === 'string');
  const writesMask = toJson(input).includes(MASK);
  const losesAny = (text: string): boolean => {
    const masked = masks.flatMap((mask) => text.match(mask) ?? []).filter(Boolean);
    if (masked.length > 0 && writesMask && !text.includes(MASK)) return true;
    return whole !== undefined && (withoutPaths(text, drop) !== text || masked.some((value) => !whole.includes(value)));
  };
  const spoilt = writes.find((path) => {
    const bytes = orUndefined(() => disk.read(resolve(cwd, path), MAX_FILE_BYTES));
    const text = Buffer.isBuffer(bytes)
      ? orUndefined(() => decode(bytes, isUtf8(bytes) ? 'utf-8' : 'latin1'))
      : undefined;
    return text !== undefined && losesAny(text);
  });
  return (
    spoilt &&
    `${cut(spoilt, 300)} holds values that are hidden from you, and this would lose them. Edit only the parts that you can see`
  );
}
