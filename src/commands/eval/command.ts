import { Argument, Option } from 'commander';
import { CONTRACT_OPTIONS, type CommandDefinition, refuseArgument } from '../define.js';
import type * as Evaluate from './evaluate.js';

export const evalCommand: CommandDefinition<Evaluate.EvalFlags> = {
  name: 'eval',
  description: 'run an agent on cases, and judge each run; this starts the programs that a suite names',
  argument: new Argument('[paths...]', 'suites, or folders of them (default: evals/)'),
  options: [
    ...CONTRACT_OPTIONS,
    new Option('--case <name>', 'run only this case; may be repeated').argParser(appendValue),
    new Option('--tag <name>', 'run only the cases with this tag; may be repeated').argParser(appendValue),
    new Option('--runs <count>', 'trials for each prompt, with the band scaled to fit').argParser(parseCount),
    new Option('--jobs <count>', 'trials to run at once').argParser(parseCount).default(1),
    new Option('--record', "keep a tape of each passing case's talk with its model"),
    new Option('--replay', 'answer from the tapes, with no model').conflicts(['record', 'promote']),
    new Option('--promote', 'store the rates of a passing run as the baseline'),
    new Option('--keep', 'leave the workspaces, and say where they are'),
    new Option('--out <dir>', "save each trial's output, trace and diff"),
    new Option('--format <name>', 'of the report').choices(['pretty', 'json', 'junit']).default('pretty'),
  ],
  exitCodes: '0 every case passes, 1 one fails or drifts, 2 one could not be set up.',
  run: ({ args, flags, host }) => (require('./evaluate.js') as typeof Evaluate).runEval(args, flags, host),
};

function appendValue(name: string, names: readonly string[] = []): string[] {
  return [...names, name];
}

function parseCount(text: string): number {
  return /^[1-9]\d{0,3}$/.test(text) ? Number(text) : refuseArgument('a whole number from 1 to 9999');
}
