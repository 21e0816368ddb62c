import type { Contracts } from '../../contract/discover.js';
import { CONTRACT_NAMES } from '../../contract/names.js';
import type { Document } from '../../documents/document.js';
import { firstRowsOf } from '../../documents/first-rows.js';
import { loadDocument, parseDocument } from '../../documents/load.js';
import { ifEvaluable } from '../../expressions/unevaluable.js';
import { folderOf, nameOf } from '../../files/paths.js';
import type { Tree, TreeEntry } from '../../files/tree.js';
import { extensionOf, FORMATS, formatOf } from '../../formats/index.js';
import type { Data } from '../../model/data.js';
import { DEFAULT_LIMITS } from '../../model/limits.js';
import { groupBy } from '../../util/collections.js';

export interface Samples {
  readonly tree: Tree;
  /** The samples, without their broken rows. */
  readonly documents: readonly Document[];
  /** The line numbers of the broken rows, by path. */
  readonly brokenLines: ReadonlyMap<string, readonly number[]>;
  /** Project files, such as package.json and README.md, which no glob should match. */
  readonly housekeeping: readonly string[];
  /** Templates and indexes among the outputs, which no glob should match either. */
  readonly setAside: readonly string[];
  /** Folders such as `.beads`, which are not entered unless they are named. */
  readonly dotFolders: readonly string[];
  /** No path was named, so not every file need be an output. */
  readonly isWholeProject: boolean;
  readonly unreadable: readonly Document[];
  /** Files in formats that have no reader. */
  readonly unsupported: readonly string[];
  /** The files of which only the first rows were read. */
  readonly shortened: readonly string[];
}

const HOUSEKEEPING =
  /^(?:(?:package|composer|npm-shrinkwrap|[jt]sconfig|biome|deno|pnpm|docker-compose|compose|mkdocs|contract)\b.*\.(?:jsonc?|ya?ml)|(?:pyproject|Cargo|ruff|uv|netlify|wrangler|rustfmt)\.(?:toml|jsonc)|(?:README|AGENTS|CLAUDE|GEMINI|CHANGELOG|CONTRIBUTING|LICEN[CS]E|SECURITY|CODE_OF_CONDUCT|requirements)\.(?:md|txt))$/;
const SKIPPED_FOLDERS = ['node_modules', 'fixtures', 'contract-fixtures', 'venv', 'site-packages', '__pycache__'];
/** The characters of rows to learn from, over all files. More would take long and show little. */
const MAX_CHARACTERS = 4_000_000;

function isOfKnownFormat(path: string): boolean {
  return FORMATS.some(({ extensions, isReadOnly }) => !isReadOnly && extensions.includes(extensionOf(path)));
}

