import { join } from 'node:path';
import { isError } from '../model/finding.js';
import { shellWord } from '../model/wording.js';
import { displayPath } from '../sources/paths.js';
import type { ModelSource } from './agent.js';
import { clearTrials, saveResult, suiteFolder } from './artifacts.js';
import { compareToBaseline, type Promoted } from './baseline.js';
import { type EvalFinding, fault, infraFault } from './finding.js';
import { calibrate } from './judge/calibrate.js';
import type { PreparedCase } from './judge/run.js';
import { lineageOf } from './lineage.js';
import { DUMMY_KEY } from './model/endpoint.js';
import { todaysDates } from './model/normalise.js';
import { tapeFile } from './model/tape.js';
import { allOrNothing, type Pool } from './pool.js';
import { scaled } from './rates.js';
import { trialAsJson } from './report/json.js';
import { type CaseResult, tallyOf, verdictOf } from './result.js';
import { Secrets } from './secrets.js';
import { type Band, type Case, type Suite, safeName } from './suite/suite.js';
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

export function bandFor({ band, prompts }: Case, { runs = band.runs }: EvalOptions): Band {
  return scaled(band, runs * prompts.length);
}

export async function runCase(
  suite: Suite,
  testCase: Case,
  promoted: Promoted | undefined,
  shared: RunState,
): Promise<CaseResult> {
  const { options, stop, outputs } = shared;
  const secrets = new Secrets(suite.contract.tools.redact);
  for (const variables of [process.env, suite.env, { key: DUMMY_KEY }]) secrets.learn(variables);
  secrets.learnFromCommand(suite.command);
  const unrun: CaseResult = {
    ...{
      suite,
      name: testCase.name,
      model: testCase.script ? 'script' : options.mode,
      band: bandFor(testCase, options),
    },
    ...{ verdict: 'infra', runs: 0, passed: 0, remarks: [], trials: [] },
  };
  stop.signal.throwIfAborted();
  const result = await withScratch(suite.root, ({ workspace: template }) => {
    copyInputs(suite, testCase, outputs, template);
    return runOnStand(
      { suite, testCase, template, inputs: contentsOf(template), secrets, interruption: stop.signal },
      unrun,
      promoted,
      shared,
    );
  }).catch((error: unknown): CaseResult => ({ ...unrun, remarks: [infraFault(error)] }));
  const hint = `If the change is meant, record again: ${recordCommand(suite, testCase, options)}`;
  const advised = (remarks: readonly EvalFinding[]): EvalFinding[] =>
    remarks.map((remark) => (remark.code === 'drift' ? { ...remark, hint } : remark));
  const trials = result.trials.map((trial) => ({ ...trial, remarks: advised(trial.remarks) }));
  return { ...result, remarks: advised(secrets.maskRemarks(result.remarks)), trials };
}

async function runOnStand(
  prepared: PreparedCase,
  unrun: CaseResult,
  promoted: Promoted | undefined,
  shared: RunState,
): Promise<CaseResult> {
  const { suite, testCase } = prepared;
  const { cwd } = shared.options;
  const remarks = await shared.programs.run(() => calibrate(prepared));
  if (remarks.some(isError)) return { ...unrun, verdict: 'fail', remarks };

  let model: ModelSource = testCase.script
    ? { kind: 'script', steps: testCase.script }
    : { kind: unrun.model === 'record' ? 'record' : 'live' };
  if (unrun.model === 'replay') {
    const opened = openTape(prepared, cwd);
    remarks.push(...opened.remarks);
    if (!opened.tape) return { ...unrun, verdict: 'drift', remarks };
    model = { kind: 'replay', tape: opened.tape };
  }
  const [unmasked, firstDates] = [lineageOf(prepared), todaysDates()];
  const trials = await runTrials(prepared, unrun.band, model, shared);
  // Mask again: the trials may have revealed that part of the command is a secret.
  const lineage = { ...unmasked, agent: prepared.secrets.maskData(unmasked.agent) };
  const [tally, ofTrials] = [tallyOf(trials), verdictOf(trials, unrun.band)];

  // A replay shows one run again and again, which says nothing of a rate.
  const comparison =
    promoted && model.kind !== 'replay' && tally.runs > 0 ? compareToBaseline(promoted, tally, lineage) : undefined;
  if (comparison?.isDrop) remarks.push(fault('case', 'baseline', comparison.account));
  const isTaped = model.kind === 'record' && ofTrials === 'pass' && !comparison?.isDrop;
  if (isTaped) remarks.push(...keepTape(prepared, trials, lineage, [...new Set([...firstDates, ...todaysDates()])]));
  const verdict = remarks.some(isError) ? 'fail' : ofTrials;
  const tape = isTaped && verdict === 'pass' ? displayPath(cwd, tapeFile(suite, testCase)) : undefined;
  return { ...unrun, ...tally, verdict, remarks, trials, lineage, comparison, tape };
}

function runTrials(prepared: PreparedCase, { runs }: Band, model: ModelSource, shared: RunState): Promise<Trial[]> {
  const { suite, testCase } = prepared;
  const { options, programs, stop, kept } = shared;
  const folder = options.out === undefined ? undefined : join(suiteFolder(options.out, suite), safeName(testCase.name));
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
