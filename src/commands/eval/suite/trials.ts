import { oneLine } from '../../../directives/forms.js';
import { textAt } from '../../../model/data.js';
import { COUNT, object, text } from '../../../settings/declared.js';
import { FILLED } from './forms.js';

/** `pass` of `runs` trials must pass. A percentage is stored as a count out of 10,000. */
export interface Band {
  readonly runs: number;
  readonly pass: number;
  readonly why: string | undefined;
}

/** How often each prompt is run, and the share of all trials that must pass. */
interface Trials {
  readonly runs: number;
  readonly band: Band;
}

const MAX_RUNS = 9999;
const HUNDRED_PERCENT = 10_000;

const RUNS = COUNT.with({ minimum: 1, maximum: MAX_RUNS }).map((count, setting) =>
  count >= 1 && count <= MAX_RUNS ? count : setting.refuseType(`from 1 to ${MAX_RUNS}`),
);

/** A whole number of hundredths of a percent, so that 95% of 20 is exactly 19. */
const PERCENT = text()
  .with({ pattern: '^[0-9]+(\\.[0-9]{1,2})? ?%$' })
  .map((written, setting) => {
    const hundredths = Math.round(Number(/^\d+(?:\.\d\d?)?(?= ?%$)/.exec(written)?.[0]) * 100);
    return hundredths > 0 && hundredths <= HUNDRED_PERCENT
      ? hundredths
      : setting.refuseType('above 0% and at most 100%, with at most two decimals');
  });

export const ONE_TRIAL: Trials = { runs: 1, band: { runs: 1, pass: 1, why: undefined } };

export const TRIALS = object(
  {
    runs: RUNS.key('Trials for each prompt.'),
    pass: RUNS.or(PERCENT).key('How many of them must pass, or what percentage of all trials; all unless set.'),
    why: text().map(oneLine).key('The reason for a band that allows misses.'),
  },
  FILLED,
)
  .with({ anyOf: [{ required: ['runs'] }, { required: ['pass'], properties: { pass: PERCENT.schema } }] })
  .map((given, setting): Trials => {
    const percent = textAt(setting.data, 'pass');
    if (!setting.get('runs') && percent === undefined) setting.refuse(`${setting.label} needs "runs"`);
    const runs = setting.get('runs') ? (given.runs ?? setting.giveUp()) : 1;
    const all = percent === undefined ? runs : HUNDRED_PERCENT;
    const { pass = all, why } = given;
    if (pass > all) setting.refuse(`${pass} of ${runs} trials can never pass`);
    if (pass < all && !setting.get('why'))
      setting.refuse(
        `a band of ${percent ?? `${pass} of ${runs}`} needs its "why": say which misses are noise, and which a regression`,
      );
    return { runs, band: { runs: all, pass, why } };
  });
