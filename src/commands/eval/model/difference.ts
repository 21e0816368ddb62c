import { mapTexts } from '../../../agent/transcript/redact.js';
import { type Data, isEqual, isObject, type Key, memberAt, memberOf } from '../../../model/data.js';
import { toText } from '../../../model/json.js';
import { formatPath } from '../../../model/path.js';
import { cut, plural } from '../../../model/wording.js';
import { withPlaceholders } from './normalise.js';
import type { TapedRequest } from './tape.js';

interface Difference {
  readonly keys: readonly Key[];
  /** Undefined on the side that has no value at `keys`. */
  readonly taped: Data | undefined;
  readonly asked: Data | undefined;
}

const TIMES_AND_IDS = [
  /[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}/g,
  /\d\d?:\d\d:\d\d(?:[.,]\d+)?/g,
  /\b1\d{9}(?:\d{3}|\.\d+)?\b/g,
  /\d+(?:\.\d+)? ?(?:ms|s|sec|seconds?)\b/g,
  /(?<=duration_ms:? )\d+(?:\.\d+)?/g,
  /\b[0-9a-f]{12,}\b/g,
  /\b[a-z]+_(?=[A-Za-z]*\d)[A-Za-z0-9]{8,}\b/g,
];
const CHARACTERS_BEFORE = 40;
const EXCERPT_LENGTH = 160;

/** Says where a request first differs from the next unused entry of its kind. */
export function describeMiss(number: number, request: TapedRequest, unused: readonly TapedRequest[]): string {
  const isAlike = ({ api, path, body }: TapedRequest): boolean =>
    api === request.api && path === request.path && isEqual(memberAt(body, 'model'), memberAt(request.body, 'model'));
  const expected = unused.find(isAlike) ?? unused[0];
  if (!expected) return `request ${number} is not on the tape, which ends after ${plural(number - 1, 'request')}`;
  return describeRequestDifference(`request ${number}`, { ...expected }, { ...request }, 1);
}

/** Says where the tape and the run first differ. The path omits its first `depth` keys, if it has more. */
export function describeRequestDifference(what: string, onTape: Data, inRun: Data, depth = 0): string {
  const { keys, taped, asked } = firstDifference(onTape, inRun, []) as Difference;
  const [before, now] = [taped, asked].map((data) => (data === undefined ? undefined : toText(data)));
  let start = 0;
  while (start < (before?.length ?? 0) && before?.[start] === now?.[start]) start++;
  const from = Math.max(0, start - CHARACTERS_BEFORE);
  const around = (text: string | undefined): string =>
    text === undefined
      ? '(nothing)'
      : (from > 0 ? '…' : '') + cut(text.slice(from).replace(/^[\udc00-\udfff]/, ''), EXCERPT_LENGTH);
  const place = cut(formatPath(keys.length > depth ? keys.slice(depth) : keys), EXCERPT_LENGTH);
  return `${what} differs from the tape at ${place}\ntape: ${around(before)}\nnow:  ${around(now)}${volatileAdvice(onTape, inRun)}`;
}

/** The `volatile` line to add, if only times and ids differ. Otherwise empty. */
function volatileAdvice(onTape: Data, inRun: Data): string {
  const isExplainedBy = (regexes: readonly RegExp[]): boolean => {
    const rules = regexes.map((regex) => ['volatile', regex] as const);
    const without = (data: Data): Data => mapTexts(data, (text) => withPlaceholders(text, rules)) as Data;
    return isEqual(without(onTape), without(inRun));
  };
  if (!isExplainedBy(TIMES_AND_IDS)) return '';
  const needed = TIMES_AND_IDS.reduceRight((kept, regex) => {
    const others = kept.filter((each) => each !== regex);
    return isExplainedBy(others) ? others : kept;
  }, TIMES_AND_IDS);
  const list = needed.map(({ source }) => `'${source}'`).join(', ');
  return `\nOnly a time or an id differs. To pass over it, add this to the suite:\nvolatile: [${list}]`;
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
