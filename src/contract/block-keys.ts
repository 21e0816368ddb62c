import { COUNT_BOUNDS } from '../directives/bounds.js';
import type { Directive } from '../directives/directive.js';
import { EXPRESSION, FORMULA, oneLine, SELECTION } from '../directives/forms.js';
import { allDirectives, DIRECTIVE_KEYS, directiveNamed } from '../directives/index.js';
import { isObject, type Key } from '../model/data.js';
import { choice, FLAG, NOTES, object, text, unread } from '../settings/declared.js';
import type { Setting } from '../settings/setting.js';
import { once } from '../util/once.js';
import { CONDITION } from './condition.js';
import { READING } from './reading.js';

/** What an outermost block applies to. An unused `named` block could apply to anything. */
export interface BlockUse {
  readonly kind: 'file' | 'folder' | 'tool' | 'answer' | 'named';
  /** The record may be one row of a file, so `where` and `count` have a meaning without `each`. */
  readonly mayBeRow: boolean;
}

/** A block, which `BlockCompiler` reads. */
export const NESTED_BLOCK = unread({ $ref: '#/definitions/block' });

export const BLOCK = object({
  when: CONDITION.key('Skips the block unless this holds: an expression, or {path: value or [values]}.'),
  each: SELECTION.key('An expression. The block runs on every element of its list, or once on any other value.'),
  where: EXPRESSION.key('An expression on the element. Those for which it is false are skipped.'),
  count: COUNT_BOUNDS.key('How many elements "each" and "where" must leave.'),
  let: unread(FORMULA.entries('').schema).key('Names for expressions, seen by this block and those inside it.'),
  rules: NESTED_BLOCK.list('blocks').key('Nested blocks.', []),
  conditional: unread({ allOf: [NESTED_BLOCK.schema], required: ['when'] })
    .list('blocks')
    .key('Nested blocks, each with a "when".', []),
  use: unread(text().schema).list('block names').key('Names from "blocks", applied as nested blocks.', []),
  id: text().key('A name that is shown with each finding of the block.'),
  hint: text().map(oneLine).key('Advice that is shown with each finding of the block.'),
  severity: choice(['error', 'warning']).key('A warning is told, and does not fail the run. Inherited.'),
  stage: choice(['write', 'finish']).key('"finish" rules are left out while the agent is still writing. Inherited.'),
  ask: FLAG.key(
    'A call that breaks the block is put to the person, and not denied. Only at the top of a block in "tools.rules".',
  ),
  ...READING.keys,
  ...NOTES,
});

/** `BLOCK`, plus the keys of every directive. */
export const wholeBlock = once(() =>
  object(
    {
      ...Object.fromEntries(
        allDirectives().flatMap(({ key, summary, schema, companions = {} }) => [
          [key, unread(schema).key(summary)],
          ...Object.entries(companions),
        ]),
      ),
      ...BLOCK.keys,
    },
    { wanted: 'a block: an object of directives such as "required"' },
  ),
);

/** The directives that the block uses, in the order that they run. Notes each key that is not a block's. */
export function directivesIn(setting: Setting): Directive[] {
  const written = setting.memberKeys;
  const named = DIRECTIVE_KEYS.filter((key) => written.includes(key)).map(directiveNamed);
  const isKnown = (key: Key): boolean => Object.hasOwn(BLOCK.keys, key) || named.some((each) => isKeyOf(each, key));
  if (isObject(setting.data) && written.every(isKnown)) return named;
  wholeBlock().checkKeys(setting);
  return allDirectives().filter((directive) => written.some((key) => isKeyOf(directive, key)));
}

function isKeyOf({ key, companions = {} }: Directive, written: Key): boolean {
  return written === key || Object.hasOwn(companions, written);
}

/** Reports the keys that are valid in other blocks, but would do nothing in this block. */
export function noteMisplacedKeys(
  setting: Setting,
  directives: readonly Directive[],
  { kind, mayBeRow }: BlockUse,
  isOutermost: boolean,
): void {
  const note = (key: string, reason: string): void => setting.get(key)?.note(`"${key}" ${reason}`);
  if (!isOutermost || (kind !== 'file' && kind !== 'answer'))
    note('format', 'belongs at the top of an entry in "files", or of "answer"');
  if (!isOutermost || kind !== 'file')
    for (const key of ['csv', 'sheet', 'encoding']) note(key, 'belongs at the top of an entry in "files"');
  if (!isOutermost || kind !== 'tool') note('ask', 'belongs at the top of a block in "tools.rules"');
  if (!isOutermost || kind === 'named') note('decimal', 'belongs at the top of an entry');
  if (!mayBeRow && !setting.get('each')) {
    note('where', 'picks among the elements of "each", and there is none; to skip a record, use "when"');
    note('count', 'counts the elements of "each", and there is none');
  }
  for (const { key, companions = {}, onlyForFolders } of directives) {
    if (onlyForFolders && kind !== 'folder' && kind !== 'named')
      note(key, 'applies to folders; move it to an entry in "folders"');
    if (!setting.get(key))
      for (const companion of Object.keys(companions)) note(companion, `belongs to "${key}", which this block lacks`);
  }
}
