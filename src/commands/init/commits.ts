import { GitBlobs } from '../../files/git/blobs.js';
import { askGit, repositoryAbove } from '../../files/git/run.js';
import { MEGABYTE } from '../../model/limits.js';

// Reads the commits that changed the samples.

/** One commit's changed files, by path from the root. A file is left out of the side that lacks it. */
export interface Commit {
  /** The short hash and the subject. */
  readonly name: string;
  readonly before: ReadonlyMap<string, Buffer>;
  readonly after: ReadonlyMap<string, Buffer>;
}

const MAX_COMMITS = 100;
const MAX_BYTES = 24 * MEGABYTE;
const MAX_FILE_BYTES = 4 * MEGABYTE;

/** The latest first, and along the first parents. Empty outside a repository. `paths` limit where git looks. */
export function commitsChanging(root: string, paths: readonly string[], isWanted: (path: string) => boolean): Commit[] {
  const format = [
    '-z',
    '--raw',
    '--no-abbrev',
    '--no-renames',
    '--no-show-signature',
    '--relative',
    '--format=%x01%H %s',
  ];
  const range = ['--first-parent', '-m', `--max-count=${MAX_COMMITS}`, '--', ...paths];
  const log = repositoryAbove(root) && askGit(root, ['--literal-pathspecs', 'log', ...format, ...range]);
  const listed = (log?.split('\x01').slice(1) ?? []).map((text) => ({
    name: text.slice(0, text.indexOf('\0')).replace(/(?<=^\w{7})\w+/, ''),
    files: [...text.matchAll(/:(\d+) (\d+) (\w+) (\w+) \w+\0([^\0]*)\0/g)]
      .map(([, oldMode, mode, oldBlob, blob, path = '']) => ({
        path,
        before: oldMode?.startsWith('100') ? oldBlob : undefined,
        after: mode?.startsWith('100') ? blob : undefined,
      }))
      .filter(({ path }) => isWanted(path)),
  }));
  const ids = [
    ...new Set(listed.flatMap(({ files }) => files.flatMap(({ before, after }) => [after ?? [], before ?? []].flat()))),
  ];
  const positions = new Map(ids.map((id, index) => [id, index]));
  const blobs = new GitBlobs(root);
  let room = MAX_BYTES;
  const commits: Commit[] = [];
  for (const { name, files } of listed) {
    const commit = { name, before: new Map<string, Buffer>(), after: new Map<string, Buffer>() };
    for (const file of files) {
      const [before, after] = [file.before, file.after].map((id) => {
        const next = (positions.get(id ?? '') ?? 0) + 1;
        return id === undefined ? id : blobs.read(id, MAX_FILE_BYTES, (count) => ids.slice(next, next + count));
      });
      if (typeof before === 'number' || typeof after === 'number') continue;
      if (before) commit.before.set(file.path, before);
      if (after) commit.after.set(file.path, after);
      room -= (before?.length ?? 0) + (after?.length ?? 0);
      if (room < 0) return commits;
    }
    commits.push(commit);
  }
  return commits;
}
