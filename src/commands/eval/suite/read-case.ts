import type { Contract } from '../../../contract/contract.js';
import { NOTE_KEYS } from '../../../contract/form.js';
import { readGlobList } from '../../../contract/glob-list.js';
import { oneLine } from '../../../directives/forms.js';
import { isObject } from '../../../model/data.js';
import type { Task } from '../../../model/inputs.js';
import { toJson } from '../../../model/json.js';
import { show } from '../../../model/wording.js';
import type { Setting } from '../../../settings/setting.js';
import { nearest } from '../../../util/nearest.js';
import { readArgv, readFilled, readInnerPath, readWord } from './forms.js';
import { fillIn } from './placeholders.js';
import { readBenchmark, readOutcome, readSecurity } from './read-assertions.js';
import { readExamples, readScript } from './read-runs.js';
import type { Case, Trials } from './suite.js';

export const CASE_KEYS = [
  ...['workspace', 'exclude', 'files', 'setup', 'prompt', 'prompts', 'timeout', 'tags', 'quarantined'],
  ...['outcome', 'examples', 'security', 'benchmark', 'trials', 'script'],
];

const DEFAULT_TIMEOUT = 300;
const MAX_RUNS = 9999;

export function readCase(setting: Setting, contract: Contract, hasJudge: boolean): Case {
  setting.object([...CASE_KEYS, ...NOTE_KEYS], 'a case, with a prompt and an outcome');
  return {
    name: setting.key,
    workspace: setting.optional('workspace', (folder) => readInnerPath(folder)),
    exclude: setting.optional('exclude', (globs) => readGlobList(globs)) ?? [],
    files: setting.optional('files', (files) => files.entries('an object of paths and their text', readFile)) ?? [],
    setup: setting.optional('setup', (commands) => commands.list('commands', readArgv)) ?? [],
    prompts: readPrompts(setting),
    tags: setting.optional('tags', (tags) => tags.list('tags', (tag) => tag.text('a tag'))) ?? [],
    quarantined: setting.optional('quarantined', (why) => oneLine(why.text('the reason why'))),
    timeout: setting.optional('timeout', (seconds) => seconds.positive()) ?? DEFAULT_TIMEOUT,
    outcome: readOutcome(setting.get('outcome'), contract, hasJudge),
    examples: setting.optional('examples', readExamples) ?? { good: [], bad: [] },
    security: readSecurity(setting.get('security')),
    benchmark: setting.optional('benchmark', readBenchmark) ?? {},
    trials: setting.optional('trials', readTrials) ?? { runs: 1, band: { runs: 1, pass: 1, why: undefined } },
    script: setting.optional('script', readScript),
  };
}

/** A list or an object is written as JSON. */
function readFile(setting: Setting): [string, string] {
  const { data } = setting;
  const path = readInnerPath(setting, setting.key) || setting.refuse('a file needs a name');
  if (typeof data === 'string') return [path, data];
  return Array.isArray(data) || isObject(data) ? [path, `${toJson(data, '')}\n`] : setting.refuseKind('text');
}

function readPrompts(setting: Setting): Task[] {
  const [one, variants] = [setting.get('prompt'), setting.get('prompts')];
  if (one && variants) variants.note('a case has "prompt" or "prompts", not both');
  if (!one && !variants) setting.note(`${setting.label} needs "prompt"`);
  return (
    variants?.attempt(() => variants.filledList('prompts', readPrompt)) ?? one?.attempt(() => [readPrompt(one)]) ?? []
  );
}

function readPrompt(setting: Setting): Task {
  const textOf = (text: Setting): string => (typeof text.data === 'string' ? readWord(text) : text.refuseKind('text'));
  if (!isObject(setting.data)) return { prompt: textOf(setting), vars: {} };
  setting.object(['prompt', 'vars']);
  const vars =
    setting.optional('vars', (each) =>
      isObject(each.data) ? each.data : each.refuseKind('an object of names and values'),
    ) ?? {};
  const text = setting.needed('prompt', textOf) ?? setting.giveUp();
  // Other braces, as in code, stay as they are.
  for (const [, name = ''] of text.matchAll(/\{(\w+)\}/g)) {
    const unused = Object.keys(vars).filter((each) => !text.includes(`{${each}}`));
    const near = Object.hasOwn(vars, name) ? undefined : nearest(name, unused);
    if (near !== undefined) setting.get('prompt')?.note(`"vars" has no ${show(name)}; did you mean ${show(near)}?`);
  }
  return { prompt: fillIn(text, vars), vars };
}

function readTrials(setting: Setting): Trials {
  readFilled(setting, ['runs', 'pass', 'why']);
  const positive = (count: Setting): number =>
    count.count() >= 1 && count.count() <= MAX_RUNS ? count.count() : count.refuseKind(`from 1 to ${MAX_RUNS}`);
  const written = setting.get('pass')?.data;
  const isPercent = typeof written === 'string' && written.endsWith('%');
  const runs = isPercent && !setting.get('runs') ? 1 : (setting.needed('runs', positive) ?? setting.giveUp());
  const all = isPercent ? 10_000 : runs;
  const pass = setting.optional('pass', isPercent ? readHundredths : positive) ?? all;
  if (pass > all) setting.refuse(`${pass} of ${runs} trials can never pass`);
  if (pass < all && !setting.get('why'))
    setting.refuse(
      `a band of ${isPercent ? written : `${pass} of ${runs}`} needs its "why": say which misses are noise, and which a regression`,
    );
  return { runs, band: { runs: all, pass, why: setting.optional('why', (why) => oneLine(why.text())) } };
}

/** A whole number of hundredths of a percent, so that 95% of 20 is exactly 19. */
function readHundredths(setting: Setting): number {
  const hundredths = Math.round(Number(/^\d+(?:\.\d\d?)?(?= ?%$)/.exec(setting.text())?.[0]) * 100);
  return hundredths > 0 && hundredths <= 10_000
    ? hundredths
    : setting.refuseKind('above 0% and at most 100%, with at most two decimals');
}
