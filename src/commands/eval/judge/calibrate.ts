import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { isError } from '../../../model/finding.js';
import { code } from '../../../model/wording.js';
import { describeFinding, type EvalFinding, evalError, evalWarning } from '../finding.js';
import type { TapedVerdict } from '../model/tape.js';
import { setUp } from '../set-up.js';
import type { Example } from '../suite/runs.js';
import { type Contents, contentsOf } from '../workspace/changes.js';
import { copyPaths } from '../workspace/copy.js';
import { folderAt } from '../workspace/inputs.js';
import { withScratch } from '../workspace/scratch.js';
import { judgeByContract } from './files.js';
import { judgeGuardrails } from './guardrails.js';
import { judgeAnswer, judgeCalls, judgeOutcome, judgeWorkspace } from './outcome.js';
import { judgeRubric } from './rubric.js';
import { type PreparedCase, runIn } from './run.js';
import { judgeMissingProof } from './security.js';

interface Calibration {
  /** An error means that the case's verdicts could not be trusted. */
  readonly findings: readonly EvalFinding[];
  /** One for each example. */
  readonly judgeVerdicts: readonly TapedVerdict[];
  /** The number of examples that the judge classified correctly. */
  readonly agreed: number;
}

/** Tests the case's own assertions before any agent runs. */
export async function calibrate(prepared: PreparedCase): Promise<Calibration> {
  const findings = await tryDoingNothing(prepared);
  const judgeVerdicts: TapedVerdict[] = [];
  let agreed = 0;
  for (const kind of ['good', 'bad'] as const) {
    for (const example of prepared.testCase.examples[kind]) {
      const { errors, judgeVerdict } = await tryExample(prepared, example);
      const [first] = errors;
      const drift = errors.find((error) => error.code === 'drift');
      const name = `the ${kind} example ${example.name}`;
      if (judgeVerdict) judgeVerdicts.push(judgeVerdict);
      if (judgeVerdict?.pass === (kind === 'good')) agreed++;
      if (drift) findings.push(drift);
      else if (kind === 'good' && first)
        findings.push(evalError('case', 'examples', `${name} fails: ${describeFinding(first)}`));
      else if (kind === 'bad' && !first)
        findings.push(evalError('case', 'examples', `${name} passes, so "outcome" cannot tell good work from bad`));
    }
  }
  return { findings, judgeVerdicts, agreed };
}

async function tryDoingNothing(beforeSetup: PreparedCase): Promise<EvalFinding[]> {
  const { changed, exit = 0, model_calls, rubric } = beforeSetup.testCase.outcome;
  const expectsNoChange = changed?.length === 0;
  // The judge is not asked here, so a rubric is assumed to need the agent's work.
  const needsAgent = exit !== 0 || (model_calls?.min ?? 0) > 0 || rubric !== undefined;
  return withScratch(beforeSetup.suite.root, async (scratch) => {
    const prepared = await setUp(beforeSetup, scratch);
    const run = runIn(prepared, scratch, { calls: [] });
    const { contract, assertions } = await judgeOutcome(prepared, run);
    const passing = assertions.filter(({ findings }) => !findings.some(isError));
    const warnings = passing
      .filter(({ name }) => name !== 'changed')
      .map(({ name }) => evalWarning('case', 'weak', `${code(name)} already holds before the agent runs`));
    if (
      expectsNoChange ||
      needsAgent ||
      passing.length < assertions.length ||
      [...contract, ...judgeMissingProof(prepared, run)].some(isError)
    )
      return warnings;
    const advice =
      'assert something that needs the work, such as "changed", or say "changed: []" if nothing is to change';
    return [evalError('case', 'weak', `an agent that does nothing would pass; ${advice}`), ...warnings];
  });
}

/** Applies only the assertions on the parts that the example has. */
function tryExample(
  beforeSetup: PreparedCase,
  { workspace, answer, calls }: Example,
): Promise<{ errors: EvalFinding[]; judgeVerdict?: TapedVerdict | undefined }> {
  const { changed = [], files, rubric } = beforeSetup.testCase.outcome;
  return withScratch(beforeSetup.suite.root, async (scratch) => {
    const prepared = await setUp(beforeSetup, scratch);
    if (workspace !== undefined) copyExample(prepared, beforeSetup.inputs, workspace, scratch.workspace);
    const run = runIn(prepared, scratch, { answer, calls });
    const rubricResult = rubric === undefined ? undefined : await judgeRubric(prepared, run, rubric);
    // Where no file is to be written, the inputs are the finished workspace.
    const hasWork = workspace !== undefined || changed.length + files.length === 0;
    const judged = [
      ...(hasWork ? [{ findings: judgeByContract(prepared, run) }] : []),
      ...(answer === undefined ? [] : [{ findings: judgeGuardrails(prepared, run) }, ...judgeAnswer(prepared, run)]),
      ...(calls ? judgeCalls(prepared, run) : []),
      ...(hasWork ? await judgeWorkspace(prepared, run) : []),
      ...(rubricResult ? [rubricResult] : []),
    ];
    const errors = judged.flatMap(({ findings }) => findings).filter(isError);
    return { errors, judgeVerdict: rubricResult?.judgeVerdict };
  });
}

/** Copies an example over the inputs. A path in `changed` that the example lacks counts as deleted. */
function copyExample(
  { suite, testCase, inputs }: PreparedCase,
  copied: Contents,
  example: string,
  workspace: string,
): void {
  const folder = folderAt(suite.root, example, 'example');
  const exampleContents = contentsOf(folder);
  const isFullCopy = [...exampleContents].some(([path, signature]) => inputs.get(path) === signature);
  const named = (testCase.outcome.changed ?? []).map(({ pattern }) => pattern);
  // What the case adds to every workspace need not be written again in each example.
  const isAdded = (path: string): boolean => testCase.files.some(([added]) => added === path) || !copied.has(path);
  for (const path of inputs.keys()) {
    if (named.includes(path) || (isFullCopy && !isAdded(path))) rmSync(join(workspace, path), { force: true });
  }
  copyPaths(folder, workspace);
}
