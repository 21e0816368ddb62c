import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isError } from '../../../model/finding.js';
import { code } from '../../../model/wording.js';
import { caution, describeRemark, type EvalFinding, fault } from '../finding.js';
import type { TapedVerdict } from '../model/tape.js';
import { setUp } from '../set-up.js';
import type { Example } from '../suite/runs.js';
import { type Contents, contentsOf } from '../workspace/changes.js';
import { copyPaths } from '../workspace/copy.js';
import { folderAt } from '../workspace/inputs.js';
import { withScratch } from '../workspace/scratch.js';
import { judgeByContract } from './files.js';
import { judgeGuardrails } from './guardrails.js';
import { judgeAnswer, judgeCalls, judgeOutcome, judgeWork } from './outcome.js';
import { judgeRubric } from './rubric.js';
import { type PreparedCase, runIn } from './run.js';
import { judgeMissingProof } from './security.js';

export interface Calibration {
  /** An error means that the case's verdicts could not be trusted. */
  readonly remarks: readonly EvalFinding[];
  /** Of the suite's judge, one for each example. */
  readonly rulings: readonly TapedVerdict[];
  /** On how many of them it said what the example is. */
  readonly agreed: number;
}

/** Tests the case's own assertions before any agent runs. */
export async function calibrate(prepared: PreparedCase): Promise<Calibration> {
  const remarks = await tryDoingNothing(prepared);
  const rulings: TapedVerdict[] = [];
  let agreed = 0;
  for (const kind of ['good', 'bad'] as const) {
    for (const example of prepared.testCase.examples[kind]) {
      const { errors, ruling } = await tryExample(prepared, example);
      const [first] = errors;
      const drift = errors.find((error) => error.code === 'drift');
      const name = `the ${kind} example ${example.name}`;
      if (ruling) rulings.push(ruling);
      if (ruling?.pass === (kind === 'good')) agreed++;
      if (drift) remarks.push(drift);
      else if (kind === 'good' && first)
        remarks.push(fault('case', 'examples', `${name} fails: ${describeRemark(first)}`));
      else if (kind === 'bad' && !first)
        remarks.push(fault('case', 'examples', `${name} passes, so "outcome" cannot tell good work from bad`));
    }
  }
  return { remarks, rulings, agreed };
}

async function tryDoingNothing(unset: PreparedCase): Promise<EvalFinding[]> {
  const { changed, exit = 0, model_calls, rubric } = unset.testCase.outcome;
  const isMeantIdle = changed?.length === 0;
  // The judge is not asked, so its rubric is taken to need the work.
  const needsAgent = exit !== 0 || (model_calls?.min ?? 0) > 0 || rubric !== undefined;
  return withScratch(unset.suite.root, async (scratch) => {
    const prepared = await setUp(unset, scratch);
    const run = runIn(prepared, scratch, { calls: [] });
    const { contract, assertions } = await judgeOutcome(prepared, run);
    const held = assertions.filter(({ remarks }) => !remarks.some(isError));
    const warnings = held
      .filter(({ name }) => name !== 'changed')
      .map(({ name }) => caution('case', 'weak', `${code(name)} already holds before the agent runs`));
    if (
      isMeantIdle ||
      needsAgent ||
      held.length < assertions.length ||
      [...contract, ...judgeMissingProof(prepared, run)].some(isError)
    )
      return warnings;
    const advice =
      'assert something that needs the work, such as "changed", or say "changed: []" if nothing is to change';
    return [fault('case', 'weak', `an agent that does nothing would pass; ${advice}`), ...warnings];
  });
}

/** An example is held only to the assertions on the parts that it has. */
function tryExample(
  unset: PreparedCase,
  { workspace, answer, calls }: Example,
): Promise<{ errors: EvalFinding[]; ruling?: TapedVerdict | undefined }> {
  const { changed = [], files, rubric } = unset.testCase.outcome;
  return withScratch(unset.suite.root, async (scratch) => {
    const prepared = await setUp(unset, scratch);
    if (workspace !== undefined) layOver(prepared, unset.inputs, workspace, scratch.workspace);
    const run = runIn(prepared, scratch, { answer, calls });
    const ofRubric = rubric === undefined ? undefined : await judgeRubric(prepared, run, rubric);
    // Where no file is to be written, the inputs are the finished workspace.
    const hasWork = workspace !== undefined || changed.length + files.length === 0;
    const judged = [
      ...(hasWork ? [{ remarks: judgeByContract(prepared, run) }] : []),
      ...(answer === undefined ? [] : [{ remarks: judgeGuardrails(prepared, run) }, ...judgeAnswer(prepared, run)]),
      ...(calls ? judgeCalls(prepared, run) : []),
      ...(hasWork ? await judgeWork(prepared, run) : []),
      ...(ofRubric ? [ofRubric] : []),
    ];
    return { errors: judged.flatMap(({ remarks }) => remarks).filter(isError), ruling: ofRubric?.verdict };
  });
}

/**
 * An example that holds only the agent's files is copied over the inputs. A path of `changed` that it lacks counts as
 * deleted.
 */
function layOver(
  { suite, testCase, inputs }: PreparedCase,
  copied: Contents,
  example: string,
  workspace: string,
): void {
  const folder = folderAt(suite.root, example, 'example');
  const own = contentsOf(folder);
  const isWhole = [...own].some(([path, signature]) => inputs.get(path) === signature);
  const named = (testCase.outcome.changed ?? []).map(({ pattern }) => pattern);
  // What the case adds to every workspace need not be written again in each example.
  const isAdded = (path: string): boolean => testCase.files.some(([added]) => added === path) || !copied.has(path);
  for (const path of inputs.keys()) {
    if (named.includes(path) || (isWhole && !isAdded(path))) rmSync(join(workspace, path), { force: true });
  }
  copyPaths(folder, workspace);
}
