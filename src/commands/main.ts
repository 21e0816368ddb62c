import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { CLIENT_NAMES } from '../agent/clients/index.js';
import { CodeCache } from '../cache/code-cache.js';
import type { LocatingFlags } from '../contract/locator.js';
import { Project } from '../engine/project.js';
import type { DataObject } from '../model/data.js';
import { listed } from '../model/wording.js';
import { EXIT_ERROR, EXIT_OK, reportFailure } from './exit.js';
import { COMMANDS } from './index.js';
import { type Host, processHost } from './terminal.js';

export { runHelperThread } from '../engine/project.js';

/** Runs one command line, and returns its exit code. Only `eval` returns a promise. */
export function main(argv: readonly string[], host: Host = processHost): number | Promise<number> {
  let exitCode: number | Promise<number> = EXIT_OK;
  const program = new Command('contract')
    .description('Holds the files that AI agents write to one declarative contract.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: host.stdout.write, writeErr: host.stderr.write });
  for (const { name, description, argument, options = [], exitCodes, run } of COMMANDS) {
    const command = program.command(name).description(description);
    if (argument) command.addArgument(argument);
    for (const option of options) command.addOption(option);
    if (exitCodes) command.addHelpText('after', `\nExit codes: ${exitCodes}`);
    command.action(() => {
      const flags = command.opts<LocatingFlags & { today?: string; var?: DataObject }>();
      const { contract, root, today, var: vars } = flags;
      const project = new Project({ cwd: host.cwd, contract, root, inputs: { today, vars }, cache: new CodeCache() });
      exitCode = run({ args: command.args, flags: flags as never, project, host });
    });
  }
  program
    .command('hook')
    .description('answer one event of an agent client')
    .option('--agent <name>', listed(CLIENT_NAMES, 'or'));
  try {
    program.parse(argv, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT_OK : EXIT_ERROR;
    return reportFailure(error, host);
  }
}
