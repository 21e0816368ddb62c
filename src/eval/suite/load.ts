import { readMask } from '../../contract/agent-settings.js';
import type { Contract } from '../../contract/contract.js';
import { NOTE_KEYS } from '../../contract/form.js';
import type { RootedContract } from '../../contract/resolve.js';
import { show } from '../../model/wording.js';
import { SettingsFile } from '../../settings/file.js';
import { Setting } from '../../settings/setting.js';
import { disk } from '../../sources/disk.js';
import { displayPath } from '../../sources/paths.js';
import { readArgv, readWord } from './forms.js';
import { readCase } from './read-case.js';
import type { Case, Suite } from './suite.js';

export const SUITE_KEYS = ['agent', 'cases', 'volatile'];

/** Throws a ContractError with every mistake in the file. */
export function loadSuite(path: string, { contract, root }: RootedContract, cwd: string): Suite {
  const name = displayPath(cwd, path);
  const file = new SettingsFile(disk, path, name, name);
  const top = new Setting(file.data, []);
  const suite = top.attempt(() => {
    top.object([...SUITE_KEYS, ...NOTE_KEYS], 'a suite, with agent and cases');
    for (const key of ['agent', 'cases']) if (!top.get(key)) top.note(`a suite needs "${key}"`);
    const agent = top.optional('agent', (setting) => setting.object(['command', 'env']));
    return {
      command: agent?.needed('command', readArgv),
      env: Object.fromEntries(agent?.optional('env', readVariables) ?? []),
      volatile: top.optional('volatile', (regexes) => regexes.list('regexes', readMask)) ?? [],
      cases: top.optional('cases', (cases) => readCases(cases, contract)),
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

function readCases(setting: Setting, contract: Contract): Case[] {
  const cases = setting.entries('an object of names and cases', (each) => readCase(each, contract));
  return setting.memberKeys.length > 0 ? cases : setting.refuse('"cases" is empty, so nothing would run');
}
