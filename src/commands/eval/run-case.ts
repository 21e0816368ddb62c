import { join } from 'node:path';
import { Secrets } from '../../agent/transcript/secrets.js';
import { displayPath } from '../../files/paths.js';
import { isError } from '../../model/finding.js';
import { toJson } from '../../model/json.js';
import { shellWord } from '../../model/wording.js';
import type { ModelSource } from './agent.js';
import { clearTrials, saveResult, suiteFolder } from './artifacts.js';
import { brokenPrompts, compareToBaseline, type Promoted, type PromptTally } from './baseline.js';
import { type EvalFinding, fault, infraFault } from './finding.js';
import { calibrate } from './judge/calibrate.js';
import type { PreparedCase } from './judge/run.js';
import { verdictFor } from './judge/verdict.js';
import { lineageOf } from './lineage.js';
import { assertJudgeIsSetUp } from './model/ask-judge.js';
import { DUMMY_KEY } from './model/endpoint.js';
import { todaysDates } from './model/normalise.js';
import { tapeFile } from './model/tape.js';
import { allOrNothing, type Pool } from './pool.js';
import { scaledTrials } from './rates.js';
import { trialAsJson } from './report/json.js';
import { type CaseResult, tallyOf, verdictOf } from './result.js';
import type { Case } from './suite/case.js';
import { type Pairing, type Suite, safeName, titleOf } from './suite/suite.js';
import type { Band } from './suite/trials.js';
import { keepTape, openTape } from './tapes.js';
import { runTrial, type Trial } from './trial.js';
import { contentsOf } from './workspace/changes.js';
import { copyInputs } from './workspace/inputs.js';
import { type Scratch, withScratch } from './workspace/scratch.js';

export interface EvalOptions {
  readonly cwd: string;
  readonly mode: 'live' | 'record' | 'replay';
  readonly jobs: number;
  /** For each prompt, in place of the number in the suite. */
  readonly runs: number | undefined;
  readonly keeps: boolean;
  /** Absolute. */
  readonly out: string | undefined;
  /** The flags that name the contract, to repeat in a command that is offered. */
  readonly locatingFlags: readonly string[];
}

/** What the cases of one run share. */
export interface RunState {
  readonly options: EvalOptions;
  readonly programs: Pool;
  readonly stop: AbortController;
  /** The folders of `--out`, which no workspace may hold. */
  readonly outputs: readonly string[];
  readonly kept: Scratch[];
  trialEnded(): void;
}

export function bandFor({ trials, prompts }: Case, { runs = trials.runs }: EvalOptions): Band {
  return scaledTrials(trials.band, runs * prompts.length);
}

export async function runCase(pairing: Pairing, promoted: Promoted | undefined, shared: RunState): Promise<CaseResult> {
  const { suite, testCase, agent } = pairing;
  const { options, stop, outputs } = shared;
  const secrets = new Secrets(suite.contract.tools.redact);
  for (const variables of [process.env, agent.env, { key: DUMMY_KEY }]) secrets.learn(variables);
  secrets.learnFromCommand(agent.command);
  const model = testCase.script ? 'script' : options.mode;
  const band = bandFor(testCase, options);
  const unrun: CaseResult = {
    ...pairing,
    model,
    band,
    verdict: 'infra',
    runs: 0,
    passed: 0,
    remarks: [],
    trials: [],
    prompts: [],
  };
  stop.signal.throwIfAborted();
  const result = await withScratch(suite.root, ({ workspace: template }) => {
    copyInputs(suite, testCase, outputs, template);
    const prepared = { ...pairing, template, inputs: contentsOf(template), secrets, interruption: stop.signal };
    return calibrateAndRun(prepared, unrun, promoted, shared);
  }).catch((error: unknown): CaseResult => ({ ...unrun, remarks: [infraFault(error)] }));
  const hint = `If the change is meant, record again: ${recordCommand(suite, testCase, options)}`;
  const advised = (remarks: readonly EvalFinding[]): EvalFinding[] =>
    remarks.map((remark) => (remark.code === 'drift' ? { ...remark, hint } : remark));
  const trials = result.trials.map((trial) => ({ ...trial, remarks: advised(trial.remarks) }));
  return { ...result, remarks: advised(secrets.maskRemarks(result.remarks)), trials };
}

