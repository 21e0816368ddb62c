import { dirname, isAbsolute, posix, relative, sep } from 'node:path';

// Inside a root, paths have forward slashes and the root itself is the empty path.

export function joinPath(folder: string, name: string): string {
  return folder === '' ? name : `${folder}/${name}`;
}

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Follows `path` from a folder, or from the root if it starts with a slash. Undefined if it leaves the root. */
export function resolvePath(folder: string, path: string): string | undefined {
  const joined = path.startsWith('/') ? `.${path}` : joinPath(folder, path);
  const resolved = posix.normalize(joined).replace(/\/$/, '');
  if (resolved === '..' || resolved.startsWith('../')) return undefined;
  return resolved === '.' ? '' : resolved;
}

/** The relative path from a folder to an absolute path, with forward slashes. */
export function pathFrom(folder: string, path: string): string {
  // Nearly all paths are plainly below the folder, and `relative` is slow.
  const isPlainlyBelow = path.startsWith(`${folder}/`) && !/\/\.{0,2}(?:\/|$)|\\/.test(path);
  return isPlainlyBelow ? path.slice(folder.length + 1) : relative(folder, path).replaceAll(sep, '/');
}

/** The absolute path as seen from the root, or undefined if it lies outside. */
export function pathWithin(root: string, path: string): string | undefined {
  const fromRoot = pathFrom(root, path);
  return fromRoot === '..' || fromRoot.startsWith('../') || isAbsolute(fromRoot) ? undefined : fromRoot;
}

/** The path as findings show it: from the working directory. */
export function displayPath(cwd: string, path: string): string {
  return pathFrom(cwd, path) || '.';
}

/**
 * Makes absolute paths relative to the root. A parent of the root becomes the root; other outside paths are dropped.
 */
export function startsWithin(root: string, paths: readonly string[]): string[] {
  return paths.flatMap((path) => pathWithin(root, path) ?? (pathWithin(path, root) === undefined ? [] : ''));
}

/** The folders that hold any of the paths, up to the root. */
export function holdersOf(paths: readonly string[]): Set<string> {
  const folders = new Set<string>();
  for (const path of paths)
    for (let folder = folderOf(path); !folders.has(folder); folder = folderOf(folder)) folders.add(folder);
  return folders;
}

/** The folder itself first. */
export function foldersAbove(folder: string): string[] {
  return [folder, ...(dirname(folder) === folder ? [] : foldersAbove(dirname(folder)))];
}
