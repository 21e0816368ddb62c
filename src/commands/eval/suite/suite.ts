import { existsSync } from 'node:fs';
import { extname } from 'node:path';
import type { RootedContract } from '../../../contract/locator.js';
import { hashOf } from '../../../util/hash.js';
import type { ApiName } from '../model/apis.js';
import type { Case } from './case.js';
import type { Argv } from './forms.js';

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

/** The pairing's name in reports, tapes and the baseline. */
export function titleOf({ testCase, agent }: Pairing): string {
  return agent.name === undefined ? testCase.name : `${testCase.name} (${agent.name})`;
}

export const SUITE_ENDING = /\.eval\.(?:ya?ml|json)$/;

/** The suite's path without its ending. The paths of its tapes and baseline start with this stem. */
export function stemOf(file: string): string {
  return SUITE_ENDING.test(file) ? file.replace(SUITE_ENDING, '') : file.slice(0, file.length - extname(file).length);
}

export function tapesFolder({ file }: Suite): string {
  return `${stemOf(file)}.tapes`;
}

export function baselineFile({ file }: Suite): string {
  return `${stemOf(file)}.baseline.json`;
}

/** Whether the path is any suite's tapes or baseline. As inputs, these would change with each recording. */
export function belongsToSuite(path: string): boolean {
  const stem = /^(.*)\.(?:tapes|baseline\.json)$/s.exec(path)?.[1];
  return stem !== undefined && ['yaml', 'yml', 'json'].some((ending) => existsSync(`${stem}.eval.${ending}`));
}

/** A file name for any text. Different texts get different names, even on a case-insensitive file system. */
export function safeName(text: string): string {
  if (/^[a-z0-9][a-z0-9_-]{0,79}$/.test(text)) return text;
  const words = text.toLowerCase().match(/[a-z0-9]+/g) ?? [];
  return [words.join('-').slice(0, 60) || 'case', hashOf(text).slice(0, 8)].join('.');
}
