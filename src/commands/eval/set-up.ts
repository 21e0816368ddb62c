import { code, cut } from '../../model/wording.js';
import { InfraError } from './finding.js';
import type { PreparedCase } from './judge/run.js';
import { commandFor, withoutProjectEnv } from './process/command.js';
import { outputTail, runProgram } from './process/run.js';
import { contentsOf } from './workspace/changes.js';
import { copyPaths } from './workspace/copy.js';
import type { Scratch } from './workspace/scratch.js';

/** Fills the workspace, and runs the case's `setup` there. Returns the case with the files of `setup` as inputs. */
export async function setUp(
  prepared: PreparedCase,
  { workspace, before }: Scratch,
  promptIndex = 0,
): Promise<PreparedCase> {
  const { suite, testCase, secrets, interruption } = prepared;
  copyPaths(prepared.template, workspace);
  if (testCase.setup.length === 0) return prepared;
  const values = { prompt: testCase.prompts[promptIndex]?.prompt ?? '', workspace, root: suite.root };
  for (const command of testCase.setup) {
    const { failure, stdout, stderr } = await runProgram({
      argv: commandFor(command, values, prepared),
      cwd: workspace,
      env: { ...withoutProjectEnv(process.env), PWD: workspace },
      stdin: '',
      seconds: testCase.timeout,
      interruption,
    });
    if (failure)
      throw new InfraError(
        `the setup ${code(cut(command.join(' ')))} ${failure.message}${outputTail(`${stdout}\n${stderr}`, secrets)}`,
      );
  }
  copyPaths(workspace, before);
  return { ...prepared, template: before, inputs: contentsOf(workspace) };
}
