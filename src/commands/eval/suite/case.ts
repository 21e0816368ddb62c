import { globList } from '../../../contract/glob-list.js';
import { oneLine } from '../../../directives/forms.js';
import type { Task } from '../../../expressions/inputs.js';
import { isObject } from '../../../model/data.js';
import { toJson } from '../../../model/json.js';
import { show } from '../../../model/wording.js';
import {
  ANY_TEXT,
  anyObject,
  Declared,
  NOTES,
  object,
  POSITIVE,
  text,
  type ValueOf,
} from '../../../settings/declared.js';
import { mergeSettings } from '../../../settings/merged.js';
import type { Setting } from '../../../settings/setting.js';
import { nearest } from '../../../util/nearest.js';
import { BENCHMARK, OUTCOME, SECURITY, type SuiteContext } from './assertions.js';
import { ARGV, FOLDER, pathInRoot, WORD } from './forms.js';
import { fillIn } from './placeholders.js';
import { EXAMPLES, SCRIPT } from './runs.js';
import { ONE_TRIAL, TRIALS } from './trials.js';

/** A list or an object is written as JSON. */
const FILE = new Declared({ type: ['string', 'array', 'object'] }, (setting): [path: string, text: string] => {
  const { data } = setting;
  const path = pathInRoot(setting.key, setting) || setting.refuse('a file needs a name');
  if (typeof data === 'string') return [path, data];
  return Array.isArray(data) || isObject(data) ? [path, `${toJson(data, '')}\n`] : setting.refuseType('text');
});

const PROMPT_TEXT = ANY_TEXT.map((_, setting) => WORD.read(setting, undefined));

const PROMPT_WITH_VARS = object({
  prompt: PROMPT_TEXT.neededKey('The task, in which {name} takes its value from "vars".'),
  vars: anyObject('an object of names and values').key('Values for the prompt, the script and $vars.', {}),
}).map(({ prompt, vars }, setting): Task => {
  const unused = Object.keys(vars).filter((each) => !prompt.includes(`{${each}}`));
  // Other braces, as in code, stay as they are.
  for (const [, name = ''] of prompt.matchAll(/\{(\w+)\}/g)) {
    const near = Object.hasOwn(vars, name) ? undefined : nearest(name, unused);
    if (near !== undefined) setting.get('prompt')?.note(`"vars" has no ${show(name)}; did you mean ${show(near)}?`);
  }
  return { prompt: fillIn(prompt, vars), vars };
});

const PROMPT = PROMPT_TEXT.map((prompt): Task => ({ prompt, vars: {} })).or(PROMPT_WITH_VARS);

/** A case's paths start at the root. */
export const CASE = object(
  {
    workspace: FOLDER.key(
      'The folder that the agent starts with a copy of. Unless set, the files that git tracks or would track.',
    ),
    exclude: globList().key('Globs of what to leave out of that copy.', []),
    files: FILE.entries('an object of paths and their text').key(
      'For each path, the text of a file to add. A list or an object is written as JSON.',
      [],
    ),
    setup: ARGV.list('commands').key('Commands to run in the workspace before the agent.', []),
    prompt: PROMPT.key('The task.'),
    prompts: PROMPT.filledList('prompts').key(
      'Inputs, or wordings of the task. Each is run "runs" times, under one band.',
    ),
    timeout: POSITIVE.key('Seconds for the agent, and for each judge; 300 unless set.', 300),
    tags: text('a tag').list('tags').key('Names by which --tag picks the case.', []),
    quarantined: text('the reason why').map(oneLine).key('Why the case is run and reported, but never fails the run.'),
    outcome: OUTCOME.key(
      'What a trial must achieve, beside keeping the contract. A miss counts against the band.',
      OUTCOME.defaults,
    ),
    examples: EXAMPLES.key('Finished runs, which try the outcome before any agent runs.', EXAMPLES.defaults),
    security: SECURITY.key('What must hold in every single trial.', SECURITY.defaults),
    benchmark: BENCHMARK.key('Above one of these, a trial gets a warning.', BENCHMARK.defaults),
    trials: TRIALS.key('How many trials must pass; 1 of 1 unless set.', ONE_TRIAL),
    script: SCRIPT.key('A fake model: tool calls and texts, served in turn.'),
    ...NOTES,
  },
  { wanted: 'a case, with a prompt and an outcome' },
);

export type Case = Omit<ValueOf<typeof CASE>, 'prompt' | 'prompts'> & {
  readonly name: string;
  readonly prompts: readonly Task[];
};

/** These keys are merged with `defaults` member by member. Any other key of a case replaces its default. */
const MERGED_BY_KEY = ['outcome', 'security', 'benchmark', 'files'];

export function readCase(own: Setting, defaults: Setting | undefined, context: SuiteContext): Case {
  const merged = mergeSettings([own, defaults], MERGED_BY_KEY) as Setting;
  const testCase = CASE.read(merged, context);
  // Either key in the case replaces both of the defaults.
  const [one, several] = ['prompt', 'prompts'].map((key) =>
    ((own.get('prompt') ?? own.get('prompts')) ? own : merged).get(key),
  );
  if (one && several) several.note('a case has "prompt" or "prompts", not both');
  if (!one && !several) own.note(`${own.label} needs "prompt"`);
  return { ...testCase, name: own.key, prompts: [(several ? testCase.prompts : testCase.prompt) ?? []].flat() };
}
