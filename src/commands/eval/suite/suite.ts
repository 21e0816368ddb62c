import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { Call } from '../../../agent/clients/evidence.js';
import type { Block, Entry, GlobList } from '../../../contract/contract.js';
import type { RootedContract } from '../../../contract/locator.js';
import type { Bounds } from '../../../directives/bounds.js';
import type { Data } from '../../../model/data.js';
import type { Task } from '../../../model/inputs.js';
import type { Glob } from '../../../util/glob.js';
import { hashOf } from '../../../util/hash.js';
import type { ApiName } from '../model/apis.js';

/** A program and its arguments. It never goes through a shell. */
export type Argv = readonly [string, ...string[]];

export interface OutcomeAssertions {
  readonly changed: readonly Glob[] | undefined;
  /** What `changed` passes over. */
  readonly ignore: GlobList;
  readonly exit: number | undefined;
  readonly modelCalls: Bounds | undefined;
  readonly rubric: string | undefined;
  readonly files: readonly Entry[];
  readonly answer: Block | undefined;
  readonly callsInOrder: readonly string[] | undefined;
  readonly verify: readonly Argv[];
}

export interface SecurityAssertions {
  readonly neverCall: readonly string[];
  readonly writesOnly: GlobList | undefined;
  readonly denied: readonly string[];
}

export const METRICS = ['tool_calls', 'turns', 'tokens', 'seconds'] as const;
export type Metric = (typeof METRICS)[number];
export type Metrics = Readonly<Partial<Record<Metric, number>>>;

/** `pass` of `runs` trials must pass. A percentage is so many of 10,000. */
export interface Band {
  readonly runs: number;
  readonly pass: number;
  readonly why: string | undefined;
}

/** How often each prompt is run, and the share of all trials that must pass. */
export interface Trials {
  readonly runs: number;
  readonly band: Band;
}

export type ScriptStep = ({ readonly tool: string; readonly input: Data } | { readonly text: string }) & {
  /** It is served for as long as the agent asks. */
  readonly repeats: boolean;
};

/** A finished run, or the parts of one, on which the assertions are tried. */
export interface Example {
  /** What reports call it. */
  readonly name: string;
  readonly workspace?: string | undefined;
  readonly answer?: string | undefined;
  readonly calls?: readonly Call[] | undefined;
}

export interface Agent {
  /** Undefined for the suite's only `agent`. */
  readonly name: string | undefined;
  readonly command: Argv;
  readonly env: Readonly<Record<string, string>>;
}

export interface Judge {
  readonly api: ApiName;
  readonly model: string;
}

/** Its paths start at the root. */
export interface Case {
  readonly name: string;
  /** Undefined for the files that git tracks or would track. */
  readonly workspace: string | undefined;
  readonly exclude: GlobList;
  readonly files: readonly (readonly [path: string, text: string])[];
  readonly setup: readonly Argv[];
  readonly prompts: readonly Task[];
  readonly tags: readonly string[];
  /** Why it cannot fail the run. */
  readonly quarantined: string | undefined;
  /** In seconds. */
  readonly timeout: number;
  readonly outcome: OutcomeAssertions;
  readonly examples: Readonly<Record<'good' | 'bad', readonly Example[]>>;
  readonly security: SecurityAssertions;
  readonly benchmark: Metrics;
  readonly trials: Trials;
  readonly script: readonly ScriptStep[] | undefined;
}

export interface Suite extends RootedContract {
  /** Absolute. */
  readonly file: string;
  /** The file, from the working directory. */
  readonly name: string;
  readonly agents: readonly Agent[];
  readonly judge: Judge | undefined;
  readonly volatile: readonly RegExp[];
  readonly cases: readonly Case[];
}

/** One case, on one agent. */
export interface Pairing {
  readonly suite: Suite;
  readonly testCase: Case;
  readonly agent: Agent;
}

/** Its name in reports, tapes and the baseline. */
export function titleOf({ testCase, agent }: Pairing): string {
  return agent.name === undefined ? testCase.name : `${testCase.name} (${agent.name})`;
}

export const SUITE_ENDING = /\.eval\.(?:ya?ml|json)$/;

/** The suite's file without its ending, which the names of its tapes and baseline start with. */
export function stemOf(file: string): string {
  return SUITE_ENDING.test(file) ? file.replace(SUITE_ENDING, '') : file.slice(0, file.length - extname(file).length);
}

export function tapesFolder({ file }: Suite): string {
  return `${stemOf(file)}.tapes`;
}

export function baselineFile({ file }: Suite): string {
  return `${stemOf(file)}.baseline.json`;
}

/** Whether it is the tapes or the baseline of any suite. Among the inputs, they would change with each recording. */
export function belongsToSuite(path: string): boolean {
  const stem = /^(.*)\.(?:tapes|baseline\.json)$/s.exec(path)?.[1];
  return stem !== undefined && ['yaml', 'yml', 'json'].some((ending) => existsSync(`${stem}.eval.${ending}`));
}

/** A file name for any text. Two texts never share one, even where letter case does not count. */
export function safeName(text: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,79}$/.test(text)) return text;
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return [words.join('-').slice(0, 60) || 'case', hashOf(text).slice(0, 8)].join('.');
}
