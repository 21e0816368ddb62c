import { resolve } from 'node:path';
import { code, cut } from '../../model/wording.js';
import { disk } from '../../sources/disk.js';
import { pathWithin } from '../../sources/paths.js';
import { type EvalFinding, fault, InfraError } from '../finding.js';
import { commandFor, withoutRepository } from '../process/command.js';
import { lastWords, runProgram } from '../process/run.js';
import type { Argv } from '../suite/suite.js';
import { CHANGE_KINDS } from '../workspace/changes.js';
import type { PreparedCase, Run } from './run.js';

/** Runs a judge in the workspace, with the run as JSON on its standard input. Its exit status decides. */
export async function verify(
  { suite, testCase, inputs, secrets, interruption }: PreparedCase,
  run: Run,
  command: Argv,
): Promise<EvalFinding[]> {
  const { workspace, prompt, changes, evidence } = run;
  const argv = commandFor(command, { prompt, workspace, root: suite.root }, { inputs, testCase });
  const name = code(cut(command.join(' ')));
  if (disk.kindOf(workspace) !== 'folder')
    return [fault('outcome', 'verify', `${name} has no workspace left to run in`)];
  // If the agent was meant to write the program and did not, that is a failure of the agent and not of the set-up.
  const own = argv[0].includes('/') ? pathWithin(workspace, resolve(workspace, argv[0])) : undefined;
  const isAgents = own !== undefined && (!inputs.has(own) || inputs.get(own) !== run.contents.get(own));
  const told = {
    version: 1,
    case: testCase.name,
    prompt,
    workspace,
    changes: Object.fromEntries(
      CHANGE_KINDS.map((kind) => [kind, changes.filter((change) => change.kind === kind).map(({ path }) => path)]),
    ),
    answer: evidence.answer ?? null,
    calls: evidence.calls ?? null,
  };
  try {
    const { failure, stdout, stderr } = await runProgram({
      argv,
      cwd: workspace,
      env: { ...withoutRepository(process.env), PWD: workspace },
      stdin: `${JSON.stringify(told)}\n`,
      seconds: testCase.timeout,
      interruption,
    });
    return failure
      ? [fault('outcome', 'verify', `${name} ${failure.message}${lastWords(`${stdout}\n${stderr}`, secrets)}`)]
      : [];
  } catch (error) {
    if (isAgents && error instanceof InfraError) return [fault('outcome', 'verify', error.message)];
    throw error;
  }
}
