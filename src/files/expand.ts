import type { Dirent } from 'node:fs';
import { resolve } from 'node:path';
import type fastGlob from 'fast-glob';
import { compareText } from '../model/data.js';
import { composeAccents, expandBraces, Glob, hasWildcards, withAnyCaseExtension } from '../util/glob.js';
import { nameOf, pathWithin, resolvePath } from './paths.js';
import type { Tree, TreeEntry } from './tree.js';

/**
 * The entries that a glob matches from a folder, sorted by path. Folders that `isVisible` rejects are not entered.
 * `onUnlisted` is called for each folder on the way that cannot be listed.
 */
export function expandGlob(
  tree: Tree,
  folder: string,
  glob: string,
  isVisible: (entry: TreeEntry) => boolean,
  onUnlisted?: (folder: string) => void,
): TreeEntry[] {
  const { start, pattern } = splitGlob(folder, glob);
  if (start === undefined) return [];
  const childrenOf = (parent: TreeEntry | undefined): TreeEntry[] => {
    if (parent?.kind !== 'folder') return [];
    const { entries, failure } = tree.list(parent.path);
    if (failure) onUnlisted?.(parent.path);
    return [...entries.values()];
  };
  const found = new Set<TreeEntry>();
  // A literal name that is missing may still exist with its extension in another letter case.
  const isExact =
    !hasWildcards(pattern) && (!pattern.includes('.') || tree.find(resolvePath(start, pattern) ?? pattern));
  for (const path of isExact ? [pattern] : search(tree, start, pattern, childrenOf, isVisible)) {
    const resolved = resolvePath(start, path);
    const entry = resolved === undefined ? undefined : tree.find(resolved);
    // For a path behind a blocked link, `find` returns the link, which is not what the glob matched.
    if (entry && composeAccents(entry.path) === composeAccents(resolved ?? '') && isVisible(entry)) found.add(entry);
  }
  return [...found].sort((a, b) => compareText(a.path, b.path));
}

/** Splits off a glob's leading `/` or `../`. `start` is the folder that they lead to, or undefined outside the root. */
export function splitGlob(folder: string, glob: string): { start: string | undefined; pattern: string } {
  const [prefix = ''] = /^(?:\.{0,2}\/)*/.exec(glob) ?? [];
  return { start: resolvePath(folder, prefix), pattern: glob.slice(prefix.length).replace(/\/+$/, '') };
}

function search(
  tree: Tree,
  folder: string,
  glob: string,
  childrenOf: (parent: TreeEntry | undefined) => TreeEntry[],
  isVisible: (entry: TreeEntry) => boolean,
): string[] {
  // A glob within one folder needs no search, and loading fast-glob would cost the hook 10 ms.
  const [, inner = '', last = ''] = /^((?:\w[\w-]*\/)*)(.*)$/s.exec(glob) ?? [];
  if (!/\/|\*\*|^!|\.\./.test(last)) {
    const matcher = new Glob(last, { anyDepth: false });
    return childrenOf(tree.find(resolvePath(folder, inner) ?? folder))
      .map(({ path }) => nameOf(path))
      .flatMap((name) => (matcher.matches(name) ? inner + name : []));
  }
  const library = require('fast-glob') as typeof fastGlob;
  const entryAt = (absolute: string): TreeEntry | undefined => {
    const path = pathWithin(tree.root, resolve(absolute));
    return path === undefined ? undefined : tree.find(path);
  };
  const readdirSync = (absolute: string): Dirent[] => childrenOf(entryAt(absolute)).filter(isVisible).map(asDirent);
  const lstatSync = (absolute: string): Dirent => {
    const entry = entryAt(absolute);
    if (!entry) throw Object.assign(new Error(`${absolute} does not exist`), { code: 'ENOENT' });
    return asDirent(entry);
  };
  // fast-glob reads through the tree, so it sees overlays and cannot leave the root.
  const fs = { readdirSync, lstatSync } as unknown as fastGlob.FileSystemAdapter;
  const options = { cwd: tree.absolute(folder), onlyFiles: false, braceExpansion: false, fs };
  return library.sync(expandBraces(composeAccents(glob)).map(withAnyCaseExtension).map(withoutQuestionMarks), options);
}

/** Rewrites `?` as a character class, since fast-glob reads a folder such as `q?` as a literal name. */
function withoutQuestionMarks(glob: string): string {
  return glob.replace(/\\.|\[[^\]]*\]|\?(?!\()/g, (found, index: number) => {
    if (found !== '?') return found;
    return index === 0 || glob[index - 1] === '/' ? '[^.]' : '[^\u0001]';
  });
}

function asDirent({ path, kind }: TreeEntry): Dirent {
  const no = (): boolean => false;
  return {
    name: composeAccents(nameOf(path)),
    path: '',
    parentPath: '',
    isFile: () => kind !== 'folder',
    isDirectory: () => kind === 'folder',
    isSymbolicLink: no,
    isBlockDevice: no,
    isCharacterDevice: no,
    isFIFO: no,
    isSocket: no,
  };
}
