// Where the records of a list come from, in both versions.

import type { Entry } from '../../contract/contract.js';
import { Document } from '../../documents/document.js';
import { evaluateLeniently, opened } from '../../expressions/readable.js';
import { type Scope, scopeOfDocument, scopeOfElement } from '../../expressions/scope.js';
import type { Expression } from '../../expressions/syntax.js';
import { ifEvaluable, Unevaluable } from '../../expressions/unevaluable.js';
import type { Place } from '../../model/place.js';
import { NO_EARLIER, SkipRule } from '../../model/skip.js';
import { ListValue, Value } from '../../model/value.js';
import { NeedsWholeFile } from '../../util/errors.js';
import { once } from '../../util/once.js';
import type { Workspace } from '../run/workspace.js';
import { type EarlierFiles, earlierFilesOf } from './files.js';

export interface EarlierRecord {
  /** In the earlier environment. An unreadable record has a scope too. */
  readonly scope: Scope;
  /** The scope in today's environment from which the record's list is walked. */
  readonly outer: Scope;
}

/** The records of one list or file, before any condition leaves some out. */
export interface Siblings {
  readonly files: EarlierFiles | undefined;
  readonly today: readonly Scope[];
  /** How many more of today's records cannot be read. */
  readonly unreadable: number;
  readonly place: Place;
  readonly isComplete: boolean;
  isUnchanged(): boolean;
  /** Whether there may be several records, in either version. */
  isList(): boolean;
  /** The same in every version of the file. */
  id(): string;
  /** The values of the keys of the records that hold the list. */
  outerKeys(): string;
  /** Throws a SkipRule if the earlier version is not known. */
  earlier(): readonly EarlierRecord[];
  /** Set for a file of rows: as `earlier`, in bounded memory, and without rows that are sure to be still there. */
  stream?: (() => Iterable<EarlierRecord>) | undefined;
  /** Set if the record is a whole file. */
  readonly wholeFile?: { readonly entry: Entry; readonly workspace: Workspace; readonly scope: Scope } | undefined;
}

/** Today's side of a list. */
export interface TodaysRecords {
  readonly scopes: readonly Scope[];
  readonly unknown: number;
  readonly anchor: Place;
  readonly part?: { readonly nextRow: unknown } | undefined;
}

export function requireEarlier(files: EarlierFiles | undefined): EarlierFiles {
  if (!files) throw new SkipRule(NO_EARLIER);
  return files;
}

/** The rows of a file, or the file as its only record. `scope` is the whole file's. */
export function siblingsInFile(entry: Entry, scope: Scope, records: TodaysRecords, workspace: Workspace): Siblings {
  const { path, rows, part, isFolder } = scope.file;
  const files = earlierFilesOf(workspace);
  const format = isFolder ? undefined : workspace.formatFor({ path, kind: 'file' }, entry.format);
  const document = once(() => requireEarlier(files).open(path, entry, isFolder));
  const hasRows = rows !== undefined || format?.rows === 'always';
  return {
    files,
    today: records.scopes,
    unreadable: records.unknown,
    place: records.anchor,
    isComplete: !records.part?.nextRow,
    isUnchanged: once(() => files?.compareBytes(path) === 'same'),
    isList: () => hasRows || (format?.rows === 'sometimes' && ifEvaluable(document)?.rows !== undefined),
    id: () => '',
    outerKeys: () => '',
    earlier: once(() => {
      if (part && files?.workspace.tree.find(path))
        throw new NeedsWholeFile('its rows are paired with the earlier ones');
      return recordsIn(document(), requireEarlier(files), scope);
    }),
    stream: hasRows
      ? function* () {
          if (requireEarlier(files).compareBytes(path) === 'longer') return;
          for (const each of requireEarlier(files).parts(path, entry))
            yield* recordsIn(each, requireEarlier(files), scope);
        }
      : undefined,
    wholeFile: { entry, workspace, scope },
  };
}

export function recordsIn(document: Document | undefined, files: EarlierFiles, outer: Scope): EarlierRecord[] {
  if (!document) return [];
  const whole = scopeOfDocument(files.workspace, document);
  const { rows: elements, firstRow: skipped } = document;
  const scopes = elements?.map((row, index) =>
    scopeOfElement(whole, row, { elements, index, key: undefined, skipped }),
  );
  return (scopes ?? [whole]).map((scope) => ({ scope, outer }));
}

/** What an `each` gave on an earlier record. A list that was not there had no elements. */
export function earlierElements(
  each: Expression,
  from: Scope,
  outer: Scope,
): { records: EarlierRecord[]; isList: boolean } {
  const list = opened(selectEarlier(each, from));
  const isList = Array.isArray(list.data);
  const elements = isList ? list.members() : [list];
  const keys = list instanceof ListValue ? list.elementKeys : undefined;
  const records = elements.flatMap((element, index) => {
    const walk = { elements, index, key: keys?.[index] };
    return element.data === null ? [] : { scope: scopeOfElement(from, element, walk, Document.of(element)), outer };
  });
  return { records, isList };
}

function selectEarlier(each: Expression, scope: Scope): Value {
  try {
    return evaluateLeniently(each, scope);
  } catch (error) {
    if (!(error instanceof Unevaluable)) throw error;
    return error.blame.partial?.path === each.node.text ? error.blame.partial.value : new Value(null);
  }
}
