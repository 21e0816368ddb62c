import { resolve } from 'node:path';
import { disk } from '../../../files/disk.js';
import { pathWithin } from '../../../files/paths.js';
import { toJson } from '../../../model/json.js';
import { code, cut } from '../../../model/wording.js';
import { type EvalFinding, evalError, InfraError } from '../finding.js';
import { commandFor, withoutProjectEnv } from '../process/command.js';
import { outputTail, runProgram } from '../process/run.js';
import type { Argv } from '../suite/forms.js';
import { CHANGE_KINDS } from '../workspace/changes.js';
import { callsOf, type PreparedCase, type Run } from './run.js';

/** EX_TEMPFAIL: the command could not judge the run. */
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
    return [evalError('outcome', 'verify', `${name} has no workspace left to run in`)];
  // If the agent was meant to write the program and did not, that is a failure of the agent and not of the set-up.
  const program = argv[0].includes('/') ? pathWithin(workspace, resolve(workspace, argv[0])) : undefined;
  const isAgentsProgram =
    program !== undefined && (!inputs.has(program) || inputs.get(program) !== run.contents.get(program));
  const input = {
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
      env: { ...withoutProjectEnv(process.env), PWD: workspace },
      stdin: `${toJson(input)}\n`,
      seconds: testCase.timeout,
      interruption,
    });
    if (!failure) return [];
    const message = `${name} ${failure.message}${outputTail(`${stdout}\n${stderr}`, secrets)}`;
    if (status === TEMPORARY_FAILURE) throw new InfraError(message);
    return [evalError('outcome', 'verify', message)];
  } catch (error) {
    if (isAgentsProgram && error instanceof InfraError) return [evalError('outcome', 'verify', error.message)];
    throw error;
  }
}
