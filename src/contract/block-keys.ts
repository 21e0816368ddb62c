import type { Directive } from '../directives/directive.js';
import { DIRECTIVES } from '../directives/index.js';
import type { Key } from '../model/data.js';
import type { Setting } from '../settings/setting.js';
import { NOTE_KEYS } from './form.js';
import { READING_KEYS } from './reading.js';

/** What an outermost block applies to. A `named` one that nothing uses could apply to anything. */
export interface Use {
  readonly kind: 'file' | 'folder' | 'tool' | 'answer' | 'named';
  /** Its record may be one row of a file, so `where` and `count` have a meaning without `each`. */
  readonly mayBeRow: boolean;
  readonly isInSuite?: boolean;
}

/** For each key that belongs to a directive, where that is in `DIRECTIVES`. */
const POSITIONS = new Map<Key, number>(
  DIRECTIVES.flatMap(({ key, companions = {} }, position) =>
    [key, ...Object.keys(companions)].map((each) => [each, position] as const),
  ),
);

export const BLOCK_KEYS = [
  ...Array.from(POSITIONS.keys(), String),
  ...['when', 'each', 'where', 'count', 'let', 'rules', 'conditional', 'use', 'id', 'hint', 'severity', 'stage'],
  ...READING_KEYS,
  ...NOTE_KEYS,
];

/** The directives that the block has a key of, in the order that they run. */
export function directivesIn({ memberKeys }: Setting): Directive[] {
  const positions = new Set(memberKeys.flatMap((key) => POSITIONS.get(key) ?? []));
  return [...positions].sort((a, b) => a - b).map((position) => DIRECTIVES[position] as Directive);
}

/** Reports the keys that are valid in other blocks, but would do nothing in this one. */
export function noteMisplaced(setting: Setting, { kind, mayBeRow }: Use, isOutermost: boolean): void {
  const note = (key: string, reason: string): void => setting.get(key)?.note(`"${key}" ${reason}`);
  if (!isOutermost || (kind !== 'file' && kind !== 'answer'))
    note('format', 'belongs at the top of an entry in "files", or of "answer"');
  if (!isOutermost || kind !== 'file')
    for (const key of ['csv', 'encoding']) note(key, 'belongs at the top of an entry in "files"');
  if (!isOutermost || kind === 'named') note('decimal', 'belongs at the top of an entry');
  if (!mayBeRow && !setting.get('each')) {
    note('where', 'picks among the elements of "each", and there is none; to skip a record, use "when"');
    note('count', 'counts the elements of "each", and there is none');
  }
  for (const { key, companions = {}, onlyForFolders } of directivesIn(setting)) {
    if (onlyForFolders && kind !== 'folder' && kind !== 'named')
      note(key, 'applies to folders; move it to an entry in "folders"');
    if (!setting.get(key))
      for (const companion of Object.keys(companions)) note(companion, `belongs to "${key}", which this block lacks`);
  }
}
