// Readers for the kinds of setting that several keys of a suite share.

import { readGlob } from '../../../directives/forms.js';
import { resolvePath } from '../../../files/paths.js';
import { toText } from '../../../model/json.js';
import { listed, show } from '../../../model/wording.js';
import { isExact } from '../../../numbers/exact.js';
import type { Setting } from '../../../settings/setting.js';
import { type Glob, hasWildcards } from '../../../util/glob.js';
import type { Argv } from './suite.js';

/** An argument or the value of a variable, where YAML lets `5` stand for `"5"`. */
export function readWord(setting: Setting): string {
  const { data } = setting;
  if (typeof data !== 'string' && typeof data !== 'boolean' && !isExact(data)) setting.refuseKind('text');
  const word = toText(data);
  return word.includes('\0') ? setting.refuse(`${setting.label} cannot hold a NUL character`) : word;
}

export function readArgv(setting: Setting): Argv {
  if (!Array.isArray(setting.data))
    setting.refuseKind('a list of a program and its arguments, such as [node, check.mjs]; there is no shell');
  const [program, ...args] = setting.filledList('program and its arguments', readWord);
  if (program === '') setting.refuse('the name of the program is empty');
  return program === undefined ? setting.giveUp() : [program, ...args];
}

/** From the root, which is the empty path. */
export function readInnerPath(setting: Setting, text = setting.text('a path')): string {
  const path = text.includes('\0') ? undefined : resolvePath('', text);
  return path ?? setting.refuse(`${show(text)} leads out of the root, where the paths of a suite start`);
}

export function readToolNames(setting: Setting): string[] {
  return setting.filledList('tool names', (name) => name.text('the name of a tool'));
}

/** `a.json` is that one file, while `*.json` matches at any depth. */
export function readPathGlob(setting: Setting, text = setting.text('a path or a glob')): Glob {
  return readGlob(setting, { anyDepth: hasWildcards(text), dot: true }, text);
}

/** Reads an object that must not be empty. */
export function readFilled(setting: Setting, keys: readonly string[]): Setting {
  setting.object(keys);
  return setting.memberKeys.length > 0
    ? setting
    : setting.refuse(`${setting.label} is empty; give ${listed(keys, 'or')}`);
}
