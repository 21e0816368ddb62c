import { dirname, resolve } from 'node:path';
import type { Contract } from '../contract/contract.js';
import { Contracts } from '../contract/discover.js';
import type { LocatingFlags, RootedContract } from '../contract/resolve.js';
import { contractsAt } from '../engine/plan/governing-contract.js';
import { utcToday } from '../expressions/functions/dates.js';
import { disk } from '../files/disk.js';
import { pathWithin } from '../files/paths.js';
import { targetKind } from '../files/source.js';
import {
  formatVerdicts,
  judge,
  listFixtures,
  loadFixture,
  noFixtures,
  passes,
  updateExpected,
} from '../fixtures/index.js';
import { escapeControls } from '../model/wording.js';
import { distinctBy } from '../util/collections.js';
import { SetupError } from '../util/errors.js';
import { DOES_NOT_HOLD, HOLDS } from './exit.js';
import { Progress } from './progress.js';
import { STDOUT, usesColour, write } from './terminal.js';

export interface TestFlags extends LocatingFlags {
  readonly today?: string;
  readonly update?: boolean;
}

export function runTest(paths: readonly string[], flags: TestFlags): number {
  const cwd = process.cwd();
  const request = { source: disk, cwd, today: flags.today ?? utcToday() };
  const named = (paths.length > 0 ? paths : [undefined]).flatMap((path) => fixturesAt(path, flags, cwd));
  // All are read before any is written, so that a mistake in one leaves the others alone.
  const fixtures = distinctBy(named, ({ folder }) => folder).map(({ contract, folder }) =>
    loadFixture(contract, folder, request),
  );
  const progress = new Progress('Testing');
  const updated = new Set<string>();
  const verdicts = fixtures.map((fixture, index) => {
    progress.update(index, fixtures.length);
    const verdict = judge(fixture);
    if (!flags.update || !updateExpected(verdict)) return verdict;
    updated.add(fixture.folder);
    return judge(loadFixture(fixture.project.contractRoot.contract, fixture.folder, request));
  });
  progress.clear();
  write(STDOUT, formatVerdicts(verdicts, { cwd, colour: usesColour(), updated }));
  return verdicts.every(passes) ? HOLDS : DOES_NOT_HOLD;
}

/** The fixture that holds the path, or else all those of its contract. */
function fixturesAt(path: string | undefined, flags: TestFlags, cwd: string): { contract: Contract; folder: string }[] {
  const absolute = resolve(cwd, path ?? flags.root ?? '.');
  const kind = targetKind(disk, absolute);
  if (!kind) throw new SetupError(`${escapeControls(path ?? absolute)} does not exist`);
  const rooted = contractsAt(kind === 'folder' ? absolute : dirname(absolute), new Contracts(disk, cwd), disk, flags);
  const all = rooted.flatMap(({ contract, root }) =>
    listFixtures(contract, root, disk).map((folder) => ({ contract, folder })),
  );
  if (all.length === 0) throw noFixtures((rooted[0] as RootedContract).contract, cwd);
  const holding = all.filter(({ folder }) => pathWithin(folder, absolute) !== undefined);
  return holding.length > 0 ? holding : all;
}