/** `paths` are from the root. A file that `paths` names is always included. */
export function collectSamples(tree: Tree, paths: readonly string[], contracts: Contracts): Samples {
  const [found, housekeeping, unsupported] = [new Map<string, TreeEntry>(), new Set<string>(), new Set<string>()];
  const isOwn = ({ path }: TreeEntry): boolean =>
    path === '' || !(tree.list(path).entries.has('.git') || contracts.isRoot(tree.absolute(path)));
  const dotFolders = new Set<string>();
  const enters = (folder: TreeEntry): boolean => {
    const name = nameOf(folder.path);
    if (/^\.(?!git|contract$|vscode$|idea$|venv$)/.test(name)) dotFolders.add(folder.path);
    return !name.startsWith('.') && !SKIPPED_FOLDERS.includes(name) && isOwn(folder);
  };
  for (const named of paths.flatMap((path) => tree.find(path) ?? [])) {
    if (named.kind === 'file') found.set(named.path, named);
    for (const entry of named.kind === 'folder' && isOwn(named) ? tree.below(named.path, enters) : []) {
      const { path, kind } = entry;
      if (kind !== 'file' || nameOf(path).startsWith('.')) continue;
      if (!isOfKnownFormat(path)) unsupported.add(path);
      else if (HOUSEKEEPING.test(nameOf(path))) housekeeping.add(path);
      else found.set(path, entry);
    }
  }
  const setAside = templatesAmong([...found.keys()]).filter((path) => !paths.includes(path));
  for (const path of setAside) found.delete(path);
  const loaded = Array.from(found.values(), (entry) => {
    const format = formatOf(entry.path);
    const start = firstRowsOf(tree, entry, format, MAX_CHARACTERS / found.size);
    const document =
      start === undefined
        ? loadDocument(tree, entry, DEFAULT_LIMITS)
        : parseDocument(entry.path, start, format, DEFAULT_LIMITS);
    return { document, isShortened: start !== undefined };
  });
  const all = loaded.map(({ document }) => withoutBrokenRows(document));
  const usable = all.filter(({ isUsable }) => isUsable);
  const atTop = [...tree.list('').entries.keys()].filter(
    (name) => HOUSEKEEPING.test(name) && !CONTRACT_NAMES.includes(name),
  );
  return {
    tree,
    setAside,
    dotFolders: [...dotFolders],
    isWholeProject: paths.includes(''),
    documents: usable.map(({ document }) => document),
    brokenLines: new Map(
      usable.filter(({ lines }) => lines.length > 0).map(({ document, lines }) => [document.path, lines]),
    ),
    housekeeping: [...new Set([...housekeeping, ...atTop])].filter((path) => !found.has(path)),
    unreadable: all.filter(({ isUsable }) => !isUsable).map(({ document }) => document),
    unsupported: [...unsupported].filter((path) => !found.has(path)),
    shortened: loaded.filter(({ isShortened }) => isShortened).map(({ document }) => document.path),
  };
}

const TEMPLATE = /^(?:.*[-_.])?template(?:[-_.].*)?\.\w+$|^(?:_?(?:readme|example|sample|index|toc)|_.*)\.\w+$/i;
const MIN_PEERS = 3;

/** The templates and indexes that stand among several other files of their kind. */
function templatesAmong(paths: readonly string[]): string[] {
  const alike = [...groupBy(paths, (path) => `${folderOf(path)}\0${extensionOf(path)}`).values()];
  const found = alike.flatMap((files) => {
    const named = files.filter((path) => TEMPLATE.test(nameOf(path)));
    return files.length - named.length >= MIN_PEERS ? named : [];
  });
  // An index in each of many folders is an output itself.
  return [...groupBy(found, nameOf)].flatMap(([name, all]) =>
    /index/i.test(name) && all.length >= MIN_PEERS ? [] : all,
  );
}

/** A file with only a few broken rows is still usable. */
function withoutBrokenRows(whole: Document): { document: Document; lines: number[]; isUsable: boolean } {
  const { path, text, format, rows = [], problems } = whole;
  const isReadable = (document: Document): boolean =>
    document.problems.length === 0 && ifEvaluable(() => [document.body]) !== undefined;
  const hasFewBroken = problems.length < rows.length / 2 && whole.lineOfRow(0) !== undefined;
  const lines = isReadable(whole) || hasFewBroken ? brokenLinesOf(whole) : [];
  if (lines.length === 0) return { document: whole, lines, isUsable: isReadable(whole) };
  const broken = new Set(lines);
  const rest = text.split(/(?<=\n)/).filter((_, index) => !broken.has(index + 1));
  const document = parseDocument(path, rest.join(''), format, DEFAULT_LIMITS);
  return { document: isReadable(document) ? document : whole, lines, isUsable: isReadable(document) };
}

/** The document's rows, or else its one record. */
export function recordsOf({ rows, record }: Document): Data[] {
  return rows ? (record.data as Data[]) : [record.data];
}

/** The line numbers, from 1, of the broken rows in data or in a table. */
function brokenLinesOf(document: Document): number[] {
  const { body, problems } = document;
  const inProse = body ? [...body.prose.tableFaults, ...body.prose.rows.filter(({ cells }) => !cells)] : [];
  const lines = [
    ...problems.map(({ place }) => place.position.line),
    ...inProse.map(({ line }) => document.positionAt(body?.prose.linesInFile(line).start ?? 0).line),
  ];
  return [...new Set(lines)].sort((a, b) => a - b);
}
