import type { Contract } from '../../contract/contract.js';
import { NOTE_KEYS } from '../../contract/form.js';
import { readGlobList } from '../../contract/glob-list.js';
import { oneLine } from '../../directives/forms.js';
import { isObject } from '../../model/data.js';
import { toJson } from '../../model/json.js';
import type { Setting } from '../../settings/setting.js';
import { readFilled, readInnerPath, readWord } from './forms.js';
import { readBenchmark, readOutcome, readSecurity } from './read-assertions.js';
import type { Band, Case, ScriptStep } from './suite.js';

export const CASE_KEYS = [
  ...['workspace', 'exclude', 'files', 'prompt', 'prompts', 'timeout'],
  ...['outcome', 'examples', 'security', 'benchmark', 'trials', 'script'],
];

const DEFAULT_TIMEOUT = 300;
const MAX_RUNS = 9999;

export function readCase(setting: Setting, contract: Contract): Case {
  setting.object([...CASE_KEYS, ...NOTE_KEYS], 'a case, with a prompt and an outcome');
  const examples = setting.optional('examples', (each) => readFilled(each, ['good', 'bad']));
  const folders = (key: string): string[] =>
    examples?.optional(key, (list) => list.filledList('folders', (folder) => readInnerPath(folder))) ?? [];
  return {
    name: setting.key,
    workspace: setting.optional('workspace', (folder) => readInnerPath(folder)),
    exclude: setting.optional('exclude', (globs) => readGlobList(globs)) ?? [],
    files: setting.optional('files', (files) => files.entries('an object of paths and their text', readFile)) ?? [],
    prompts: readPrompts(setting),
    timeout: setting.optional('timeout', (seconds) => seconds.positive()) ?? DEFAULT_TIMEOUT,
    outcome: readOutcome(setting.get('outcome'), contract),
    examples: { good: folders('good'), bad: folders('bad') },
    security: readSecurity(setting.get('security')),
    benchmark: setting.optional('benchmark', readBenchmark) ?? {},
    band: setting.optional('trials', readBand) ?? { runs: 1, pass: 1, why: undefined },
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

function readPrompts(setting: Setting): string[] {
  const [one, variants] = [setting.get('prompt'), setting.get('prompts')];
  if (one && variants) variants.note('a case has "prompt" or "prompts", not both');
  if (!one && !variants) setting.note(`${setting.label} needs "prompt"`);
  const read = (prompt: Setting): string => prompt.text() && readWord(prompt);
  return variants?.attempt(() => variants.filledList('prompts', read)) ?? one?.attempt(() => [read(one)]) ?? [];
}

function readBand(setting: Setting): Band {
  readFilled(setting, ['runs', 'pass', 'why']);
  const positive = (count: Setting): number =>
    count.count() >= 1 && count.count() <= MAX_RUNS ? count.count() : count.refuseKind(`from 1 to ${MAX_RUNS}`);
  const runs = setting.needed('runs', positive) ?? setting.giveUp();
  const pass = setting.optional('pass', positive) ?? runs;
  if (pass > runs) setting.refuse(`${pass} of ${runs} trials can never pass`);
  if (pass < runs && !setting.get('why'))
    setting.refuse(`a band of ${pass} of ${runs} needs its "why": say which misses are noise, and which a regression`);
  return { runs, pass, why: setting.optional('why', (why) => oneLine(why.text())) };
}

function readScript(setting: Setting): ScriptStep[] {
  const known = setting.mistakes.length;
  const steps = setting.filledList('steps', readStep);
  if (setting.mistakes.length === known && !('text' in (steps.at(-1) ?? {})))
    setting.refuse('a script ends with the final message, as { text: … }');
  return steps;
}

function readStep(setting: Setting): ScriptStep {
  setting.object(['tool', 'input', 'text'], 'a call, as { tool, input }, or a message, as { text }');
  const [tool, input, text] = ['tool', 'input', 'text'].map((key) => setting.get(key));
  if (text && !tool && !input) return { text: text.text() };
  if (text || !tool) return setting.refuse('a step has "tool" and "input", or else "text"');
  if (input && !isObject(input.data)) input.refuseKind('an object of arguments');
  return { tool: tool.text('the name of a tool'), input: input?.data ?? {} };
}
