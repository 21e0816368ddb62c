import { join, resolve } from 'node:path';
import { disk } from '../../../files/disk.js';
import { displayPath, nameOf } from '../../../files/paths.js';
import { targetKind } from '../../../files/source.js';
import { walkDisk } from '../../../files/walk.js';
import { escapeControls, listed } from '../../../model/wording.js';
import { groupBy } from '../../../util/collections.js';
import { SetupError } from '../../../util/errors.js';
import { SUITE_ENDING, stemOf } from './suite.js';

export const DEFAULT_FOLDER = 'evals';

/** The suites that the paths name or contain. With no paths, the suites under the root's `evals/`. */
export function findSuites(paths: readonly string[], cwd: string, root: () => string): string[] {
  const places = paths.length > 0 ? paths.map((path) => resolve(cwd, path)) : [join(root(), DEFAULT_FOLDER)];
  const found = places.flatMap((place) => {
    const [kind, name] = [targetKind(disk, place), escapeControls(displayPath(cwd, place))];
    if (!kind && paths.length > 0) throw new SetupError(`${name} does not exist`);
    const suites = kind === 'folder' ? suitesIn(place) : kind ? [place] : [];
    if (suites.length > 0) return suites;
    throw new SetupError(`there is no *.eval.yaml or *.eval.json in ${name}; write one, or name one elsewhere`);
  });
  const suites = [...new Set(found)];
  for (const [first, second] of groupBy(suites, stemOf).values()) {
    if (second === undefined) continue;
    const names = [first, second].map((file) => escapeControls(displayPath(cwd, file)));
    throw new SetupError(`${listed(names)} would share their tapes and baseline; rename one`);
  }
  return suites;
}

function suitesIn(folder: string): string[] {
  return walkDisk(folder, (path) => !/^\.|^node_modules$/.test(nameOf(path)))
    .filter(({ path, kind }) => kind !== 'folder' && SUITE_ENDING.test(path))
    .map(({ path }) => join(folder, path));
}
