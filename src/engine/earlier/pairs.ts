// Matches today's records with the earlier ones, in linear time.

import { keyValueOf } from '../../directives/changes/checks/keys.js';
import { mayHoldCells } from '../../documents/cells.js';
import { comparable } from '../../documents/comparable.js';
import { Document } from '../../documents/document.js';
import { SectionValue } from '../../documents/section-value.js';
import { plainForm } from '../../expressions/plain.js';
import { type Scope, withLets } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { type Data, identityOf } from '../../model/data.js';
import { cut, show } from '../../model/wording.js';
import { groupBy } from '../../util/collections.js';
import { composeAccents } from '../../util/glob.js';
import { once } from '../../util/once.js';

/**
 * What tells a record from its siblings.
 * - `expression`: the block's `key`.
 * - `name`: a key under `a.*`, a section's title or a file's path; or nothing, for a record with no siblings.
 * - `value`: the whole value, for lack of anything else.
 * - `broken`: the whole value, since the `key` cannot be evaluated.
 */
export interface Identity {
  readonly by: 'expression' | 'name' | 'value' | 'broken';
  readonly id: string;
  describe(): string;
}

/** `owner` has the `let` names that the key may use. */
export interface RecordKey {
  readonly expression: Expression;
  readonly owner: object | undefined;
}

export function identityOfRecord(scope: Scope, key: RecordKey | undefined, isList: boolean): Identity {
  const { record, walk } = scope;
  const data = key && keyDataOf(scope, key);
  if (key && data !== undefined) return identity('expression', data, `${cut(key.expression.text)} `);
  if (key) return identity('broken', comparable(record));
  const file = Document.of(record);
  if (file) return { by: 'name', id: isList ? composeAccents(file.path) : '', describe: () => cut(file.path, 200) };
  if (record instanceof SectionValue) return { ...identity('name', record.section.title), ...(!isList && { id: '' }) };
  if (walk?.key !== undefined) return identity('name', walk.key);
  return isList ? identity('value', comparable(record)) : { by: 'name', id: '', describe: () => scope.place.name };
}

/** Undefined if the key cannot be evaluated. */
export function keyDataOf(scope: Scope, { expression, owner }: RecordKey): Data | undefined {
  const plain = mayHoldCells(scope.record) ? undefined : plainForm(expression)(scope);
  return plain ?? ifEvaluable(() => comparable(keyValueOf(expression, owner ? withLets(scope, owner) : scope)));
}

function identity(by: Identity['by'], data: Data, label = ''): Identity {
  return { by, id: `${by === 'broken' ? '?' : ''}${identityOf(data)}`, describe: () => label + show(data) };
}

export interface Identified {
  readonly scope: Scope;
  readonly identity: Identity;
}

export interface Pairs<Earlier> {
  readonly earlierOf: ReadonlyMap<Identified, Earlier>;
  /** In their earlier order. */
  readonly gone: readonly Earlier[];
}

/** Among records with one identity, equal records pair first, and the rest in their order. */
export function pairUp<Earlier extends Identified>(
  today: readonly Identified[],
  earlier: readonly Earlier[],
): Pairs<Earlier> {
  const earlierOf = new Map<Identified, Earlier>();
  const paired = new Set<Earlier>();
  const pairBy = (keyOf: (record: Identified) => string, now: readonly Identified[], old: readonly Earlier[]): void => {
    const waiting = groupBy(old.filter((each) => !paired.has(each)).reverse(), keyOf);
    for (const record of now) {
      const match = earlierOf.has(record) ? undefined : waiting.get(keyOf(record))?.pop();
      if (!match) continue;
      earlierOf.set(record, match);
      paired.add(match);
    }
  };
  const contentOf = ({ record }: Scope): string => identityOf(comparable(record));
  const idOf = ({ identity }: Identified): string => identity.id;
  const now = new Set(today.map(idOf));
  const hasRepeats = now.size < today.length || new Set(earlier.map(idOf)).size < earlier.length;
  if (hasRepeats) pairBy((record) => `${idOf(record)}\0${contentOf(record.scope)}`, today, earlier);
  pairBy(idOf, today, earlier);
  // A key that was repeated is mended by removing an exact copy, or by giving one of its records a new key.
  let renamed = today.length - earlierOf.size;
  const kept = once(() => new Set(Array.from(paired, ({ scope }) => contentOf(scope))));
  const isMendedRepeat = ({ identity, scope }: Earlier): boolean =>
    identity.by === 'expression' && now.has(identity.id) && (kept().has(contentOf(scope)) || renamed-- > 0);
  return { earlierOf, gone: earlier.filter((record) => !paired.has(record) && !isMendedRepeat(record)) };
}
