// Rules that tie the files of one output together.

import { posix } from 'node:path';
import { parseDate } from '../../expressions/functions/dates.js';
import { folderOf, nameOf } from '../../files/paths.js';
import { compareText, type Data, type DataObject, identityOf, isEqual, isObject } from '../../model/data.js';
import { pathText } from '../../model/path.js';
import { groupBy } from '../../util/collections.js';
import { literalGlob } from '../../util/glob.js';
import { isUsual, MIN_FOR_FORMULA, usually } from './evidence.js';
import { wordsOfKey } from './fields.js';
import { braceGlob } from './globs.js';
import type { LearnedKind } from './learn.js';
import { fieldsOfSiblings, ownFields, type ReadableField, runFileName } from './siblings.js';

/** A field that repeats a sibling's field, or the name of its file or folder. */
export interface CopiedField {
  readonly kind: LearnedKind;
  readonly path: string;
  readonly expression: string;
  readonly source?: ReadableField | undefined;
}

/** A rule shared by this many kinds of file gets its own entry. */
const MIN_TO_SHARE = 3;

export function copiesIn(kinds: readonly LearnedKind[]): CopiedField[] {
  const matches = kinds.flatMap((kind) => {
    const others = kind.documents.length > 1 ? fieldsOfSiblings(kind, kinds) : [];
    return ownFields(kind).map((own) => ({ own, equals: others.filter((other) => valuesAgree(own, other)) }));
  });
  const shared = groupBy(
    matches.filter(({ equals }) => equals.length > 0),
    ({ own }) => own.kind,
  );
  const hasFormula = ({ kind, field }: ReadableField): boolean =>
    isObject(kind.block.computed) && pathText(field.path) in kind.block.computed;
  const isData = ({ kind }: ReadableField): boolean => kind.inProse.length === 0;
  // Prefer as the source a computed field, then a data file, then the file that shares the most fields.
  const bySourceRank = (a: ReadableField, b: ReadableField): number =>
    Number(hasFormula(b)) - Number(hasFormula(a)) ||
    Number(isData(b)) - Number(isData(a)) ||
    (shared.get(b.kind)?.length ?? 0) - (shared.get(a.kind)?.length ?? 0) ||
    compareText(a.kind.glob, b.kind.glob);
  return matches.flatMap(({ own, equals }) => {
    const [source] = equals.filter((other) => bySourceRank(other, own) < 0).sort(bySourceRank);
    const name = fileNameIn(own);
    const expression = name ?? source?.expression;
    return expression === undefined || hasFormula(own)
      ? []
      : { kind: own.kind, path: pathText(own.field.path), expression, source: name ? undefined : source };
  });
}

function valuesAgree(a: ReadableField, b: ReadableField): boolean {
  const [first, second] = [a.values[0] ?? null, b.values[0] ?? null];
  // Files that are written on one day share their dates by chance.
  if (
    typeof first !== typeof second ||
    typeof first === 'boolean' ||
    (typeof first === 'string' && parseDate(first.slice(0, 10)))
  )
    return false;
  const [ownWords, otherWords] = [a, b].map(({ field }) => wordsOfKey(field).split(' ')) as [string[], string[]];
  const hasSameName = ownWords.join() === otherWords.join();
  if (!hasSameName && ownWords.at(-1) !== otherWords.at(-1)) return false;
  const equal = a.values.filter(
    (value, index) => value !== undefined && isEqual(value, b.values[index] ?? null),
  ) as Data[];
  return (
    isUsual(equal.length, a.values.length) && new Set(equal.map(identityOf)).size >= (hasSameName ? 2 : MIN_FOR_FORMULA)
  );
}

function fileNameIn({ kind: { documents }, values }: ReadableField): string | undefined {
  const holds = (part: (path: string) => string): boolean =>
    usually([...documents.entries()], ([index, { path }]) => values[index] === part(path));
  if (holds((path) => nameOf(folderOf(path)))) return '$file.dir';
  return documents.length >= MIN_FOR_FORMULA && holds((path) => posix.parse(path).name) ? '$file.stem' : undefined;
}

/** For each glob, the formulas that tie each copied field to its source. */
export function formulasFor(copies: readonly CopiedField[], kinds: readonly LearnedKind[]): Map<string, DataObject> {
  const alike = groupBy(copies, ({ kind, path, expression }) =>
    JSON.stringify([runFileName(kind) === undefined ? kind.glob : folderOf(kind.glob), path, expression]),
  );
  const placed = [...alike.values()].flatMap((group) =>
    group.length < MIN_TO_SHARE
      ? group.map((copy) => ({ ...copy, glob: copy.kind.glob }))
      : { ...group[0], glob: sharedGlob(group, kinds) },
  );
  return new Map(
    Array.from(
      groupBy(placed, ({ glob }) => glob),
      ([glob, all]) => [glob, Object.fromEntries(all.map(({ path, expression }) => [path, expression]))],
    ),
  );
}

function sharedGlob(copies: readonly [CopiedField, ...CopiedField[]], kinds: readonly LearnedKind[]): string {
  const folder = folderOf(copies[0].kind.glob);
  const names = copies.map(({ kind }) => runFileName(kind) as string);
  const extensions = [...new Set(names.map((name) => posix.extname(name).slice(1)))];
  const covered = new Set(copies.flatMap(({ kind, source }) => [kind, source?.kind]));
  const isAll = kinds.every(
    (kind) =>
      covered.has(kind) || folderOf(kind.glob) !== folder || !extensions.includes(posix.extname(kind.glob).slice(1)),
  );
  return `${folder}/${isAll ? `*.${braceGlob(extensions)}` : braceGlob(names)}`;
}

/** The entries of `folders`: each run folder must have the files that most run folders have. */
export function folderRulesOf(kinds: readonly LearnedKind[]): DataObject {
  const inRuns = kinds.filter((kind) => runFileName(kind) !== undefined && !kind.glob.includes('**'));
  const entries = [...groupBy(inRuns, ({ glob }) => folderOf(glob))].flatMap(([glob, alike]) => {
    const runs = new Set(alike.flatMap(({ documents }) => documents.map(({ path }) => folderOf(path)))).size;
    const usual = alike.filter(({ documents }) => isUsual(documents.length, runs));
    return runs > 1 && usual.length > 1
      ? [[glob, { contains: usual.map((kind) => literalGlob(runFileName(kind) as string)) }]]
      : [];
  });
  return Object.fromEntries(entries);
}
