import { resolve } from 'node:path';
import { disk } from '../../../files/disk.js';
import { pathWithin } from '../../../files/paths.js';
import { toJson } from '../../../model/json.js';
import { code, cut } from '../../../model/wording.js';
import { type EvalFinding, fault, InfraError } from '../finding.js';
import { commandFor, withoutRepository } from '../process/command.js';
import { lastWords, runProgram } from '../process/run.js';
import type { Argv } from '../suite/forms.js';
import { CHANGE_KINDS } from '../workspace/changes.js';
import { callsOf, type PreparedCase, type Run } from './run.js';

/** EX_TEMPFAIL, by which a judge says that it could not judge. */
const TEMPORARY_FAILURE = 75;

/** Runs a judge in the workspace, with the run as JSON on its standard input. Its exit status decides. */
export async function verify(
  { suite, testCase, inputs, secrets, interruption }: PreparedCase,
  run: Run,
  command: Argv,
): Promise<EvalFinding[]> {
  const { workspace, changes, evidence } = run;
  const { prompt, vars } = run.task;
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
    vars,
    workspace,
    changes: Object.fromEntries(
      CHANGE_KINDS.map((kind) => [kind, changes.filter((change) => change.kind === kind).map(({ path }) => path)]),
    ),
    answer: evidence.answer ?? null,
    calls: callsOf(run),
  };
  try {
    const { failure, status, stdout, stderr } = await runProgram({
      argv,
      cwd: workspace,
      env: { ...withoutRepository(process.env), PWD: workspace },
      stdin: `${toJson(told)}\n`,
      seconds: testCase.timeout,
      interruption,
    });
    if (!failure) return [];
    const message = `${name} ${failure.message}${lastWords(`${stdout}\n${stderr}`, secrets)}`;
    if (status === TEMPORARY_FAILURE) throw new InfraError(message);
    return [fault('outcome', 'verify', message)];
  } catch (error) {
    if (isAgents && error instanceof InfraError) return [fault('outcome', 'verify', error.message)];
    throw error;
  }
}
