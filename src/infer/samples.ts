import type { Contracts } from '../contract/discover.js';
import { CONTRACT_NAMES } from '../contract/names.js';
import type { Document } from '../documents/document.js';
import { extensionOf, FORMATS } from '../documents/formats.js';
import { loadDocument } from '../documents/load.js';
import { ifEvaluable } from '../expressions/unevaluable.js';
import type { Data } from '../model/data.js';
import { DEFAULT_LIMITS } from '../model/limits.js';
import { nameOf } from '../sources/paths.js';
import type { Tree, TreeEntry } from '../sources/tree.js';

export interface Samples {
  readonly documents: readonly Document[];
  /** Files of the same kinds that are no output, or do not parse. No glob should take in the former. */
  readonly housekeeping: readonly string[];
  readonly unreadable: readonly Document[];
}

const HOUSEKEEPING =
  /^(?:(?:package|composer|npm-shrinkwrap|[jt]sconfig|biome|deno|pnpm|docker-compose|compose|mkdocs|contract)\b.*\.(?:jsonc?|ya?ml)|(?:pyproject|Cargo|ruff|uv|netlify|wrangler|rustfmt)\.(?:toml|jsonc)|(?:README|AGENTS|CLAUDE|GEMINI|CHANGELOG|CONTRIBUTING|LICEN[CS]E|SECURITY|CODE_OF_CONDUCT|requirements)\.(?:md|txt))$/;
const NEVER_ENTERED = ['node_modules', 'fixtures'];

function isOfKnownFormat(path: string): boolean {
  return FORMATS.some(({ extensions }) => extensions.includes(extensionOf(path)));
}

/** `paths` are from the root. A file that is named is always taken. */
export function collectSamples(tree: Tree, paths: readonly string[], contracts: Contracts): Samples {
  const [found, housekeeping] = [new Map<string, TreeEntry>(), new Set<string>()];
  const visit = (entry: TreeEntry, isNamed: boolean): void => {
    const { path, kind } = entry;
    const name = nameOf(path);
    if (!isNamed && (name.startsWith('.') || (kind === 'file' && !isOfKnownFormat(path)))) return;
    if (kind === 'file' && (isNamed || !HOUSEKEEPING.test(name))) found.set(path, entry);
    else if (kind === 'file') housekeeping.add(path);
    if (kind !== 'folder' || (!isNamed && NEVER_ENTERED.includes(name))) return;
    const { entries } = tree.list(path);
    if (path !== '' && (entries.has('.git') || contracts.isRoot(tree.absolute(path)))) return;
    for (const inner of entries.values()) visit(inner, false);
  };
  for (const entry of paths.flatMap((path) => tree.find(path) ?? [])) visit(entry, true);
  const all = Array.from(found.values(), (entry) => loadDocument(tree, entry, DEFAULT_LIMITS));
  const isSound = (document: Document): boolean =>
    document.problems.length === 0 && ifEvaluable(() => [document.body]) !== undefined;
  const atTop = [...tree.list('').entries.keys()].filter(
    (name) => HOUSEKEEPING.test(name) && !CONTRACT_NAMES.includes(name),
  );
  return {
    documents: all.filter(isSound),
    housekeeping: [...housekeeping, ...atTop].filter((path) => !found.has(path)),
    unreadable: all.filter((document) => !isSound(document)),
  };
}

/** Its rows, or else its one record. */
export function recordsOf({ rows, record }: Document): Data[] {
  return rows ? rows.map(({ data }) => data) : [record.data];
}
