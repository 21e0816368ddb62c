import { readMask } from '../../../contract/agent-settings.js';
import { NOTE_KEYS } from '../../../contract/form.js';
import type { RootedContract } from '../../../contract/locator.js';
import { disk } from '../../../files/disk.js';
import { displayPath } from '../../../files/paths.js';
import { show } from '../../../model/wording.js';
import { SettingsFile } from '../../../settings/file.js';
import { Setting } from '../../../settings/setting.js';
import { API_NAMES } from '../model/apis.js';
import { withDefaults } from './defaults.js';
import { readArgv, readWord } from './forms.js';
import { CASE_KEYS, readCase } from './read-case.js';
import type { Agent, Judge, Suite } from './suite.js';

export const SUITE_KEYS = ['agent', 'agents', 'judge', 'defaults', 'cases', 'volatile'];

/** Throws a ContractError with every mistake in the file. */
export function loadSuite(path: string, { contract, root }: RootedContract, cwd: string): Suite {
  const name = displayPath(cwd, path);
  const file = new SettingsFile(disk, path, name, name);
  const top = new Setting(file.data, []);
  const suite = top.attempt(() => {
    top.object([...SUITE_KEYS, ...NOTE_KEYS], 'a suite, with agent and cases');
    if (!top.get('cases')) top.note('a suite needs "cases"');
    const defaults = top.optional('defaults', (setting) => setting.object([...CASE_KEYS, ...NOTE_KEYS]));
    const hasJudge = top.get('judge') !== undefined;
    return {
      agents: readAgents(top),
      judge: top.optional('judge', readJudge),
      volatile: top.optional('volatile', (regexes) => regexes.list('regexes', readMask)) ?? [],
      cases: top.optional('cases', (cases) =>
        readFilledEntries(cases, 'cases', (each) => readCase(withDefaults(each, defaults), contract, hasJudge)),
      ),
    };
  });
  file.refuseIfMistaken(top.mistakes);
  return { ...suite, file: path, name, contract, root } as Suite;
}

function readVariables(setting: Setting): [string, string][] {
  return setting.entries('an object of variables and their values', (variable) => {
    if (!/^[^=\0]+$/.test(variable.key)) variable.refuse(`${show(variable.key)} cannot be the name of a variable`);
    return [variable.key, readWord(variable)];
  });
}

function readFilledEntries<Result>(setting: Setting, what: string, read: (each: Setting) => Result): Result[] {
  const all = setting.entries(`an object of names and ${what}`, read);
  return setting.memberKeys.length > 0 ? all : setting.refuse(`"${what}" is empty, so nothing would run`);
}

function readAgents(top: Setting): Agent[] | undefined {
  const [one, several] = [top.get('agent'), top.get('agents')];
  if (one && several) several.note('a suite has "agent" or "agents", not both');
  if (!one && !several) top.note('a suite needs "agent"');
  return (
    several?.attempt(() => readFilledEntries(several, 'agents', (each) => readAgent(each, each.key))) ??
    one?.attempt(() => [readAgent(one, undefined)])
  );
}

function readAgent(setting: Setting, name: string | undefined): Agent {
  setting.object(['command', 'env']);
  const env = Object.fromEntries(setting.optional('env', readVariables) ?? []);
  return { name, env, command: setting.needed('command', readArgv) ?? setting.giveUp() };
}

function readJudge(setting: Setting): Judge {
  setting.object(['api', 'model']);
  const api = setting.needed('api', (name) => name.choice(API_NAMES));
  const model = setting.needed('model', (name) => name.text('the name of a model'));
  return api && model ? { api, model } : setting.giveUp();
}
