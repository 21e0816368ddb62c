import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { listAt } from '../../agent/clients/evidence.js';
import { askGit } from '../../files/git/run.js';
import { compareText, type Data, textAt } from '../../model/data.js';
import { toText } from '../../model/json.js';
import type { Pairing } from './suite/suite.js';
import type { Contents } from './workspace/changes.js';

/** What a tape or a baseline was made from. */
export interface CaseLineage {
  readonly date: string;
  /** Null outside a repository. */
  readonly commit: string | null;
  /** SHA-256 of the contract and its schema files. */
  readonly contract: string;
  /** SHA-256 of the workspace and the prompts. */
  readonly inputs: string;
  readonly agent: readonly string[];
}

export function sha256(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex');
}

export function lineageOf({ suite, testCase, agent, inputs }: Pairing & { readonly inputs: Contents }): CaseLineage {
  const { contract, root } = suite;
  const prompts = testCase.prompts.map(({ prompt }) => prompt);
  const files = [contract.file, ...contract.extended, ...contract.schemaFiles].map((file) => readFileSync(file));
  return {
    date: new Date().toISOString(),
    commit: askGit(root, ['rev-parse', '--verify', '--quiet', 'HEAD']) ?? null,
    contract: sha256(Buffer.concat(files)),
    inputs: sha256(JSON.stringify([prompts, [...inputs].sort(([a], [b]) => compareText(a, b)), ...testCase.setup])),
    agent: agent.command,
  };
}

/** Undefined if the data is damaged. */
export function readLineage(data: Data): CaseLineage | undefined {
  const [date = '', contract, inputs] = ['date', 'contract', 'inputs'].map((key) => textAt(data, key));
  if (Number.isNaN(Date.parse(date)) || !contract || !inputs) return undefined;
  return { date, commit: textAt(data, 'commit') ?? null, contract, inputs, agent: listAt(data, 'agent').map(toText) };
}

/** Names the parts that differ, such as "the contract". */
export function changedSince(old: CaseLineage, now: CaseLineage): string[] {
  const parts = { contract: 'the contract', inputs: 'the inputs', agent: "the agent's command" } as const;
  return (['contract', 'inputs', 'agent'] as const)
    .filter((key) => JSON.stringify(old[key]) !== JSON.stringify(now[key]))
    .map((key) => parts[key]);
}
