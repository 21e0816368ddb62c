import { type Data, isEqual, isObject, type Key, memberAt, memberOf } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { formatPath } from '../../model/path.js';
import { cut, plural } from '../../model/wording.js';
import type { TapedRequest } from './tape.js';

interface Difference {
  readonly keys: readonly Key[];
  /** Undefined where that side has nothing. */
  readonly taped: Data | undefined;
  readonly asked: Data | undefined;
}

const BEFORE = 40;
const WIDTH = 160;

/** Says where a request first differs from the next unused entry of its kind. */
export function describeMiss(number: number, request: TapedRequest, unused: readonly TapedRequest[]): string {
  const isAlike = ({ api, path, body }: TapedRequest): boolean =>
    api === request.api && path === request.path && isEqual(memberAt(body, 'model'), memberAt(request.body, 'model'));
  const expected = unused.find(isAlike) ?? unused[0];
  const difference = expected && firstDifference({ ...expected }, { ...request }, []);
  if (!difference) return `request ${number} is not on the tape, which ends after ${plural(number - 1, 'request')}`;
  const { keys, taped, asked } = difference;
  const [before, now] = [taped, asked].map((data) => (data === undefined ? undefined : toText(data)));
  let start = 0;
  while (start < (before?.length ?? 0) && before?.[start] === now?.[start]) start++;
  const from = Math.max(0, start - BEFORE);
  const around = (text: string | undefined): string =>
    text === undefined
      ? '(nothing)'
      : (from > 0 ? '…' : '') + cut(text.slice(from).replace(/^[\udc00-\udfff]/, ''), WIDTH);
  const place = cut(formatPath(keys.length > 1 ? keys.slice(1) : keys), WIDTH);
  return `request ${number} differs from the tape at ${place}\ntape: ${around(before)}\nnow:  ${around(now)}`;
}

function firstDifference(
  taped: Data | undefined,
  asked: Data | undefined,
  keys: readonly Key[],
): Difference | undefined {
  if (taped !== undefined && isEqual(taped, asked)) return undefined;
  const members: Key[] =
    Array.isArray(taped) && Array.isArray(asked)
      ? [...(taped.length > asked.length ? taped : asked).keys()]
      : isObject(taped) && isObject(asked)
        ? [...new Set([...Object.keys(taped), ...Object.keys(asked)])]
        : [];
  for (const key of members) {
    const found = firstDifference(memberOf(taped ?? null, key), memberOf(asked ?? null, key), [...keys, key]);
    if (found) return found;
  }
  return { keys, taped, asked };
}
