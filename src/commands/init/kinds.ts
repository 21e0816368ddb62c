import { posix } from 'node:path';
import type { Document } from '../../documents/document.js';
import { folderOf, nameOf } from '../../files/paths.js';
import { compareText, isObject } from '../../model/data.js';
import type { Section } from '../../prose/section.js';
import { groupBy } from '../../util/collections.js';
import { Glob } from '../../util/glob.js';
import { globFor } from './globs.js';
import { isGrowing } from './prose.js';
import { recordsOf } from './samples.js';
import { columnsOf } from './tables.js';

/** Files that one entry will govern. */
export interface Kind {
  readonly glob: string;
  readonly documents: readonly Document[];
}

interface Cluster {
  readonly documents: Document[];
  /** The keys of the first file or, for prose without keys, its section titles and table columns. */
  readonly traits: ReadonlySet<string>;
  readonly isProse: boolean;
  /** Whether the cluster had at most two files before folders were merged. */
  readonly isSmall?: boolean;
}

/** A folder with more files is a collection, not a single output. */
export const MAX_FILES_IN_RUN = 25;
const MAX_KINDS_IN_FOLDER = 6;
const MAX_KINDS_IN_TREE = 12;

/**
 * Sorts files into kinds: by name where a name recurs from folder to folder, and otherwise by folder. No glob matches
 * another kind's files, or `others`.
 */
export function kindsOf(documents: readonly Document[], others: readonly string[]): Kind[] {
  const named = clustersByName(documents);
  const taken = new Set(named.flatMap((cluster) => cluster.documents));
  const inTrees = groupBy(
    documents.filter((document) => !taken.has(document)),
    ({ path }) => `${maskDigits(folderOf(path).split('/')[0] ?? '')} ${posix.extname(path)}`,
  );
  return withGlobs([...named, ...[...inTrees.values()].flatMap(clustersByFolder)], others).sort((a, b) =>
    compareText(a.glob, b.glob),
  );
}

function maskDigits(path: string): string {
  return path.replace(/\d+/g, '0');
}

function pathOf({ documents }: Cluster): string {
  return (documents[0] as Document).path;
}

function clusterOf(document: Document): Cluster {
  const [record] = recordsOf(document);
  const first = Array.isArray(record) ? record[0] : record;
  const keys = isObject(first) ? Object.keys(first) : [];
  const body = keys.length === 0 ? document.body : undefined;
  const titles = body?.inner.filter(({ level }) => level === 2).map(({ simplifiedTitle }) => simplifiedTitle) ?? [];
  const traits = new Set([...keys, ...titles, ...(body?.prose.tables.flatMap(columnsOf) ?? [])]);
  return { documents: [document], traits, isProse: body !== undefined };
}

/** The share of traits that two clusters have in common. */
function similarity({ traits: a }: Cluster, { traits: b }: Cluster): number {
  const shared = [...a].filter((trait) => b.has(trait)).length;
  return a.size + b.size === 0 ? 1 : shared / Math.max(a.size, b.size);
}

/** Prose differs from file to file, even within a kind. */
function areAlike(a: Cluster, b: Cluster, minSimilarity: number): boolean {
  return (a.isProse && b.isProse) || similarity(a, b) >= minSimilarity;
}

/** The files of folders such as `runs/*`, most of whose names recur in other folders. */
function clustersByName(documents: readonly Document[]): Cluster[] {
  const nameIn = ({ path }: Document): string => maskDigits(nameOf(path));
  const folders = [...groupBy(documents, ({ path }) => folderOf(path)).values()]
    .filter(({ length }) => length <= MAX_FILES_IN_RUN)
    .map((files) => ({
      size: files.length,
      files: [...groupBy(files, nameIn).values()].filter(({ length }) => length === 1).flat(),
    }));
  const byName = groupBy(
    folders.flatMap(({ files }) => files),
    nameIn,
  );
  const inRuns = folders.flatMap(({ size, files }) => {
    const recurring = files.filter((file) => (byName.get(nameIn(file))?.length ?? 0) > 1);
    return recurring.length >= size / 2 ? recurring : [];
  });
  return [...groupBy(inRuns, nameIn).values()]
    .flatMap((files) => mergeClusters(files.map(clusterOf), (a, b) => a.isProse || b.isProse || similarity(a, b) > 0.2))
    .filter((cluster) => cluster.documents.length > 1);
}

