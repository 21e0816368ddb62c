import { Argument, Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../package.json';
import { CLIENT_NAMES } from '../agent/clients/index.js';
import type { LocatingFlags } from '../contract/resolve.js';
import type { Shard } from '../engine/plan/shard.js';
import { parseDate } from '../expressions/functions/dates.js';
import { listed } from '../model/wording.js';
import { FORMATTERS } from '../report/index.js';
import type { BaselineFlags } from './baseline.js';
import type { BriefFlags } from './brief.js';
import type { CheckFlags } from './check/command.js';
import type * as Eval from './eval/evaluate.js';
import { COULD_NOT_RUN, HOLDS, reportFailure } from './exit.js';
import type { ExplainFlags } from './explain/command.js';
import type { InitFlags } from './init/command.js';
import type { InstallFlags } from './install/command.js';
import { INSTALL_TARGETS } from './install/index.js';
import type { MutateFlags } from './mutate/command.js';
import type { StatsFlags } from './stats/command.js';
import { STDERR, STDOUT, write } from './terminal.js';
import type { TestFlags } from './test.js';

const EXIT_CODES = '\nExit codes: 0 the contract holds, 1 it does not, 2 the check could not run.';

function dateArgument(text: string): string {
  if (!parseDate(text)) throw new InvalidArgumentError('It must be a real date, written YYYY-MM-DD.');
  return text;
}

function percentArgument(text: string): number {
  if (!/^\d+(?:\.\d+)?%?$/.test(text) || Number.parseFloat(text) > 100)
    throw new InvalidArgumentError('It must be a number from 0 to 100.');
  return Number.parseFloat(text);
}

function countArgument(text: string): number {
  if (!/^[1-9]\d{0,3}$/.test(text)) throw new InvalidArgumentError('It must be a whole number from 1 to 9999.');
  return Number(text);
}

function shardArgument(text: string): Shard {
  const [index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.slice(1).map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('It must be like 2/4: part 2 of 4, counting from 1.');
  return { index, count };
}

/** Adds the options that say which contract, and where its root is. */
function located(command: Command): Command {
  return command
    .option('--contract <file>', 'use this contract, with the working directory as the root')
    .option('--root <dir>', 'the folder that globs start from');
}

function reportFormat(): Option {
  return new Option('--format <name>', 'plain is pretty without colour')
    .choices(['pretty', 'plain', 'json'])
    .default('pretty');
}

/** Declares the commands. Each is loaded only when it is called, and hands its exit code to `finish`. */
function createProgram(finish: (exitCode: number) => void): Command {
  const program = new Command('contract')
    .description('Holds the files that AI agents write to one declarative contract.')
    .version(version)
    .exitOverride()
    .configureOutput({ writeOut: (text) => write(STDOUT, text), writeErr: (text) => write(STDERR, text) });

  program
    .command('init')
    .description("write a contract that today's good outputs keep")
    .argument('[paths...]', 'files or folders of good outputs (default: this folder)')
    .option('--yaml', 'write contract.yaml, and not contract.json')
    .option('--template <name>', 'start from a finished contract, such as skills, research-report or ledger')
    .option('--stdout', 'only print it')
    .action(async (paths: string[], flags: InitFlags) =>
      finish((await import('./init/command.js')).runInit(paths, flags)),
    );

  located(program.command('check'))
    .description('check files and folders against the nearest contract')
    .argument('[paths...]', 'files or folders (default: this folder)')
    .addOption(new Option('--format <name>', 'pretty on a terminal, plain otherwise').choices(Object.keys(FORMATTERS)))
    .addOption(
      new Option('--fail-on <what>', 'what makes the exit code 1')
        .choices(['error', 'warning', 'skipped', 'never'])
        .default('error'),
    )
    .addOption(
      new Option('--stage <stage>', '"write" leaves out the rules for finished work')
        .choices(['finish', 'write'])
        .default('finish'),
    )
    .addOption(
      new Option('--staged', "check what is staged in git's index, and the rules that read it").conflicts('stdinPath'),
    )
    .addOption(
      new Option(
        '--since <ref>',
        'check what differs from the merge base with this ref, and the rules that read it',
      ).conflicts(['staged', 'stdinPath']),
    )
    .addOption(
      new Option(
        '--pre-commit',
        'for the pre-commit framework: --staged in a commit, and else the paths as changes',
      ).conflicts(['staged', 'since', 'stdinPath', 'fix']),
    )
    .addOption(new Option('--fix', 'write the right value wherever it is certain').conflicts(['staged', 'stdinPath']))
    .addOption(
      new Option('--shard <k/n>', 'check only part k of n, as in 2/4').argParser(shardArgument).conflicts('fix'),
    )
    .option('--dry-run', 'with --fix: print a diff, and write nothing')
    .option('--calls <file>', "a trace, for the rules that need the agent's calls")
    .option('--no-baseline', 'also report the findings that are in the baseline')
    .option('--stdin-path <path>', 'check standard input as if it were this file')
    .option('--today <date>', 'the value of $today (default: the UTC date)', dateArgument)
    .option('-q, --quiet', 'print only the findings that fail the run')
    .option('--allow-empty', 'pass even if no rule applied to anything')
    .addHelpText('after', EXIT_CODES)
    .action(async (paths: string[], flags: CheckFlags) =>
      finish((await import('./check/command.js')).runCheck(paths, flags)),
    );

  located(program.command('baseline'))
    .description("record today's findings, so that only new ones are reported from now on")
    .option('--prune', 'drop the findings that no longer occur, and add none')
    .option('--today <date>', 'the value of $today (default: the UTC date)', dateArgument)
    .action(async (flags: BaselineFlags) => finish((await import('./baseline.js')).runBaseline(flags)));

  located(program.command('test'))
    .description('check that each fixture gives exactly the findings that it expects')
    .argument('[paths...]', 'fixtures to test (default: all of the nearest contract)')
    .option('--update', 'write what each fixture gives now into its expected.json')
    .option('--today <date>', 'the value of $today, where a fixture pins none', dateArgument)
    .addHelpText('after', '\nExit codes: 0 every fixture is as expected, 1 one is not, 2 the tests could not run.')
    .action(async (paths: string[], flags: TestFlags) => finish((await import('./test.js')).runTest(paths, flags)));

  located(program.command('mutate'))
    .description('break good files in memory, to prove each rule and show what is unguarded')
    .argument('[paths...]', 'files or folders to break (default: the fixtures that expect no errors)')
    .option('--all', 'list every unproven rule and every gap')
    .option('--min-score <percent>', 'fail if fewer of the blind mutants are caught', percentArgument)
    .option('--html <file>', 'also write a page that shows each mutant in its file')
    .addOption(reportFormat())
    .option('--today <date>', 'the value of $today, where a fixture pins none', dateArgument)
    .addHelpText(
      'after',
      '\nExit codes: 0 every rule is proven, 1 one is not or the score is too low, 2 it could not run.',
    )
    .action(async (paths: string[], flags: MutateFlags) =>
      finish((await import('./mutate/command.js')).runMutate(paths, flags)),
    );

  located(program.command('explain'))
    .description('show what each rule makes of one file, and where its numbers come from')
    .argument('<file>')
    .option('--expr <expression>', 'print only the value of this expression on the file')
    .option('--calls <file>', "a trace, for the rules that need the agent's calls")
    .option('--today <date>', 'the value of $today (default: the UTC date)', dateArgument)
    .addHelpText('after', EXIT_CODES)
    .action(async (path: string, flags: ExplainFlags) =>
      finish((await import('./explain/command.js')).runExplain(path, flags)),
    );

  located(program.command('stats'))
    .description('look across many outputs for drift and bias')
    .argument('[paths...]', 'files or folders (default: this folder)')
    .option('--by <expression>', 'the date of each file, such as a field; adds trends, and what stopped being written')
    .option('--all', 'show every field, even if it never varies or does not fit the screen')
    .option('--html <file>', 'also write a page with plots')
    .addOption(reportFormat())
    .option('--today <date>', 'the value of $today (default: the UTC date)', dateArgument)
    .action(async (paths: string[], flags: StatsFlags) =>
      finish((await import('./stats/command.js')).runStats(paths, flags)),
    );

  located(program.command('eval'))
    .description('run an agent on cases, and judge each run; this starts the programs that a suite names')
    .argument('[paths...]', 'suites, or folders of them (default: evals/)')
    .option('--case <name>', 'run only this case; may be repeated', (name, names: string[] = []) => [...names, name])
    .option('--tag <name>', 'run only the cases with this tag; may be repeated', (name, names: string[] = []) => [
      ...names,
      name,
    ])
    .option('--runs <count>', 'trials for each prompt, with the band scaled to fit', countArgument)
    .option('--jobs <count>', 'trials to run at once', countArgument, 1)
    .option('--record', "keep a tape of each passing case's talk with its model")
    .addOption(new Option('--replay', 'answer from the tapes, with no model').conflicts(['record', 'promote']))
    .option('--promote', 'store the rates of a passing run as the baseline')
    .option('--keep', 'leave the workspaces, and say where they are')
    .option('--out <dir>', "save each trial's output, trace and diff")
    .addOption(new Option('--format <name>', 'of the report').choices(['pretty', 'json', 'junit']).default('pretty'))
    .addHelpText('after', '\nExit codes: 0 every case passes, 1 one fails or drifts, 2 one could not be set up.')
    .action(async (paths: string[], flags: Eval.EvalFlags) =>
      finish(await (require('./eval/evaluate.js') as typeof Eval).runEval(paths, flags)),
    );

  located(program.command('schema'))
    .description('print the rules of a file as a JSON Schema, for structured output')
    .argument('<file>', 'a path that an entry matches; it need not exist')
    .action(async (file: string, flags: LocatingFlags) => finish((await import('./schema.js')).runSchema(file, flags)));

  located(program.command('brief'))
    .description('print the contract as instructions for an agent')
    .argument('[paths...]', 'describe only the entries for these files or folders')
    .option('--write <file>', 'keep a marked region of this file current, as in AGENTS.md')
    .option('--check', 'with --write: change nothing, and exit 1 if the region is stale')
    .action(async (paths: string[], flags: BriefFlags) => finish((await import('./brief.js')).runBrief(paths, flags)));

  program
    .command('install')
    .description("wire the checker into an agent client, git's pre-commit hook or GitHub Actions")
    .addArgument(new Argument('<target>').choices(INSTALL_TARGETS))
    .option('--linked', 'run the installed package, instead of a copy in .contract/')
    .option('--dry-run', 'say what would change, and change nothing')
    .option('--remove', 'take it out again')
    .option('--force', 'replace the copy in .contract/ even if it is newer')
    .action(async (target: string, flags: InstallFlags) =>
      finish((await import('./install/command.js')).runInstall(target, flags)),
    );

  program
    .command('doctor')
    .description('try out the installed hooks, and report what is wrong with them')
    .action(async () => finish((await import('./doctor.js')).runDoctor()));

  // Listed for the help only: the launcher runs it before this file is loaded.
  program
    .command('hook')
    .description('answer one event of an agent client')
    .option('--agent <name>', listed(CLIENT_NAMES, 'or'));

  return program;
}

export async function main(args: readonly string[]): Promise<number> {
  let exitCode = HOLDS;
  try {
    await createProgram((code) => {
      exitCode = code;
    }).parseAsync(args, { from: 'user' });
    return exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? HOLDS : COULD_NOT_RUN;
    return reportFailure(error);
  }
}
