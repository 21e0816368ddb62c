import { slicesOf } from '../../files/source.js';
import type { Tree } from '../../files/tree.js';
import { MEGABYTE } from '../../model/limits.js';
import { addTo } from '../../util/collections.js';
import { orUndefined } from '../../util/errors.js';
import type { Versions } from './versions.js';

/** The share of words that two versions of one file have in common, at least. */
const MIN_SIMILARITY = { sameName: 0.5, otherName: 0.8 };
const MAX_COMPARED = 200;

/**
 * Where each of the `gone` files went, among the `arrived`. A move since the earlier version goes by content. An older
 * move, or any move if there is no earlier version, goes by name.
 */
export function findMoves(
  gone: readonly string[],
  arrived: readonly string[],
  versions: Versions,
): Map<string, string> {
  const earlier = versions.earlier();
  const { tree } = versions.today;
  const wasThere = (path: string): boolean => earlier?.root.tree.find(path) !== undefined;
  const isNew = (path: string): boolean => !!earlier && !wasThere(path) && !earlier.mayLack?.(tree.absolute(path));
  const moves = new Map<string, string>();
  const bySuffix = new Map<string, string[]>();
  for (const path of gone) for (const suffix of suffixesOf(path)) addTo(bySuffix, `${wasThere(path)} ${suffix}`, path);

  const oldWords = new Map<string, Set<string>>();
  const mostSimilar = (path: string, candidates: readonly string[], least: number): string | undefined => {
    const words = wordsOfFile(tree, path);
    const scored = candidates.slice(0, MAX_COMPARED).map((from) => {
      oldWords.set(from, oldWords.get(from) ?? wordsOfFile(earlier?.root.tree as Tree, from));
      return { from, score: similarity(oldWords.get(from) as Set<string>, words) };
    });
    return scored.filter(({ score }) => score >= least).sort((a, b) => b.score - a.score)[0]?.from;
  };
  const unclaimed = (paths: readonly string[] = []): string[] => paths.filter((path) => !moves.has(path));

  const unmatched = arrived.filter((path) => {
    const lists = suffixesOf(path).map((suffix) => bySuffix.get(`${isNew(path)} ${suffix}`));
    const namesakes = unclaimed(lists.find((paths) => paths?.some((each) => !moves.has(each))));
    const from =
      isNew(path) && namesakes.length > 0 ? mostSimilar(path, namesakes, MIN_SIMILARITY.sameName) : namesakes[0];
    if (from !== undefined) moves.set(from, path);
    return from === undefined && isNew(path);
  });
  for (const path of unmatched.slice(0, MAX_COMPARED)) {
    const from = mostSimilar(path, unclaimed(gone).filter(wasThere), MIN_SIMILARITY.otherName);
    if (from !== undefined) moves.set(from, path);
  }
  return moves;
}

/** The longest first: `a/b/c`, `b/c`, `c`. */
function suffixesOf(path: string): string[] {
  const names = path.split('/');
  return names.map((_, start) => names.slice(start).join('/'));
}

/** The words at the start of a file, or the names in a folder. */
function wordsOfFile(tree: Tree, path: string): Set<string> {
  if (tree.find(path)?.kind !== 'file') return new Set(tree.list(path).entries.keys());
  const start = orUndefined(() => slicesOf(tree.source, tree.absolute(path))(0, MEGABYTE / 16));
  return new Set(
    String(start ?? '')
      .split(/[\s"',:;{}[\]]+/)
      .filter(Boolean),
  );
}

function similarity(one: ReadonlySet<string>, other: ReadonlySet<string>): number {
  const shared = [...one].filter((word) => other.has(word)).length;
  return one.size + other.size === 0 ? 1 : (2 * shared) / (one.size + other.size);
}
