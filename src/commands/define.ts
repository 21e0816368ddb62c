import { type Argument, InvalidArgumentError, Option } from 'commander';
import type { Project } from '../engine/project.js';
import { parseDate } from '../expressions/functions/dates.js';
import type { DataObject } from '../model/data.js';
import type { Host } from './terminal.js';

export interface Invocation<Flags> {
  readonly args: readonly string[];
  readonly flags: Flags;
  /** Configured by `--contract`, `--root` and `--today`. */
  readonly project: Project;
  readonly host: Host;
}

export interface CommandDefinition<Flags = never> {
  readonly name: string;
  readonly description: string;
  readonly argument?: Argument;
  readonly options?: readonly Option[];
  /** Ends the help, after "Exit codes:". */
  readonly exitCodes?: string;
  /** Returns the exit code. */
  run(invocation: Invocation<Flags>): number | Promise<number>;
}

export const CONTRACT_OPTIONS = [
  new Option('--contract <file>', 'use this contract, with the working directory as the root'),
  new Option('--root <dir>', 'the folder that globs start from'),
];

export const TODAY_OPTION = todayOption('the value of $today (default: the UTC date)');
export const FIXTURE_TODAY_OPTION = todayOption('the value of $today, where a fixture pins none');
export const VAR_OPTION = new Option('--var <name=value>', 'a text in $vars; may be repeated').argParser(
  (text, earlier: DataObject | undefined) => {
    const [, name = refuseArgument('name=value'), value] = /^([^=]+)=(.*)$/s.exec(text) ?? [];
    return { ...earlier, [name]: value as string };
  },
);
export const CALLS_OPTION = new Option('--calls <file>', "a trace, for the rules that need the agent's calls");
export const FORMAT_OPTION = new Option('--format <name>', 'plain is pretty without colour')
  .choices(['pretty', 'plain', 'json'])
  .default('pretty');
export const CHECK_EXIT_CODES = '0 the contract holds, 1 it does not, 2 the check could not run.';

function todayOption(description: string): Option {
  return new Option('--today <date>', description).argParser((text) =>
    parseDate(text) ? text : refuseArgument('a real date, written YYYY-MM-DD'),
  );
}

export function refuseArgument(wanted: string): never {
  throw new InvalidArgumentError(`It must be ${wanted}.`);
}
