import { resolve } from 'node:path';
import { Argument, Option } from 'commander';
import { fixtureFolders } from '../../contract/root.js';
import type { Job } from '../../engine/plan/plan.js';
import type { Project } from '../../engine/project.js';
import { saveFile } from '../../files/save.js';
import {
  CONTRACT_OPTIONS,
  type CommandDefinition,
  FIXTURE_TODAY_OPTION,
  FORMAT_OPTION,
  type Invocation,
  refuseArgument,
} from '../define.js';
import { EXIT_FAILED, EXIT_OK } from '../exit.js';
import { assertSafeHtmlPath } from '../page.js';
import { Progress } from '../progress.js';
import { styleOf } from '../terminal.js';
import { inputOfFixtures, inputOfPaths, type MutationInput } from './originals.js';
import { formatMutationHtml } from './report/html.js';
import { formatMutationJson } from './report/json.js';
import { formatMutationText } from './report/text.js';
import { mutate } from './run.js';

interface MutateFlags {
  readonly format: 'pretty' | 'plain' | 'json';
  readonly html?: string;
  readonly minScore?: number;
  readonly all?: boolean;
}

export const mutateCommand: CommandDefinition<MutateFlags> = {
  name: 'mutate',
  description: 'break good files in memory, to prove each rule and show what is unguarded',
  argument: new Argument('[paths...]', 'files or folders to break (default: the fixtures that expect no errors)'),
  options: [
    ...CONTRACT_OPTIONS,
    new Option('--all', 'list every unproven rule and every gap'),
    new Option('--min-score <percent>', 'fail if fewer of the blind mutants are caught').argParser(parsePercent),
    new Option('--html <file>', 'also write a page that shows each mutant in its file'),
    FORMAT_OPTION,
    FIXTURE_TODAY_OPTION,
  ],
  exitCodes: '0 every rule is proven, 1 one is not or the score is too low, 2 it could not run.',
  run: runMutate,
};

function runMutate({ args: paths, flags, project, host }: Invocation<MutateFlags>): number {
  const { cwd } = host;
  const { format, html, minScore = 0, all = false } = flags;
  assertSafeHtmlPath(html, cwd);
  const progress = new Progress(host, 'Mutating');
  const result = mutate(inputFor(paths, project), cwd, progress.update);
  progress.clear();
  const missedScore = result.score < minScore ? minScore : undefined;
  const style = { cwd, ...styleOf(host, format), all, missedScore };
  host.stdout.write(format === 'json' ? formatMutationJson(result) : formatMutationText(result, style));
  if (html !== undefined) saveFile(resolve(cwd, html), formatMutationHtml(result, cwd));
  return missedScore === undefined && result.rules.every(({ unproven }) => !unproven) ? EXIT_OK : EXIT_FAILED;
}

function parsePercent(text: string): number {
  const percent = Number.parseFloat(text);
  return /^\d+(?:\.\d+)?%?$/.test(text) && percent <= 100 ? percent : refuseArgument('a number from 0 to 100');
}

function inputFor(paths: readonly string[], project: Project): MutationInput {
  if (paths.length === 0) {
    const { contract, root } = project.contractFor();
    return inputOfFixtures(contract, root, project);
  }
  const absolute = paths.map((path) => resolve(project.cwd, path));
  const plan = project.plan(paths);
  const { contract, tree } = (plan.jobs[0] as Job).contractRoot;
  const namesFixtures = absolute.every((path) => fixtureFolders(contract, tree.root).includes(path));
  return namesFixtures ? inputOfFixtures(contract, tree.root, project) : inputOfPaths(plan, project);
}
