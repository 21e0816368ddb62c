import { join } from 'node:path';
import { isError } from '../../model/finding.js';
import { code } from '../../model/wording.js';
import { disk } from '../../sources/disk.js';
import { caution, describeRemark, type EvalFinding, fault } from '../finding.js';
import { contentsOf } from '../workspace/changes.js';
import { copyPaths, putFile } from '../workspace/copy.js';
import { folderAt } from '../workspace/inputs.js';
import { withScratch } from '../workspace/scratch.js';
import { judgeByContract } from './files.js';
import { judgeOutcome, judgeWork } from './outcome.js';
import { type PreparedCase, runIn } from './run.js';
import { judgeMissingProof } from './security.js';

/** Tests the case's own assertions before any agent runs. An error means that its verdicts could not be trusted. */
export async function calibrate(prepared: PreparedCase): Promise<EvalFinding[]> {
  const { good, bad } = prepared.testCase.examples;
  const remarks = await tryDoingNothing(prepared);
  for (const example of good) {
    const [first] = await errorsOfExample(prepared, example);
    if (first) remarks.push(fault('case', 'examples', `the good example ${example} fails: ${describeRemark(first)}`));
  }
  for (const example of bad) {
    if ((await errorsOfExample(prepared, example)).length > 0) continue;
    remarks.push(
      fault('case', 'examples', `the bad example ${example} passes, so "outcome" cannot tell good work from bad`),
    );
  }
  return remarks;
}

async function tryDoingNothing(prepared: PreparedCase): Promise<EvalFinding[]> {
  const isMeantIdle = prepared.testCase.outcome.changed?.length === 0;
  return withScratch(prepared.suite.root, async ({ workspace }) => {
    copyPaths(prepared.template, workspace);
    const run = runIn(prepared, workspace, { evidence: { calls: [] } });
    const { contract, assertions } = await judgeOutcome(prepared, run);
    const held = assertions.filter(({ remarks }) => !remarks.some(isError));
    const warnings = held
      .filter(({ name }) => name !== 'changed')
      .map(({ name }) => caution('case', 'weak', `${code(name)} already holds before the agent runs`));
    if (
      isMeantIdle ||
      held.length < assertions.length ||
      [...contract, ...judgeMissingProof(prepared, run)].some(isError)
    )
      return warnings;
    const advice =
      'assert something that needs the work, such as "changed", or say "changed: []" if nothing is to change';
    return [fault('case', 'weak', `an agent that does nothing would pass; ${advice}`), ...warnings];
  });
}

/**
 * An example that holds only the agent's files is copied over the inputs. A path of `changed` that it lacks counts as
 * deleted.
 */
function errorsOfExample(prepared: PreparedCase, example: string): Promise<EvalFinding[]> {
  const { suite, testCase, template, inputs } = prepared;
  return withScratch(suite.root, async ({ workspace }) => {
    const folder = folderAt(suite.root, example, 'example');
    const isWhole = [...contentsOf(folder)].some(([path, signature]) => inputs.get(path) === signature);
    const named = (testCase.outcome.changed ?? []).map(({ pattern }) => pattern);
    copyPaths(template, workspace, isWhole ? [] : [...inputs.keys()].filter((path) => !named.includes(path)));
    copyPaths(folder, workspace);
    // What the case adds to every workspace need not be written again in each example.
    for (const [path, text] of testCase.files)
      if (!named.includes(path) && !disk.kindOf(join(workspace, path))) putFile(workspace, path, text);
    const run = runIn(prepared, workspace, {});
    const contract = judgeByContract(prepared, run);
    return [...contract, ...(await judgeWork(prepared, run)).flatMap(({ remarks }) => remarks)].filter(isError);
  });
}
