import { dirname, resolve } from 'node:path';
import { Argument, Option } from 'commander';
import type { Contract } from '../contract/contract.js';
import type { RootedContract } from '../contract/locator.js';
import type { Project } from '../engine/project.js';
import { disk } from '../files/disk.js';
import { pathWithin } from '../files/paths.js';
import { targetKind } from '../files/source.js';
import { listFixtures, loadFixture, noFixtures } from '../fixtures/fixture.js';
import { formatVerdicts } from '../fixtures/report.js';
import { updateExpected } from '../fixtures/update.js';
import { judge, passes } from '../fixtures/verdict.js';
import { escapeControls } from '../model/wording.js';
import { distinctBy } from '../util/collections.js';
import { SetupError } from '../util/errors.js';
import { CONTRACT_OPTIONS, type CommandDefinition, FIXTURE_TODAY_OPTION, type Invocation } from './define.js';
import { EXIT_FAILED, EXIT_OK } from './exit.js';
import { Progress } from './progress.js';
import { styleOf } from './terminal.js';

interface TestFlags {
  readonly update?: boolean;
}

export const testCommand: CommandDefinition<TestFlags> = {
  name: 'test',
  description: 'check that each fixture gives exactly the findings that it expects',
  argument: new Argument('[paths...]', 'fixtures to test (default: all of the nearest contract)'),
  options: [
    ...CONTRACT_OPTIONS,
    new Option('--update', 'write what each fixture gives now into its expected.json'),
    FIXTURE_TODAY_OPTION,
  ],
  exitCodes: '0 every fixture is as expected, 1 one is not, 2 the tests could not run.',
  run: runTest,
};

function runTest({ args: paths, flags, project, host }: Invocation<TestFlags>): number {
  const { cwd } = host;
  const named = (paths.length > 0 ? paths : [undefined]).flatMap((path) => fixturesAt(path, project));
  // Load every fixture before the first write, so that a mistake in one fixture changes no file.
  const fixtures = distinctBy(named, ({ folder }) => folder).map(({ contract, folder }) =>
    loadFixture(project, contract, folder),
  );
  const progress = new Progress(host, 'Testing');
  const updated = new Set<string>();
  const verdicts = fixtures.map((fixture, index) => {
    progress.update(index, fixtures.length);
    const verdict = judge(fixture);
    if (!flags.update || !updateExpected(verdict)) return verdict;
    updated.add(fixture.folder);
    return judge(loadFixture(project, fixture.loaded.contractRoot.contract, fixture.folder));
  });
  progress.clear();
  host.stdout.write(formatVerdicts(verdicts, { cwd, colour: styleOf(host).colour, updated }));
  return verdicts.every(passes) ? EXIT_OK : EXIT_FAILED;
}

/** The fixture that contains the path, or else every fixture of the path's contract. */
function fixturesAt(path: string | undefined, project: Project): { contract: Contract; folder: string }[] {
  const absolute = resolve(project.cwd, path ?? project.start);
  const kind = targetKind(disk, absolute);
  if (!kind) throw new SetupError(`${escapeControls(path ?? absolute)} does not exist`);
  const rooted = project.contractsAt(kind === 'folder' ? absolute : dirname(absolute));
  const all = rooted.flatMap(({ contract, root }) =>
    listFixtures(contract, root, disk).map((folder) => ({ contract, folder })),
  );
  if (all.length === 0) throw noFixtures((rooted[0] as RootedContract).contract, project.cwd);
  const containing = all.filter(({ folder }) => pathWithin(folder, absolute) !== undefined);
  return containing.length > 0 ? containing : all;
}
