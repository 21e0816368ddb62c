// Opens a case's tape before the trials, and saves it after them.

import { displayPath } from '../../files/paths.js';
import { plural } from '../../model/wording.js';
import { type EvalFinding, evalError, evalWarning } from './finding.js';
import { loadTape, saveTape, type Tape, tapeFile } from './model/tape.js';
import type { Pairing } from './suite/suite.js';
import type { Trial } from './trial.js';

const FRESH_FOR_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The tape, or a drift finding that says why it cannot be replayed. */
export function openTape(pairing: Pairing, cwd: string): { tape?: Tape; findings: EvalFinding[] } {
  const file = tapeFile(pairing);
  const name = displayPath(cwd, file);
  const tape = loadTape(file, name);
  const drift = (reason: string): { findings: EvalFinding[] } => ({ findings: [evalError('case', 'drift', reason)] });
  if (!tape) return drift(`there is no tape ${name}`);
  const [taped, wanted] = [tape.recordings.length, pairing.testCase.prompts.length];
  if (taped !== wanted) return drift(`the tape is for ${plural(taped, 'prompt')}, and the case has ${wanted}`);
  const days = (Date.now() - Date.parse(tape.lineage.date)) / DAY_MS;
  const warning = `the tape is ${Math.floor(days)} days old, and the model may answer otherwise by now`;
  return { tape, findings: days > FRESH_FOR_DAYS ? [evalWarning('case', 'tape', warning)] : [] };
}

/** Saves the first passing trial of each prompt. If a prompt has none, the old tape stays and a finding says why. */
export function saveRecording(
  pairing: Pairing,
  trials: readonly Trial[],
  metadata: Omit<Tape, 'recordings'>,
): EvalFinding[] {
  const { prompts, script, outcome } = pairing.testCase;
  const mayBeSilent = script !== undefined || (outcome.model_calls !== undefined && !outcome.model_calls.min);
  const notSaved = (reason: string): EvalFinding[] => [evalError('case', 'tape', reason)];
  const kept: Trial[] = [];
  for (const promptIndex of prompts.keys()) {
    const passing = trials.filter((trial) => trial.promptIndex === promptIndex && trial.verdict === 'pass');
    if (passing.length === 0)
      return notSaved(`no trial of prompt ${promptIndex + 1} passed, so there is no tape to keep`);
    const trial = passing.find(({ recorded }) => mayBeSilent || recorded?.length);
    if (!trial)
      return notSaved('nothing was recorded: the agent sent no request to ANTHROPIC_BASE_URL or OPENAI_BASE_URL');
    kept.push(trial);
  }
  saveTape(tapeFile(pairing), {
    ...metadata,
    recordings: kept.map(({ recorded = [] }) => recorded),
    verdicts: [...metadata.verdicts, ...kept.flatMap(({ judgeVerdict }) => judgeVerdict ?? [])],
  });
  return [];
}
