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
import { choiceOf } from './globs.js';
import type { Learned } from './learn.js';
import { fieldsOfSiblings, nameInRuns, ownFields, type ReadableFile } from './siblings.js';

/** A field that repeats a sibling's field, or the name of its file or folder. */
export interface Copy {
  readonly kind: Learned;
  readonly path: string;
  readonly expression: string;
  readonly source?: ReadableFile | undefined;
}

/** A rule that this many kinds of file share gets an entry of its own. */
const MIN_TO_SHARE = 3;

export function copiesIn(kinds: readonly Learned[]): Copy[] {
  const matches = kinds.flatMap((kind) => {
    const others = kind.documents.length > 1 ? fieldsOfSiblings(kind, kinds) : [];
    return ownFields(kind).map((own) => ({ own, equals: others.filter((other) => agree(own, other)) }));
  });
  const shared = groupBy(
    matches.filter(({ equals }) => equals.length > 0),
    ({ own }) => own.kind,
  );
  const hasFormula = ({ kind, field }: ReadableFile): boolean =>
    isObject(kind.block.computed) && pathText(field.path) in kind.block.computed;
  const isData = ({ kind }: ReadableFile): boolean => kind.inProse.length === 0;
  // The original is the one that is worked out, or else in data, or else in the file that has most in common with others.
  const before = (a: ReadableFile, b: ReadableFile): number =>
    Number(hasFormula(b)) - Number(hasFormula(a)) ||
    Number(isData(b)) - Number(isData(a)) ||
    (shared.get(b.kind)?.length ?? 0) - (shared.get(a.kind)?.length ?? 0) ||
    compareText(a.kind.glob, b.kind.glob);
  return matches.flatMap(({ own, equals }) => {
    const [source] = equals.filter((other) => before(other, own) < 0).sort(before);
    const name = fileNameIn(own);
    const expression = name ?? source?.expression;
    return expression === undefined || hasFormula(own)
      ? []
      : { kind: own.kind, path: pathText(own.field.path), expression, source: name ? undefined : source };
  });
}

function agree(a: ReadableFile, b: ReadableFile): boolean {
  const [first, second] = [a.values[0] ?? null, b.values[0] ?? null];
  // Files that are written on one day share their dates by chance.
  if (
    typeof first !== typeof second ||
    typeof first === 'boolean' ||
    (typeof first === 'string' && parseDate(first.slice(0, 10)))
  )
    return false;
  const [ownWords, otherWords] = [a, b].map(({ field }) => wordsOfKey(field).split(' ')) as [string[], string[]];
  const isNamesake = ownWords.join() === otherWords.join();
  if (!isNamesake && ownWords.at(-1) !== otherWords.at(-1)) return false;
  const equal = a.values.filter(
    (value, index) => value !== undefined && isEqual(value, b.values[index] ?? null),
  ) as Data[];
  return (
    isUsual(equal.length, a.values.length) && new Set(equal.map(identityOf)).size >= (isNamesake ? 2 : MIN_FOR_FORMULA)
  );
}

function fileNameIn({ kind: { documents }, values }: ReadableFile): string | undefined {
  const holds = (part: (path: string) => string): boolean =>
    usually([...documents.entries()], ([index, { path }]) => values[index] === part(path));
  if (holds((path) => nameOf(folderOf(path)))) return '$file.dir';
  return documents.length >= MIN_FOR_FORMULA && holds((path) => posix.parse(path).name) ? '$file.stem' : undefined;
}

/** For each glob, the formulas that hold its copies to their originals. */
export function formulasFor(copies: readonly Copy[], kinds: readonly Learned[]): Map<string, DataObject> {
  const alike = groupBy(copies, ({ kind, path, expression }) =>
    JSON.stringify([nameInRuns(kind) === undefined ? kind.glob : folderOf(kind.glob), path, expression]),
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

function sharedGlob(copies: readonly [Copy, ...Copy[]], kinds: readonly Learned[]): string {
  const folder = folderOf(copies[0].kind.glob);
  const names = copies.map(({ kind }) => nameInRuns(kind) as string);
  const extensions = [...new Set(names.map((name) => posix.extname(name).slice(1)))];
  const keepIt = new Set(copies.flatMap(({ kind, source }) => [kind, source?.kind]));
  const isAll = kinds.every(
    (kind) =>
      keepIt.has(kind) || folderOf(kind.glob) !== folder || !extensions.includes(posix.extname(kind.glob).slice(1)),
  );
  return `${folder}/${isAll ? `*.${choiceOf(extensions)}` : choiceOf(names)}`;
}

/** The entries of `folders`: each run must have the files that the others have. */
export function folderRulesOf(kinds: readonly Learned[]): DataObject {
  const inRuns = kinds.filter((kind) => nameInRuns(kind) !== undefined && !kind.glob.includes('**'));
  const entries = [...groupBy(inRuns, ({ glob }) => folderOf(glob))].flatMap(([glob, alike]) => {
    const runs = new Set(alike.flatMap(({ documents }) => documents.map(({ path }) => folderOf(path)))).size;
    const usual = alike.filter(({ documents }) => isUsual(documents.length, runs));
    return runs > 1 && usual.length > 1
      ? [[glob, { contains: usual.map((kind) => literalGlob(nameInRuns(kind) as string)) }]]
      : [];
  });
  return Object.fromEntries(entries);
}
