// Siblings are the files of one output: they share a run folder, or differ only in their extension.

import { posix } from 'node:path';
import type { Document } from '../../documents/document.js';
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import { type Data, dataAt, isEqual, isScalar, type Key } from '../../model/data.js';
import { isWildcard } from '../../model/path.js';
import { isUsual } from './evidence.js';
import { allFields, type FieldSamples } from './fields.js';
import type { Kind } from './kinds.js';
import type { LearnedKind } from './learn.js';
import { expressionFor, quoted } from './terms.js';

/** A field that the files of a kind can read, in themselves or in a sibling. */
export interface ReadableField {
  readonly kind: LearnedKind;
  readonly field: FieldSamples;
  readonly expression: string;
  /** One value for each file of the reading kind. */
  readonly values: readonly (Data | undefined)[];
}

const MAX_FIELDS = 60;

/** The file name that all of the kind's files share, if they lie in run folders such as `runs/*`. */
export function runFileName({ glob, documents }: Kind): string | undefined {
  const [name, other] = new Set(documents.map(({ path }) => nameOf(path)));
  return other === undefined && folderOf(glob).includes('*') ? name : undefined;
}

export function withoutExtension(path: string): string {
  return path.slice(0, path.length - posix.extname(path).length);
}

export function ownFields(kind: LearnedKind): ReadableField[] {
  return fieldsRead(kind, kind.documents, '$');
}

export function fieldsOfSiblings(reader: LearnedKind, kinds: readonly LearnedKind[]): ReadableField[] {
  return kinds.flatMap((kind) => {
    const [name, extension] = [runFileName(kind), posix.extname(kind.documents[0]?.path ?? '')];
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
function fieldsRead(kind: LearnedKind, documents: readonly (Document | undefined)[], from: string): ReadableField[] {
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
