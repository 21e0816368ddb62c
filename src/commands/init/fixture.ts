// Picks the samples to keep as a fixture.

import type { Document } from '../../documents/document.js';
import { folderOf, nameOf } from '../../files/paths.js';
import type { Tree, TreeEntry } from '../../files/tree.js';
import { isObject } from '../../model/data.js';
import { pathText } from '../../model/path.js';
import { groupBy } from '../../util/collections.js';
import { allFields } from './fields.js';
import { MAX_FILES_IN_RUN } from './kinds.js';
import type { LearnedKind } from './learn.js';
import { dependenciesIn } from './references.js';
import { recordsOf, type Samples } from './samples.js';
import { runFileName, withoutExtension } from './siblings.js';

/** The fixture needs one of these files, for `mutate` to reach some rule. */
interface Need {
  readonly kind: LearnedKind;
  /** For each file, the index of the first record that reaches the rule. */
  readonly records: ReadonlyMap<Document, number>;
}

const MAX_PER_KIND = 5;
const MIN_ROWS = 20;
/** A shorter file is kept whole, since another file may count or sum its rows. */
const MAX_ROWS_KEPT_WHOLE = 100;
const MAX_BYTES = 1_000_000;

/** The fewest outputs that together reach every rule, by path. An output that is a folder is kept whole. */
export function fixtureFor(
  kinds: readonly LearnedKind[],
  { tree, documents, unreadable, brokenLines }: Samples,
): Map<string, Buffer | string> {
  const inFolders = groupBy(documents, ({ path }) => folderOf(path));
  const runs = new Set(
    kinds
      .filter(runFileName)
      .flatMap((kind) => kind.documents.map(({ path }) => folderOf(path)))
      .filter((folder) => (inFolders.get(folder)?.length ?? 0) <= MAX_FILES_IN_RUN),
  );
  const dependencies = dependenciesIn(kinds);
  const withDependencies = (paths: readonly string[]): Set<string> => {
    const all = new Set(paths);
    for (const path of all) for (const other of dependencies.get(path) ?? []) all.add(other);
    return all;
  };
  const outputOf = ({ path }: Document): string =>
    runs.has(folderOf(path)) ? `${folderOf(path)}/` : withoutExtension(path);
  const outputs = groupBy(documents, outputOf);
  const faulty = new Set([...unreadable, ...documents.filter(({ path }) => brokenLines.has(path))].map(outputOf));
  const sizes = new Map(
    Array.from(outputs, ([output, all]) => [output, withDependencies(all.map(({ path }) => path)).size - all.length]),
  );
  const needs = kinds.flatMap((kind) => needsOf(kind, dependencies));
  const chosen = new Set<Document>();
  const isUnmet = ({ kind, records }: Need): boolean => {
    const ofKind = kind.documents.filter((document) => chosen.has(document));
    return ofKind.length < MAX_PER_KIND && !ofKind.some((document) => records.has(document));
  };
  for (let unmet = needs; unmet.length > 0; unmet = unmet.filter(isUnmet)) {
    const tallies = [
      ...groupBy(
        unmet.flatMap(({ records }) => [...records.keys()]),
        outputOf,
      ),
    ];
    const [best = ''] =
      tallies.sort(
        ([a, ofA], [b, ofB]) =>
          Number(faulty.has(a)) - Number(faulty.has(b)) ||
          (sizes.get(a) ?? 0) - (sizes.get(b) ?? 0) ||
          ofB.length - ofA.length,
      )[0] ?? [];
    for (const document of outputs.get(best) ?? []) chosen.add(document);
  }
  const known = new Map([...documents, ...unreadable].map((document) => [document.path, document]));
  const folders = new Set([...chosen].map(outputOf).filter((output) => output.endsWith('/')));
  const paths = [
    ...Array.from(chosen, ({ path }) => path),
    ...[...folders].flatMap((folder) => filesUnder(tree, folder.slice(0, -1), runs)),
  ];
  return new Map(
    [...withDependencies(paths)].flatMap((path) => {
      if (tree.find(path)?.kind !== 'file') return [[`${path}/.gitkeep`, '']];
      const isCut = !kinds.some(
        (kind) => kind.block.references && kind.documents.includes(known.get(path) as Document),
      );
      const document = known.get(path);
      if (document && unreadable.includes(document)) return [];
      const rowCount = Math.max(MIN_ROWS, ...needs.map(({ records }) => (records.get(document as Document) ?? 0) + 1));
      const content =
        (document &&
          ((isCut ? firstRows(document, rowCount) : undefined) ??
            (brokenLines.has(path) ? document.text : undefined))) ??
        tree.source.read(tree.absolute(path), document ? Number.POSITIVE_INFINITY : MAX_BYTES);
      return typeof content === 'number' ? [] : [[path, content] as const];
    }),
  );
}

function needsOf(kind: LearnedKind, dependencies: ReadonlyMap<string, unknown>): Need[] {
  const { root, block, documents } = kind;
  const owners = documents.flatMap((document) => recordsOf(document).map((_, index) => [document, index] as const));
  const hasRule = (path: string): boolean =>
    Object.values(block).some((setting) => isObject(setting) && Object.hasOwn(setting, path));
  const referring = block.references ? documents.filter(({ path }) => dependencies.has(path)) : [];
  const fieldNeeds = [...allFields(root)]
    .filter(({ path }) => path.length === 0 || hasRule(pathText(path)))
    .map(
      ({ seen }) =>
        new Map(
          seen
            .filter(({ data }) => data !== null)
            .flatMap(({ record }) => owners.slice(record, record + 1))
            .reverse(),
        ),
    )
    .map((records) => new Map([...records].reverse()));
  return [
    new Map(documents.map((document) => [document, 0])),
    new Map(referring.map((document) => [document, 0])),
    ...fieldNeeds,
  ]
    .filter(({ size }) => size > 0)
    .map((records) => ({ kind, records }));
}

/** Leaves out dot-files and nested run folders. */
function filesUnder(tree: Tree, folder: string, runs: ReadonlySet<string>): string[] {
  const isWanted = ({ path }: TreeEntry): boolean => !/^\.|^node_modules$/.test(nameOf(path));
  return tree
    .below(folder, (entry) => isWanted(entry) && !runs.has(entry.path))
    .flatMap((entry) => (entry.kind === 'file' && isWanted(entry) ? entry.path : []));
}

/** Undefined if the file is to be kept whole. */
function firstRows(document: Document, count: number): string | undefined {
  const line =
    Math.max(count, MAX_ROWS_KEPT_WHOLE) < (document.rows?.length ?? 0) ? document.lineOfRow(count) : undefined;
  return line === undefined ? undefined : document.text.slice(0, document.lines.startOf(line));
}
