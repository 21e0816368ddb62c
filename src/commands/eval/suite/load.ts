import { MASK } from '../../../contract/agent-settings.js';
import type { Contract } from '../../../contract/contract.js';
import type { RootedContract } from '../../../contract/locator.js';
import { disk } from '../../../files/disk.js';
import { displayPath } from '../../../files/paths.js';
import { show } from '../../../model/wording.js';
import { choice, NOTES, object, text, unread } from '../../../settings/declared.js';
import { SettingsFile } from '../../../settings/file.js';
import { Setting } from '../../../settings/setting.js';
import { API_NAMES } from '../model/apis.js';
import { CASE, readCase } from './case.js';
import { ARGV, filled, WORD } from './forms.js';
import type { Agent, Suite } from './suite.js';

const VARIABLE = WORD.map((value, setting) =>
  /^[^=\0]+$/.test(setting.key)
    ? ([setting.key, value] as const)
    : setting.refuse(`${show(setting.key)} cannot be the name of a variable`),
);

const AGENT = object({
  command: ARGV.neededKey(
    'The program and its arguments, with no shell. They may hold {prompt}, {workspace} and {root}.',
  ),
  env: VARIABLE.entries('an object of variables and their values').key('Variables to add to its environment.', []),
}).map(({ command, env }): Agent => ({ name: undefined, command, env: Object.fromEntries(env) }));

const NOTHING_RUNS = ', so nothing would run';
/** A case, which is read once the defaults are known. */
const UNREAD_CASE = unread({ $ref: '#/definitions/case' });

export const SUITE = object(
  {
    agent: AGENT.key('The agent to run.'),
    agents: filled(
      AGENT.map((agent, { key }) => ({ ...agent, name: key })).entries('an object of names and agents'),
      NOTHING_RUNS,
    ).key('For each name, an agent. Every case is run on each.'),
    judge: object({
      api: choice(API_NAMES).neededKey('Its API.'),
      model: text('the name of a model').neededKey('Its name.'),
    }).key('The model that judges a rubric.'),
    defaults: UNREAD_CASE.map((defaults) => CASE.checkKeys(defaults)).key(
      'Keys that every case has, unless it sets them itself.',
    ),
    cases: filled(UNREAD_CASE.entries('an object of names and cases'), NOTHING_RUNS).key('For each name, a case.', []),
    volatile: MASK.list('regexes').key(
      'Regexes of text in requests that changes from run to run, which tapes are to pass over.',
      [],
    ),
    ...NOTES,
  },
  { wanted: 'a suite, with agent and cases' },
)
  .with({ required: ['cases'], oneOf: [{ required: ['agent'] }, { required: ['agents'] }] })
  .map(({ agent, agents, judge, defaults, cases, volatile }, top, contract: Contract) => {
    if (!top.get('cases')) top.note('a suite needs "cases"');
    if (top.get('agent')) top.get('agents')?.note('a suite has "agent" or "agents", not both');
    else if (!top.get('agents')) top.note('a suite needs "agent"');
    const context = { contract, hasJudge: top.get('judge') !== undefined };
    const read = cases.flatMap((each) => each.attempt(() => readCase(each, defaults, context)) ?? []);
    return { agents: agents ?? (agent ? [agent] : []), judge, volatile, cases: read };
  });

/** Throws a ContractError with every mistake in the file. */
export function loadSuite(path: string, { contract, root }: RootedContract, cwd: string): Suite {
  const name = displayPath(cwd, path);
  const file = new SettingsFile(disk, path, name, { label: name });
  const top = new Setting(file.data, []);
  const suite = top.attempt(() => SUITE.read(top, contract));
  file.throwIfMistakes(top.mistakes);
  return { ...suite, file: path, name, contract, root } as Suite;
}
