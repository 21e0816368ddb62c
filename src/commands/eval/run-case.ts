import { join } from 'node:path';
import { Secrets } from '../../agent/transcript/secrets.js';
import { displayPath } from '../../files/paths.js';
import { isError } from '../../model/finding.js';
import { toJson } from '../../model/json.js';
import { shellWord } from '../../model/wording.js';
import type { ModelSource } from './agent.js';
import { clearTrials, saveResult, suiteFolder } from './artifacts.js';
import { brokenPrompts, type CaseBaseline, compareToBaseline, type PromptTally } from './baseline.js';
import { type EvalFinding, evalError, infraFinding } from './finding.js';
import { calibrate } from './judge/calibrate.js';
import type { PreparedCase } from './judge/run.js';
import { verdictOfFindings } from './judge/verdict.js';
import { lineageOf } from './lineage.js';
import { assertJudgeIsSetUp } from './model/ask-judge.js';
import { DUMMY_KEY } from './model/endpoint.js';
import { todaysDates } from './model/normalise.js';
import { tapeFile } from './model/tape.js';
import { allOrAbort, type Pool } from './pool.js';
import { scaleBand } from './rates.js';
import { trialAsJson } from './report/json.js';
import { type CaseResult, tallyOf, verdictOfTrials } from './result.js';
import type { Case } from './suite/case.js';
import { type Pairing, type Suite, safeName, titleOf } from './suite/suite.js';
import type { Band } from './suite/trials.js';
import { openTape, saveRecording } from './tapes.js';
import { runTrial, type Trial } from './trial.js';
import { contentsOf } from './workspace/changes.js';
import { copyInputs } from './workspace/inputs.js';
import { type Scratch, withScratch } from './workspace/scratch.js';

export interface EvalOptions {
  readonly cwd: string;
  readonly mode: 'live' | 'record' | 'replay';
  readonly jobs: number;
  /** Trials per prompt. Overrides the suite's number. */
  readonly runs: number | undefined;
  readonly keepsWorkspaces: boolean;
  /** Absolute. */
  readonly out: string | undefined;
  /** The flags that name the contract, to repeat in a suggested command. */
  readonly locatingFlags: readonly string[];
}

/** What the cases of one run share. */
export interface RunState {
  readonly options: EvalOptions;
  readonly programs: Pool;
  readonly stop: AbortController;
  /** The folders of `--out`, which are never copied into a workspace. */
  readonly outputs: readonly string[];
  readonly kept: Scratch[];
  trialEnded(): void;
}

export function bandFor({ trials, prompts }: Case, { runs = trials.runs }: EvalOptions): Band {
  return scaleBand(trials.band, runs * prompts.length);
}

export async function runCase(
  pairing: Pairing,
  baseline: CaseBaseline | undefined,
  state: RunState,
): Promise<CaseResult> {
  const { suite, testCase, agent } = pairing;
  const { options, stop, outputs } = state;
  const secrets = new Secrets(suite.contract.tools.redact);
  for (const variables of [process.env, agent.env, { key: DUMMY_KEY }]) secrets.learn(variables);
  secrets.learnFromCommand(agent.command);
  const model = testCase.script ? 'script' : options.mode;
  const band = bandFor(testCase, options);
  const notRun: CaseResult = {
    ...pairing,
    model,
    band,
    verdict: 'infra',
    runs: 0,
    passed: 0,
    findings: [],
    trials: [],
    prompts: [],
  };
  stop.signal.throwIfAborted();
  const result = await withScratch(suite.root, ({ workspace: template }) => {
    copyInputs(suite, testCase, outputs, template);
    const prepared = { ...pairing, template, inputs: contentsOf(template), secrets, interruption: stop.signal };
    return calibrateAndRun(prepared, notRun, baseline, state);
  }).catch((error: unknown): CaseResult => ({ ...notRun, findings: [infraFinding(error)] }));
  const hint = `If the change is meant, record again: ${recordCommand(suite, testCase, options)}`;
  const withHint = (findings: readonly EvalFinding[]): EvalFinding[] =>
    findings.map((finding) => (finding.code === 'drift' ? { ...finding, hint } : finding));
  const trials = result.trials.map((trial) => ({ ...trial, findings: withHint(trial.findings) }));
  return { ...result, findings: withHint(secrets.maskFindings(result.findings)), trials };
}

