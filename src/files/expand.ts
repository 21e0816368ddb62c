import type { Dirent } from 'node:fs';
import { resolve } from 'node:path';
import type fastGlob from 'fast-glob';
import { compareText } from '../model/data.js';
import { composed, expandBraces, Glob, hasWildcards, withAnyCaseExtension } from '../util/glob.js';
import { nameOf, pathWithin, resolvePath } from './paths.js';
import type { Tree, TreeEntry } from './tree.js';

/**
 * The entries that a glob matches from a folder, sorted by path. Those that `visible` rejects are not entered.
 * `onUnlisted` is given each folder on the way that cannot be listed.
 */
export function expandGlob(
  tree: Tree,
  folder: string,
  glob: string,
  visible: (entry: TreeEntry) => boolean,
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
  // A plain name that is not there may be there with its extension in another case.
  const isExact =
    !hasWildcards(pattern) && (!pattern.includes('.') || tree.find(resolvePath(start, pattern) ?? pattern));
  for (const path of isExact ? [pattern] : search(tree, start, pattern, childrenOf, visible)) {
    const resolved = resolvePath(start, path);
    const entry = resolved === undefined ? undefined : tree.find(resolved);
    // For a path behind a blocked link, `find` returns the link, which is not what the glob matched.
    if (entry && composed(entry.path) === composed(resolved ?? '') && visible(entry)) found.add(entry);
  }
  return [...found].sort((a, b) => compareText(a.path, b.path));
}

/** The folder that the glob's leading `/` or `../` leads to, if that is inside the root, and the rest of it. */
export function splitGlob(folder: string, glob: string): { start: string | undefined; pattern: string } {
  const [climb = ''] = /^(?:\.{0,2}\/)*/.exec(glob) ?? [];
  return { start: resolvePath(folder, climb), pattern: glob.slice(climb.length).replace(/\/+$/, '') };
}

function search(
  tree: Tree,
  folder: string,
  glob: string,
  childrenOf: (parent: TreeEntry | undefined) => TreeEntry[],
  visible: (entry: TreeEntry) => boolean,
): string[] {
  // The names in one folder need no search, and loading the library would cost a hook 10 ms.
  if (!/\/|\*\*|^!|\.\./.test(glob)) {
    const matcher = new Glob(glob, { anyDepth: false });
    return childrenOf(tree.find(folder))
      .map(({ path }) => nameOf(path))
      .filter((name) => matcher.matches(name));
  }
  const library = require('fast-glob') as typeof fastGlob;
  const entryAt = (absolute: string): TreeEntry | undefined => {
    const path = pathWithin(tree.root, resolve(absolute));
    return path === undefined ? undefined : tree.find(path);
  };
  const readdirSync = (absolute: string): Dirent[] => childrenOf(entryAt(absolute)).filter(visible).map(asDirent);
  const lstatSync = (absolute: string): Dirent => {
    const entry = entryAt(absolute);
    if (!entry) throw Object.assign(new Error(`${absolute} does not exist`), { code: 'ENOENT' });
    return asDirent(entry);
  };
  // fast-glob reads through the tree, so it sees an overlay as readily as the disk and cannot leave the root.
  const fs = { readdirSync, lstatSync } as unknown as fastGlob.FileSystemAdapter;
  const options = { cwd: tree.absolute(folder), onlyFiles: false, braceExpansion: false, fs };
  return library.sync(expandBraces(composed(glob)).map(withAnyCaseExtension).map(withoutQuestionMarks), options);
}

/** fast-glob takes a folder such as `q?` for a literal name, and finds nothing in it. A bracket means the same. */
function withoutQuestionMarks(glob: string): string {
  return glob.replace(/\\.|\[[^\]]*\]|\?(?!\()/g, (found, index: number) => {
    if (found !== '?') return found;
    return index === 0 || glob[index - 1] === '/' ? '[^.]' : '[^\u0001]';
  });
}

function asDirent({ path, kind }: TreeEntry): Dirent {
  const no = (): boolean => false;
  return {
    name: composed(nameOf(path)),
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