async function calibrateAndRun(
  untaped: PreparedCase,
  unrun: CaseResult,
  promoted: Promoted | undefined,
  shared: RunState,
): Promise<CaseResult> {
  const { suite, testCase, secrets } = untaped;
  const { cwd, mode } = shared.options;
  const judge = testCase.outcome.rubric === undefined ? undefined : suite.judge;
  // A script stands in for the agent's model, but not for the judge.
  const usesTape = !testCase.script || judge !== undefined;
  const opened = mode === 'replay' && usesTape ? openTape(untaped, cwd) : undefined;
  const tape = opened?.tape;
  const remarks = [...(opened?.remarks ?? [])];
  if (opened && !tape) return { ...unrun, verdict: 'drift', remarks };
  if (judge && !tape) assertJudgeIsSetUp(judge);

  const prepared = { ...untaped, tape };
  const { rulings, agreed, ...calibration } = await shared.programs.run(() => calibrate(prepared));
  const calibrated = { ...unrun, judge: rulings.length > 0 ? { examples: rulings.length, agreed } : undefined };
  remarks.push(...calibration.remarks);
  if (remarks.some(isError)) return { ...calibrated, verdict: verdictFor(remarks), remarks };

  const [unmasked, firstDates] = [lineageOf(prepared), todaysDates()];
  const trials = await runTrials(prepared, unrun.band, modelFor(prepared, mode), shared);
  // Mask again: the trials may have revealed that part of the command is a secret.
  const lineage = { ...unmasked, agent: secrets.maskData(unmasked.agent) };
  const [tally, ofTrials, prompts] = [tallyOf(trials), verdictOf(trials, unrun.band), promptTallies(prepared, trials)];
  // A replay shows one run again and again, which says nothing of a rate.
  const comparison =
    promoted && unrun.model !== 'replay' && tally.runs > 0 ? compareToBaseline(promoted, tally, lineage) : undefined;
  const drops = comparison
    ? [...(comparison.isDrop ? [comparison.account] : []), ...brokenPrompts(comparison.promoted, prompts)]
    : [];
  remarks.push(...drops.map((drop) => fault('case', 'baseline', drop)));
  const isTaped = mode === 'record' && usesTape && ofTrials === 'pass' && drops.length === 0;
  const dates = [...new Set([...firstDates, ...todaysDates()])];
  if (isTaped) remarks.push(...keepTape(prepared, trials, { lineage, dates, verdicts: rulings }));
  const verdict = remarks.some(isError) ? 'fail' : ofTrials;
  const written = isTaped && verdict === 'pass' ? displayPath(cwd, tapeFile(prepared)) : undefined;
  return { ...calibrated, ...tally, verdict, remarks, trials, prompts, lineage, comparison, tape: written };
}

function modelFor({ testCase: { script }, tape }: PreparedCase, mode: EvalOptions['mode']): ModelSource {
  if (script) return { kind: 'script', steps: script };
  return tape ? { kind: 'replay', tape } : { kind: mode === 'record' ? 'record' : 'live' };
}

function promptTallies({ testCase, secrets }: PreparedCase, trials: readonly Trial[]): PromptTally[] {
  return testCase.prompts.map(({ prompt, vars }, index) => ({
    prompt: secrets.mask(prompt),
    vars: Object.keys(vars).length > 0 ? secrets.mask(toJson(vars)) : undefined,
    ...tallyOf(trials.filter(({ variant }) => variant === index)),
  }));
}

function runTrials(prepared: PreparedCase, { runs }: Band, model: ModelSource, shared: RunState): Promise<Trial[]> {
  const { suite, testCase } = prepared;
  const { options, programs, stop, kept } = shared;
  const folder =
    options.out === undefined ? undefined : join(suiteFolder(options.out, suite), safeName(titleOf(prepared)));
  if (folder !== undefined) clearTrials(folder);
  const runOne = async (index: number): Promise<Trial> => {
    stop.signal.throwIfAborted();
    const out = folder === undefined ? undefined : join(folder, String(index + 1));
    const variant = Math.floor((index * testCase.prompts.length) / runs);
    const trial = await runTrial(
      prepared,
      { number: index + 1, variant, model, keepsWorkspace: options.keeps, out },
      kept,
    );
    if (out !== undefined) saveResult(out, { version: 1, ...trialAsJson(trial), findings: trial.remarks });
    shared.trialEnded();
    return trial;
  };
  return allOrNothing(
    Array.from({ length: runs }, (_, index) => programs.run(() => runOne(index))),
    stop,
  );
}

function recordCommand(suite: Suite, { name }: Case, { locatingFlags }: EvalOptions): string {
  const file = suite.name.startsWith('-') ? `./${suite.name}` : suite.name;
  return ['contract', 'eval', file, ...locatingFlags, '--case', name, '--record'].map(shellWord).join(' ');
}
