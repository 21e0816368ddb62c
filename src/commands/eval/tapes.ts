// Opens a case's tape before the trials, and saves it after them.

import { displayPath } from '../../files/paths.js';
import { plural } from '../../model/wording.js';
import { caution, type EvalFinding, fault } from './finding.js';
import { loadTape, saveTape, type Tape, tapeFile } from './model/tape.js';
import type { Pairing } from './suite/suite.js';
import type { Trial } from './trial.js';

const FRESH_FOR_DAYS = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

/** The tape, or a drift finding that says why it cannot be replayed. */
export function openTape(pairing: Pairing, cwd: string): { tape?: Tape; remarks: EvalFinding[] } {
  const file = tapeFile(pairing);
  const name = displayPath(cwd, file);
  const tape = loadTape(file, name);
  const drift = (reason: string): { remarks: EvalFinding[] } => ({ remarks: [fault('case', 'drift', reason)] });
  if (!tape) return drift(`there is no tape ${name}`);
  const [taped, wanted] = [tape.recordings.length, pairing.testCase.prompts.length];
  if (taped !== wanted) return drift(`the tape is for ${plural(taped, 'prompt')}, and the case has ${wanted}`);
  const days = (Date.now() - Date.parse(tape.lineage.date)) / DAY_MS;
  const warning = `the tape is ${Math.floor(days)} days old, and the model may answer otherwise by now`;
  return { tape, remarks: days > FRESH_FOR_DAYS ? [caution('case', 'tape', warning)] : [] };
}

/** Saves the first passing trial of each prompt. If a prompt has none, the old tape stays and a finding says why. */
export function keepTape(pairing: Pairing, trials: readonly Trial[], known: Omit<Tape, 'recordings'>): EvalFinding[] {
  const { prompts, script, outcome } = pairing.testCase;
  const mayBeSilent = script !== undefined || (outcome.model_calls !== undefined && !outcome.model_calls.min);
  const notKept = (reason: string): EvalFinding[] => [fault('case', 'tape', reason)];
  const kept: Trial[] = [];
  for (const variant of prompts.keys()) {
    const passing = trials.filter((trial) => trial.variant === variant && trial.verdict === 'pass');
    if (passing.length === 0) return notKept(`no trial of prompt ${variant + 1} passed, so there is no tape to keep`);
    const trial = passing.find(({ recorded }) => mayBeSilent || recorded?.length);
    if (!trial)
      return notKept('nothing was recorded: the agent sent no request to ANTHROPIC_BASE_URL or OPENAI_BASE_URL');
    kept.push(trial);
  }
  saveTape(tapeFile(pairing), {
    ...known,
    recordings: kept.map(({ recorded = [] }) => recorded),
    verdicts: [...known.verdicts, ...kept.flatMap(({ ruling }) => ruling ?? [])],
  });
  return [];
}
