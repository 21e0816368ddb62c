import { resolve } from 'node:path';
import { Contracts } from '../../contract/discover.js';
import type { LocatingFlags } from '../../contract/resolve.js';
import { requireContract } from '../../contract/resolve.js';
import { fixtureFolders } from '../../engine/plan/contract-root.js';
import { type Job, planChecks } from '../../engine/plan/plan.js';
import { utcToday } from '../../expressions/functions/dates.js';
import { disk } from '../../files/disk.js';
import { saveFile } from '../../files/save.js';
import { DOES_NOT_HOLD, HOLDS } from '../exit.js';
import { refuseToOverwrite } from '../page.js';
import { Progress } from '../progress.js';
import { outputWidth, STDOUT, usesColour, write } from '../terminal.js';
import {
  formatMutationHtml,
  formatMutationJson,
  formatMutationText,
  inputOfFixtures,
  inputOfPaths,
  type MutationInput,
  mutate,
} from './index.js';

export interface MutateFlags extends LocatingFlags {
  readonly today?: string;
  readonly format: 'pretty' | 'plain' | 'json';
  readonly html?: string;
  readonly minScore?: number;
  readonly all?: boolean;
}

export function runMutate(paths: readonly string[], flags: MutateFlags): number {
  const cwd = process.cwd();
  const { format, html, minScore = 0, all = false } = flags;
  refuseToOverwrite(html);
  const progress = new Progress('Mutating');
  const result = mutate(inputFor(paths, flags, cwd), cwd, (done, total) => progress.update(done, total));
  progress.clear();
  const missedScore = result.score < minScore ? minScore : undefined;
  const style = { cwd, colour: format === 'pretty' && usesColour(), width: outputWidth(), all, missedScore };
  write(STDOUT, format === 'json' ? formatMutationJson(result) : formatMutationText(result, style));
  if (html !== undefined) saveFile(resolve(cwd, html), formatMutationHtml(result, cwd));
  return missedScore === undefined && result.rules.every(({ unproven }) => !unproven) ? HOLDS : DOES_NOT_HOLD;
}

function inputFor(paths: readonly string[], flags: MutateFlags, cwd: string): MutationInput {
  const request = { source: disk, cwd, today: flags.today ?? utcToday() };
  if (paths.length === 0) {
    const { contract, root } = requireContract(new Contracts(disk, cwd), resolve(cwd, flags.root ?? '.'), flags);
    return inputOfFixtures(contract, root, request);
  }
  const absolute = paths.map((path) => resolve(cwd, path));
  const plan = planChecks({ source: disk, cwd, paths, contract: flags.contract, root: flags.root });
  const { contract, tree } = (plan.jobs[0] as Job).contractRoot;
  const namesFixtures = absolute.every((path) => fixtureFolders(contract, tree.root).includes(path));
  return namesFixtures ? inputOfFixtures(contract, tree.root, request) : inputOfPaths(plan, request);
}