/** `documents` have one extension, and lie under one folder of the root. */
function clustersByFolder(documents: readonly Document[]): Cluster[] {
  const inFolders = [...groupBy(documents, ({ path }) => folderOf(path)).values()].flatMap((files) =>
    mergeIfOver(
      MAX_KINDS_IN_FOLDER,
      mergeClusters(files.map(clusterOf), (a, b) => areOneKind(a, b, files.length)),
    ).map((cluster) => ({
      ...cluster,
      isSmall: cluster.documents.length <= 2,
    })),
  );
  const clusters = mergeClusters(inFolders, (a, b) => {
    const [first, second] = [a, b].map((cluster) => folderOf(pathOf(cluster))) as [string, string];
    if (first === second) return false;
    if (maskDigits(first) === maskDigits(second)) return areAlike(a, b, 0.25);
    return Boolean(a.isSmall && b.isSmall) && folderOf(first) === folderOf(second) && areAlike(a, b, 0.8);
  });
  return mergeIfOver(
    MAX_KINDS_IN_TREE,
    clusters.length > MAX_KINDS_IN_TREE ? mergeClusters(clusters, (a, b) => areAlike(a, b, 0.5)) : clusters,
  );
}

/** Whether two files in one folder are of one kind. `count` is the number of such files in the folder. */
function areOneKind(a: Cluster, b: Cluster, count: number): boolean {
  const [first, second] = [pathOf(a), pathOf(b)];
  if (maskDigits(first) === maskDigits(second)) return /\d{3}/.test(nameOf(first)) || areAlike(a, b, 0.25);
  const isTracker = ({ documents: [document] }: Cluster): boolean =>
    (document?.body?.prose.rows.length ?? 0) > 0 && isGrowing(document?.body as Section);
  // If there is only one run folder so far, each of its files is a separate kind.
  const isLoneRun = count <= MAX_KINDS_IN_FOLDER && /\d/.test(nameOf(folderOf(first))) && !/\d/.test(nameOf(first));
  return isTracker(a) || isTracker(b) || isLoneRun ? a.traits.size > 0 && similarity(a, b) >= 0.5 : areAlike(a, b, 0.5);
}

/** Merges all the clusters into one if there are too many. */
function mergeIfOver(max: number, clusters: Cluster[]): Cluster[] {
  return clusters.length > max ? mergeClusters(clusters, () => true) : clusters;
}

function mergeClusters(clusters: readonly Cluster[], belongTogether: (a: Cluster, b: Cluster) => boolean): Cluster[] {
  const kept: Cluster[] = [];
  for (const cluster of clusters) {
    const match = kept.find((other) => belongTogether(other, cluster));
    if (!match) kept.push(cluster);
    else for (const document of cluster.documents) match.documents.push(document);
  }
  return kept;
}

/** Merges the kinds that no short glob can tell apart. */
function withGlobs(clusters: readonly Cluster[], others: readonly string[]): Kind[] {
  const kinds: Kind[] = [];
  for (const cluster of clusters) {
    const rest = clusters.filter((other) => other !== cluster);
    const own = cluster.documents.map(({ path }) => path);
    const glob = globFor(own, [...others, ...rest.flatMap(({ documents }) => documents.map(({ path }) => path))]);
    const matcher = new Glob(glob, { anyDepth: true });
    const clash = rest.find(({ documents }) => documents.some(({ path }) => matcher.matches(path)));
    if (clash)
      return withGlobs(
        mergeClusters(clusters, (a, b) => [a, b].every((each) => each === cluster || each === clash)),
        others,
      );
    kinds.push({ glob, documents: cluster.documents });
  }
  return kinds;
}

const NOT_OUTPUTS =
  /(?:^|\/)(?:config\w*|conf|settings|prompts?|agents?|commands|skills|rules|templates?|schemas?|src|lib|scripts?|tests?|examples?|i18n|locales?)(?:[/.]|$)/i;
const MIN_OUTPUTS = 3;
const MIN_RECORDS = 10;

/** The kinds that recur, or all of them if none does. */
export function outputsAmong(kinds: readonly Kind[]): readonly Kind[] {
  const isLong = (document: Document): boolean =>
    [document.data, ...(isObject(document.data) ? Object.values(document.data) : [])].some(
      (data) => Array.isArray(data) && data.length >= MIN_RECORDS && isObject(data[0]),
    );
  const candidates = kinds.filter(({ glob }) => !NOT_OUTPUTS.test(glob));
  const recurring = candidates.filter(
    ({ documents }) =>
      documents.length >= MIN_OUTPUTS || documents.some((each) => isLong(each) || /\d{2}/.test(each.path)),
  );
  // A file that is alone in its kind is an output too, if it lies among others.
  const topOf = ({ documents }: Kind): string => folderOf(documents[0]?.path ?? '').split('/')[0] ?? '';
  const tops = new Set(recurring.map(topOf).filter(Boolean));
  const outputs = candidates.filter((kind) => recurring.includes(kind) || tops.has(topOf(kind)));
  return [outputs, candidates].find(({ length }) => length > 0) ?? kinds;
}
