// The files that belong to one output: those of a run's folder, or those that differ only in their extension.

import { posix } from 'node:path';
import type { Document } from '../../documents/document.js';
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import { type Data, dataAt, isEqual, isScalar, type Key } from '../../model/data.js';
import { isWildcard } from '../../model/path.js';
import { isUsual } from './evidence.js';
import { allFields, type FieldSamples } from './fields.js';
import type { Kind } from './kinds.js';
import type { Learned } from './learn.js';
import { expressionFor, quoted } from './terms.js';

/** A field that the files of a kind can read, in themselves or in a sibling. */
export interface ReadableFile {
  readonly kind: Learned;
  readonly field: FieldSamples;
  readonly expression: string;
  /** One for each of the reader's files. */
  readonly values: readonly (Data | undefined)[];
}

const MAX_FIELDS = 60;

/** The name of all its files, if they lie in folders that come and go. */
export function nameInRuns({ glob, documents }: Kind): string | undefined {
  const [name, other] = new Set(documents.map(({ path }) => nameOf(path)));
  return other === undefined && folderOf(glob).includes('*') ? name : undefined;
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

export function ownFields(kind: Learned): ReadableFile[] {
  return fieldsRead(kind, kind.documents, '$');
}

export function fieldsOfSiblings(reader: Learned, kinds: readonly Learned[]): ReadableFile[] {
  return kinds.flatMap((kind) => {
    const [name, extension] = [nameInRuns(kind), posix.extname(kind.documents[0]?.path ?? '')];
    const byPath = new Map(kind.documents.map((document) => [document.path, document]));
    const siblings = reader.documents.map(({ path }) =>
      byPath.get(name === undefined ? withoutExtension(path) + extension : joinPath(folderOf(path), name)),
    );
    if (kind === reader || !isUsual(siblings.filter(Boolean).length, siblings.length)) return [];
    return fieldsRead(
      kind,
      siblings,
      `read(${name === undefined ? `$file.stem + ${quoted(extension)}` : quoted(name)})`,
    );
  });
}

/** The fields that every file has once, and that differ between files. The shallowest come first. */
function fieldsRead(kind: Learned, documents: readonly (Document | undefined)[], from: string): ReadableFile[] {
  if (kind.documents.some(({ rows }) => rows)) return [];
  return [...allFields(kind.root)]
    .filter(
      ({ path, isExpected, seen }) =>
        path.length > 0 && isExpected && !path.some(isWildcard) && isUsual(seen.length, kind.documents.length),
    )
    .filter(
      ({ seen }) =>
        seen.every(({ data }) => data !== null && isScalar(data)) &&
        seen.some(({ data }) => !isEqual(data, seen[0]?.data ?? null)),
    )
    .sort((a, b) => a.path.length - b.path.length)
    .slice(0, MAX_FIELDS)
    .map((field) => ({
      kind,
      field,
      expression: expressionFor(field.path, from),
      values: documents.map((document) => document && dataAt(document.data, field.path as Key[])),
    }));
}
