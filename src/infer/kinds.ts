import { posix } from 'node:path';
import type { Document } from '../documents/document.js';
import { compareText, isObject } from '../model/data.js';
import { Glob } from '../model/glob.js';
import { groupBy } from '../model/sequence.js';
import { folderOf, nameOf } from '../sources/paths.js';
import { globFor } from './globs.js';
import { recordsOf } from './samples.js';

/** Files that one entry will govern. */
export interface Kind {
  readonly glob: string;
  readonly documents: readonly Document[];
}

interface Cluster {
  readonly documents: Document[];
  readonly traits: ReadonlySet<string>;
  /** Its files share a name, in different folders. */
  hasOneName: boolean;
}

/** Sorts files into kinds by their names and what they hold. No glob matches another kind's files, or `others`. */
export function kindsOf(documents: readonly Document[], others: readonly string[]): Kind[] {
  const buckets = groupBy(documents, ({ path }) => `${path.split('/').length} ${posix.extname(path)}`);
  return [...buckets.values()]
    .flatMap((bucket) => withGlobs(clustersOf(bucket), others))
    .sort((a, b) => compareText(a.glob, b.glob));
}

/** Its keys and the titles of its main sections. */
function traitsOf(document: Document): Set<string> {
  const [record] = recordsOf(document);
  const first = Array.isArray(record) ? record[0] : record;
  const keys = isObject(first) ? Object.keys(first) : [];
  const titles =
    keys.length > 0
      ? []
      : (document.body?.inner ?? [])
          .filter(({ level }) => level === 2)
          .map(({ simplifiedTitle }) => `## ${simplifiedTitle}`);
  return new Set([...keys, ...titles]);
}

function likeness(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shared = [...a].filter((trait) => b.has(trait)).length;
  return a.size + b.size === 0 ? 1 : shared / Math.max(a.size, b.size);
}

function clustersOf(bucket: readonly Document[]): Cluster[] {
  const byName = [...groupBy(bucket, ({ path }) => nameOf(path)).values()].flatMap((namesakes) =>
    merged(
      namesakes.map((document) => ({ documents: [document], traits: traitsOf(document), hasOneName: false })),
      (a, b) => likeness(a.traits, b.traits) > 0.2 || isProse(a),
    ),
  );
  for (const cluster of byName) cluster.hasOneName = cluster.documents.length > 1;
  return merged(byName, areOneKind);
}

function isProse({ documents, traits }: Cluster): boolean {
  return documents[0]?.body !== undefined && [...traits].every((trait) => trait.startsWith('## '));
}

function areOneKind(a: Cluster, b: Cluster): boolean {
  const [first, second] = [a, b].map(({ documents }) => (documents[0] as Document).path) as [string, string];
  const masked = (path: string): string => path.replace(/\d+/g, '0');
  const isNumbered = masked(nameOf(first)) === masked(nameOf(second)) && nameOf(first) !== nameOf(second);
  if (!isNumbered && (a.hasOneName || b.hasOneName)) return false;
  const top = (path: string): string => masked(folderOf(path).split('/')[0] ?? '');
  if (top(first) !== top(second)) return false;
  if (isProse(a) && isProse(b) && folderOf(first) === folderOf(second)) return true;
  return likeness(a.traits, b.traits) >= (isNumbered ? 0.25 : 0.5);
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
