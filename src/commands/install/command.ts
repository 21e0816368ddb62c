import { Contracts, rootAbove } from '../../contract/discover.js';
import { contractsAt } from '../../engine/plan/governing-contract.js';
import { disk } from '../../files/disk.js';
import { displayPath } from '../../files/paths.js';
import { escapeControls } from '../../model/wording.js';
import { HOLDS } from '../exit.js';
import { STDOUT, write } from '../terminal.js';
import { applyEdit, planInstall } from './index.js';

export interface InstallFlags {
  readonly linked?: boolean;
  readonly dryRun?: boolean;
  readonly remove?: boolean;
  readonly force?: boolean;
}

export function runInstall(target: string, flags: InstallFlags): number {
  const cwd = process.cwd();
  // A broken or missing contract must not stand in the way of taking the hooks out.
  if (!flags.remove) contractsAt(cwd, new Contracts(disk, cwd), disk);
  const root = rootAbove(cwd) ?? cwd;
  const { steps, advice } = planInstall(target, {
    root,
    build: __dirname,
    isLinked: flags.linked === true,
    removes: flags.remove === true,
    isForced: flags.force === true,
  });
  const lines = steps.map(({ verb, path, edits }) => {
    if (!flags.dryRun) for (const edit of edits) applyEdit(edit);
    const name = escapeControls(displayPath(cwd, path));
    return flags.dryRun ? `Would ${verb} ${name}` : `${verb.replace(/^./, (letter) => letter.toUpperCase())}d ${name}`;
  });
  if (lines.length === 0) lines.push(flags.remove ? 'Nothing to remove.' : 'Already installed, and up to date.');
  if (advice.length > 0) lines.push('', 'Still to do:', ...advice.map((step) => `- ${step}`));
  write(STDOUT, `${lines.join('\n')}\n`);
  return HOLDS;
}
