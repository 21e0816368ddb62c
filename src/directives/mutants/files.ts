import type { Environment } from '../../expressions/scope.js';
import { expandGlob } from '../../files/expand.js';
import { folderOf, joinPath, nameOf } from '../../files/paths.js';
import type { Mutant } from '../../model/mutant.js';
import type { FileRead } from '../../model/reads.js';
import { JUNK } from './stored.js';

const MAX_COPIES = 500;

function withName(path: string, rename: (stem: string) => string): string {
  return joinPath(folderOf(path), nameOf(path).replace(/^\.?[^.]*/, rename));
}

/** Copies the file, and then each folder above it, under names that the same globs are likely to match. */
export function* copyFile(path: string, times: number): Generator<Mutant> {
  if (times > MAX_COPIES) return;
  const renamings = [
    (stem: string, number: number): string => stem + number,
    (stem: string, number: number): string => number + stem,
  ];
  for (let file = path; file !== ''; file = folderOf(file)) {
    for (const rename of renamings) {
      yield Array.from({ length: times }, (_, index) => ({
        kind: 'copy',
        file,
        to: withName(file, (stem) => rename(stem, index + 100)),
      }));
    }
  }
}

/** For a rule on `$file`: other names for the file, and for its folder. */
export function* renameFile(path: string, texts: readonly string[]): Generator<Mutant> {
  const names = texts.filter((text) => /^[^/\\\0]+$/.test(text) && !/^\.\.?$/.test(text));
  for (const file of [path, folderOf(path)].filter((each) => each !== '')) {
    const renamed = [
      (stem: string): string => `${stem} ${JUNK}_X`,
      (stem: string): string => `_X ${stem}`,
      ...names.map((name) => (): string => name),
    ];
    for (const to of renamed.map((rename) => withName(file, rename))) {
      if (to !== file)
        yield [
          { kind: 'copy', file, to },
          { kind: 'delete', file },
        ];
    }
  }
}

/** Deletes the files that a rule looked for, or creates one if none exists. */
export function* toggleFiles(read: FileRead, { tree }: Environment): Generator<Mutant> {
  const { path, glob } = read;
  const found =
    glob === undefined
      ? [tree.find(path)].filter((entry) => entry !== undefined)
      : expandGlob(tree, path, glob, () => true);
  yield found.filter((entry) => entry.path !== '').map((entry) => ({ kind: 'delete', file: entry.path }));
  if (found.length > 0) return;
  const file =
    glob === undefined ? path : joinPath(path, glob.replace(/\{([^,}]*)[^}]*\}/g, '$1').replace(/[*?]+/g, 'x'));
  yield [{ kind: 'create', file, text: '{}\n' }];
  yield [{ kind: 'create', file: joinPath(file, JUNK), text: '' }];
}
