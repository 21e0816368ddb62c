import { Argument, Option } from 'commander';
import { rootAbove } from '../../contract/discover.js';
import { displayPath } from '../../files/paths.js';
import { escapeControls } from '../../model/wording.js';
import type { CommandDefinition, Invocation } from '../define.js';
import { EXIT_OK } from '../exit.js';
import { applyEdit } from './edit.js';
import { INSTALL_TARGETS, planInstall } from './install.js';

interface InstallFlags {
  readonly linked?: boolean;
  readonly dryRun?: boolean;
  readonly remove?: boolean;
  readonly force?: boolean;
}

export const installCommand: CommandDefinition<InstallFlags> = {
  name: 'install',
  description: "wire the checker into an agent client, git's pre-commit hook or GitHub Actions",
  argument: new Argument('[targets...]', 'default: upgrade those that are installed').choices(INSTALL_TARGETS),
  options: [
    new Option('--linked', 'run the installed package, instead of a copy in .contract/'),
    new Option('--dry-run', 'say what would change, and change nothing'),
    new Option('--remove', 'take it out again'),
    new Option('--force', 'replace the copy in .contract/ even if it is newer'),
  ],
  run: runInstall,
};

function runInstall({ args: targets, flags, project, host }: Invocation<InstallFlags>): number {
  const { cwd } = host;
  // Loading the contracts reports their mistakes, which must not prevent `--remove`.
  if (!flags.remove) project.contractsAt();
  const root = rootAbove(cwd) ?? cwd;
  const { steps, advice } = planInstall(targets, {
    root,
    build: __dirname,
    isLinked: flags.linked === true,
    isRemoval: flags.remove === true,
    isForced: flags.force === true,
  });
  const lines = steps.map(({ verb, path, edits }) => {
    if (!flags.dryRun) for (const edit of edits) applyEdit(edit);
    const name = escapeControls(displayPath(cwd, path));
    return flags.dryRun ? `Would ${verb} ${name}` : `${verb.replace(/^./, (letter) => letter.toUpperCase())}d ${name}`;
  });
  if (lines.length === 0) lines.push(flags.remove ? 'Nothing to remove.' : 'Already installed, and up to date.');
  if (advice.length > 0) lines.push('', 'Still to do:', ...advice.map((step) => `- ${step}`));
  host.stdout.write(`${lines.join('\n')}\n`);
  return EXIT_OK;
}
