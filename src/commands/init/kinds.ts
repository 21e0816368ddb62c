import { posix } from 'node:path';
import type { Document } from '../../documents/document.js';
import { folderOf, nameOf } from '../../files/paths.js';
import { compareText, isObject } from '../../model/data.js';
import type { Section } from '../../prose/section.js';
import { groupBy } from '../../util/collections.js';
import { Glob } from '../../util/glob.js';
import { globFor } from './globs.js';
import { grows } from './prose.js';
import { recordsOf } from './samples.js';
import { columnsOf } from './tables.js';

/** Files that one entry will govern. */
export interface Kind {
  readonly glob: string;
  readonly documents: readonly Document[];
}

interface Cluster {
  readonly documents: Document[];
  /** The keys of its first file, or for prose with none, its titles and columns. */
  readonly traits: ReadonlySet<string>;
  readonly isProse: boolean;
  /** It started as one or two files. */
  readonly isSmall?: boolean;
}

/** A folder with more files is a collection, and no single output. */
const MAX_FILES_IN_RUN = 25;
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
    ({ path }) => `${masked(folderOf(path).split('/')[0] ?? '')} ${posix.extname(path)}`,
  );
  return withGlobs([...named, ...[...inTrees.values()].flatMap(clustersByFolder)], others).sort((a, b) =>
    compareText(a.glob, b.glob),
  );
}

function masked(path: string): string {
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

/** The share of their traits that they have in common. */
function likeness({ traits: a }: Cluster, { traits: b }: Cluster): number {
  const shared = [...a].filter((trait) => b.has(trait)).length;
  return a.size + b.size === 0 ? 1 : shared / Math.max(a.size, b.size);
}

/** Prose differs from file to file, even within a kind. */
function areAlike(a: Cluster, b: Cluster, least: number): boolean {
  return (a.isProse && b.isProse) || likeness(a, b) >= least;
}

/** The files of folders such as `runs/*`, most of whose names recur in other folders. */
function clustersByName(documents: readonly Document[]): Cluster[] {
  const nameIn = ({ path }: Document): string => masked(nameOf(path));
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
    .flatMap((namesakes) => merged(namesakes.map(clusterOf), (a, b) => a.isProse || b.isProse || likeness(a, b) > 0.2))
    .filter((cluster) => cluster.documents.length > 1);
}

/** `documents` have one extension, and lie under one folder of the root. */
function clustersByFolder(documents: readonly Document[]): Cluster[] {
  const inFolders = [...groupBy(documents, ({ path }) => folderOf(path)).values()].flatMap((files) =>
    atMost(
      MAX_KINDS_IN_FOLDER,
      merged(files.map(clusterOf), (a, b) => shareFolder(a, b, files.length)),
    ).map((cluster) => ({
      ...cluster,
      isSmall: cluster.documents.length <= 2,
    })),
  );
  const clusters = merged(inFolders, (a, b) => {
    const [first, second] = [a, b].map((cluster) => folderOf(pathOf(cluster))) as [string, string];
    if (first === second) return false;
    if (masked(first) === masked(second)) return areAlike(a, b, 0.25);
    return Boolean(a.isSmall && b.isSmall) && folderOf(first) === folderOf(second) && areAlike(a, b, 0.8);
  });
  return atMost(
    MAX_KINDS_IN_TREE,
    clusters.length > MAX_KINDS_IN_TREE ? merged(clusters, (a, b) => areAlike(a, b, 0.5)) : clusters,
  );
}

/** Whether two files of one folder, which has `count` like them, are of one kind. */
function shareFolder(a: Cluster, b: Cluster, count: number): boolean {
  const [first, second] = [pathOf(a), pathOf(b)];
  if (masked(first) === masked(second)) return /\d{3}/.test(nameOf(first)) || areAlike(a, b, 0.25);
  const isTracker = ({ documents: [document] }: Cluster): boolean =>
    (document?.body?.prose.rows.length ?? 0) > 0 && grows(document?.body as Section);
  // In the one folder of a first run, each file has a part of its own.
  const hasParts = count <= MAX_KINDS_IN_FOLDER && /\d/.test(nameOf(folderOf(first))) && !/\d/.test(nameOf(first));
  return isTracker(a) || isTracker(b) || hasParts ? a.traits.size > 0 && likeness(a, b) >= 0.5 : areAlike(a, b, 0.5);
}

/** More kinds than anyone would read become one. */
function atMost(most: number, clusters: Cluster[]): Cluster[] {
  return clusters.length > most ? merged(clusters, () => true) : clusters;
}

function merged(clusters: readonly Cluster[], belong: (a: Cluster, b: Cluster) => boolean): Cluster[] {
  const kept: Cluster[] = [];
  for (const cluster of clusters) {
    const home = kept.find((other) => belong(other, cluster));
    if (!home) kept.push(cluster);
    else for (const document of cluster.documents) home.documents.push(document);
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
        merged(clusters, (a, b) => [a, b].every((each) => each === cluster || each === clash)),
        others,
      );
    kinds.push({ glob, documents: cluster.documents });
  }
  return kinds;
}
