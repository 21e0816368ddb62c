// The kinds of setting that several keys of a suite share.

import { readGlob } from '../../../directives/forms.js';
import { resolvePath } from '../../../files/paths.js';
import { toText } from '../../../model/json.js';
import { show } from '../../../model/wording.js';
import { isExact } from '../../../numbers/exact.js';
import { Declared, text } from '../../../settings/declared.js';
import type { Setting } from '../../../settings/setting.js';
import { type Glob, hasWildcards } from '../../../util/glob.js';

/** A program and its arguments, run without a shell. */
export type Argv = readonly [string, ...string[]];

/** An argument or the value of a variable, where YAML lets `5` stand for `"5"`. */
export const WORD = new Declared({ type: ['string', 'number', 'boolean'] }, (setting) => {
  const { data } = setting;
  if (typeof data !== 'string' && typeof data !== 'boolean' && !isExact(data)) setting.refuseType('text');
  const word = toText(data);
  return word.includes('\0') ? setting.refuse(`${setting.label} cannot hold a NUL character`) : word;
});

const WORDS = WORD.filledList('program and its arguments');

export const ARGV = new Declared(WORDS.schema, (setting): Argv => {
  if (!Array.isArray(setting.data))
    setting.refuseType('a list of a program and its arguments, such as [node, check.mjs]; there is no shell');
  const [program, ...args] = WORDS.read(setting, undefined);
  return program ? [program, ...args] : setting.refuse('the name of the program is empty');
});

/** Resolves a path from the root. The root itself is the empty path. */
export function pathInRoot(written: string, setting: Setting): string {
  const path = written.includes('\0') ? undefined : resolvePath('', written);
  return path ?? setting.refuse(`${show(written)} leads out of the root, where the paths of a suite start`);
}

/** `a.json` is that one file, while `*.json` matches at any depth. */
export function pathGlob(written: string, setting: Setting): Glob {
  return readGlob(setting, { anyDepth: hasWildcards(written), dot: true }, written);
}

export const FOLDER = text('a path').map(pathInRoot);
export const TOOL_NAME = text('the name of a tool');
export const FILLED = { isFilled: true };

/** Refuses an empty object. `advice` ends the message. */
export function filled<Result, Context>(entries: Declared<Result, Context>, advice: string): Declared<Result, Context> {
  return entries
    .with({ minProperties: 1 })
    .map((all, setting) =>
      setting.memberKeys.length > 0 ? all : setting.refuse(`${setting.label} is empty${advice}`),
    );
}
