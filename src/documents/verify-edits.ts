// The final check of `--fix`: the edited bytes are parsed again, and compared with the original.

import { ParseError } from '../formats/reader.js';
import { type Data, isEqual, isScalar, typeOf } from '../model/data.js';
import type { Edit } from '../model/finding.js';
import { groupBy } from '../util/collections.js';
import { NeedsWholeFile } from '../util/errors.js';
import { Document } from './document.js';
import type { LargeFile } from './load.js';

type EditedField = NonNullable<Edit['field']>;

/** Whether each edited field has its wanted value, and nothing else differs between the old version and the new. */
export function differsOnlyBy(
  edits: readonly Edit[],
  ...versions: [Document | LargeFile, Document | LargeFile]
): boolean {
  try {
    return matchesEdits(edits, documentsOf(versions[0]), documentsOf(versions[1]));
  } catch (error) {
    if (!(error instanceof NeedsWholeFile)) throw error;
    const [before, after] = versions.map((each) => (each instanceof Document ? each : each.whole(error.message)));
    return matchesEdits(edits, [before as Document], [after as Document]);
  }
}

function documentsOf(file: Document | LargeFile): Iterable<Document> {
  return file instanceof Document ? [file] : file.parts;
}

interface Snapshot {
  /** Undefined for the record of a file that has no rows. */
  readonly row: number | undefined;
  readonly data: Data;
  /** If the body was edited, how many blocks of each kind it has. */
  readonly outline?: string | undefined;
}

function matchesEdits(edits: readonly Edit[], before: Iterable<Document>, after: Iterable<Document>): boolean {
  const fields = edits.flatMap(({ field }) => field ?? []);
  const byRow = groupBy(fields, ({ keys }) => keys[0]);
  const editsBody = fields.length < edits.length;
  const newSnapshots = snapshotsOf(after, editsBody);
  for (const old of snapshotsOf(before, editsBody)) {
    const now = newSnapshots.next().value;
    if (!old || !now || now.row !== old.row || now.outline !== old.outline) return false;
    const own = old.row === undefined ? fields : (byRow.get(old.row) ?? []);
    if (!isSameExceptFor(own, old.row === undefined ? 0 : 1, old.data, now.data)) return false;
  }
  return newSnapshots.next().done === true;
}

/** `fields` are the edited fields at or below the data, which lies `depth` keys deep. */
function isSameExceptFor(fields: readonly EditedField[], depth: number, old: Data, now: Data | undefined): boolean {
  const own = fields.find(({ keys }) => keys.length === depth);
  if (own) return own.data === undefined ? typeof now === 'string' : isEqual(own.data, now);
  if (fields.length === 0) return isEqual(old, now);
  if (now === undefined || isScalar(old) || typeOf(old) !== typeOf(now)) return false;
  const byKey = groupBy(fields, ({ keys }) => String(keys[depth]));
  const [members, others] = [Object.entries(old as object), new Map(Object.entries(now as object))];
  return (
    members.length === others.size &&
    members.every(([key, member]) => isSameExceptFor(byKey.get(key) ?? [], depth + 1, member, others.get(key)))
  );
}

/** Gives undefined for a file that does not parse. */
function* snapshotsOf(parts: Iterable<Document>, withOutline: boolean): Generator<Snapshot | undefined, undefined> {
  for (const part of parts) {
    if (!part.isReadable) yield undefined;
    else if (!part.rows) yield { row: undefined, data: part.data, outline: withOutline ? outlineOf(part) : undefined };
    else
      for (const [index, row] of (part.data as Data[]).entries())
        yield { row: part.firstRow + index, data: row instanceof ParseError ? null : row };
  }
}

function outlineOf({ body }: Document): string | undefined {
  const { blocks, headings, items, rows, links, codeSpans, tableFaults } = body?.prose ?? {};
  return [blocks, headings, items, rows, links, codeSpans, tableFaults].map((parts) => parts?.length).join();
}
