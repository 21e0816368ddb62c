import type { Band } from './suite/trials.js';

const Z_95 = 1.959964;

export interface Tally {
  readonly runs: number;
  readonly passed: number;
}

/** Wilson's 95% interval for the pass rate. Unlike the normal interval, it stays wide when a few runs all pass. */
export function wilsonInterval({ runs, passed }: Tally): [low: number, high: number] {
  if (runs === 0) return [0, 1];
  const square = Z_95 ** 2;
  const spread = Z_95 * Math.sqrt((passed * (runs - passed)) / runs + square / 4);
  const bound = (sign: number): number => (passed + square / 2 + sign * spread) / (runs + square);
  return [passed === 0 ? 0 : bound(-1), passed === runs ? 1 : bound(1)];
}

/** The k of pass^k in reports. */
export function reportedK({ runs }: Tally): number {
  return Math.min(runs, 3);
}

/** pass^k: the chance that k trials, drawn from the tally, all pass. */
export function passPowerK(k: number, { runs, passed }: Tally): number {
  return passed < k ? 0 : Math.exp(logChoose(passed, k) - logChoose(runs, k));
}

/** Fisher's exact test, one-sided: the chance that `now` gets so few of the passes, if the true rate is unchanged. */
export function chanceOfDrop(before: Tally, now: Tally): number {
  const passes = before.passed + now.passed;
  const all = logChoose(before.runs + now.runs, passes);
  let chance = 0;
  for (let own = Math.max(0, passes - before.runs); own <= now.passed; own++)
    chance += Math.exp(logChoose(now.runs, own) + logChoose(before.runs, passes - own) - all);
  return Math.min(1, chance);
}

function logChoose(n: number, k: number): number {
  let sum = 0;
  for (let index = 1; index <= Math.min(k, n - k); index++) sum += Math.log((n - index + 1) / index);
  return sum;
}

/** Scales the band to another number of trials. Rounds up, so that the band never gets looser. */
export function scaleBand(band: Band, runs: number): Band {
  return { ...band, runs, pass: Math.ceil((band.pass * runs) / band.runs) };
}