async function calibrateAndRun(
  withoutTape: PreparedCase,
  notRun: CaseResult,
  baseline: CaseBaseline | undefined,
  state: RunState,
): Promise<CaseResult> {
  const { suite, testCase, secrets } = withoutTape;
  const { cwd, mode } = state.options;
  const judge = testCase.outcome.rubric === undefined ? undefined : suite.judge;
  // A script stands in for the agent's model, but not for the judge.
  const usesTape = !testCase.script || judge !== undefined;
  const opened = mode === 'replay' && usesTape ? openTape(withoutTape, cwd) : undefined;
  const tape = opened?.tape;
  const findings = [...(opened?.findings ?? [])];
  if (opened && !tape) return { ...notRun, verdict: 'drift', findings };
  if (judge && !tape) assertJudgeIsSetUp(judge);

  const prepared = { ...withoutTape, tape };
  const { judgeVerdicts, agreed, ...calibration } = await state.programs.run(() => calibrate(prepared));
  const calibrated = {
    ...notRun,
    judge: judgeVerdicts.length > 0 ? { examples: judgeVerdicts.length, agreed } : undefined,
  };
  findings.push(...calibration.findings);
  if (findings.some(isError)) return { ...calibrated, verdict: verdictOfFindings(findings), findings };

  const [unmasked, firstDates] = [lineageOf(prepared), todaysDates()];
  const trials = await runTrials(prepared, notRun.band, modelFor(prepared, mode), state);
  // Mask again: the trials may have revealed that part of the command is a secret.
  const lineage = { ...unmasked, agent: secrets.maskData(unmasked.agent) };
  const tally = tallyOf(trials);
  const trialsVerdict = verdictOfTrials(trials, notRun.band);
  const prompts = promptTallies(prepared, trials);
  // A replay repeats one run, so it says nothing about the pass rate.
  const comparison =
    baseline && notRun.model !== 'replay' && tally.runs > 0 ? compareToBaseline(baseline, tally, lineage) : undefined;
  const drops = comparison
    ? [...(comparison.isDrop ? [comparison.explanation] : []), ...brokenPrompts(comparison.baseline, prompts)]
    : [];
  findings.push(...drops.map((drop) => evalError('case', 'baseline', drop)));
  const savesTape = mode === 'record' && usesTape && trialsVerdict === 'pass' && drops.length === 0;
  const dates = [...new Set([...firstDates, ...todaysDates()])];
  if (savesTape) findings.push(...saveRecording(prepared, trials, { lineage, dates, verdicts: judgeVerdicts }));
  const verdict = findings.some(isError) ? 'fail' : trialsVerdict;
  const written = savesTape && verdict === 'pass' ? displayPath(cwd, tapeFile(prepared)) : undefined;
  return { ...calibrated, ...tally, verdict, findings, trials, prompts, lineage, comparison, tape: written };
}

function modelFor({ testCase: { script }, tape }: PreparedCase, mode: EvalOptions['mode']): ModelSource {
  if (script) return { kind: 'script', steps: script };
  return tape ? { kind: 'replay', tape } : { kind: mode === 'record' ? 'record' : 'live' };
}

function promptTallies({ testCase, secrets }: PreparedCase, trials: readonly Trial[]): PromptTally[] {
  return testCase.prompts.map(({ prompt, vars }, index) => ({
    prompt: secrets.mask(prompt),
    vars: Object.keys(vars).length > 0 ? secrets.mask(toJson(vars)) : undefined,
    ...tallyOf(trials.filter(({ promptIndex }) => promptIndex === index)),
  }));
}

function runTrials(prepared: PreparedCase, { runs }: Band, model: ModelSource, state: RunState): Promise<Trial[]> {
  const { suite, testCase } = prepared;
  const { options, programs, stop, kept } = state;
  const folder =
    options.out === undefined ? undefined : join(suiteFolder(options.out, suite), safeName(titleOf(prepared)));
  if (folder !== undefined) clearTrials(folder);
  const runOne = async (index: number): Promise<Trial> => {
    stop.signal.throwIfAborted();
    const out = folder === undefined ? undefined : join(folder, String(index + 1));
    const promptIndex = Math.floor((index * testCase.prompts.length) / runs);
    const trial = await runTrial(
      prepared,
      { number: index + 1, promptIndex, model, keepsWorkspace: options.keepsWorkspaces, out },
      kept,
    );
    if (out !== undefined) saveResult(out, { version: 1, ...trialAsJson(trial), findings: trial.findings });
    state.trialEnded();
    return trial;
  };
  return allOrAbort(
    Array.from({ length: runs }, (_, index) => programs.run(() => runOne(index))),
    stop,
  );
}

function recordCommand(suite: Suite, { name }: Case, { locatingFlags }: EvalOptions): string {
  const file = suite.name.startsWith('-') ? `./${suite.name}` : suite.name;
  return ['contract', 'eval', file, ...locatingFlags, '--case', name, '--record'].map(shellWord).join(' ');
}
