// The runs of a command or a tool in an agent's call.

/** What a rule of `ran` asks for: a command as it is written in the contract, or a pattern for a tool's name. */
export interface Wanted {
  readonly command?: string | undefined;
  readonly tool?: string | undefined;
}

export interface CommandRun {
  readonly scope: RunScope;
  /** The call can succeed although the run failed, or the other way round. */
  readonly isMasked: boolean;
}

import type * as Util from 'node:util';
import { escapeRegex, lazyRegex } from '../../util/regex.js';
import { simpleCommandsOf } from '../shell.js';
import { matcherFor, type RunScope } from './match.js';

const COUNT = String.raw`(?<![\w./-])[1-9]\d*`;
/** How test runners count failures. "5 failed attempts", in the name of a test, does not match. */
const FAILURES = lazyRegex(() => {
  const forms = [
    String.raw`(?<!attempt |try )${COUNT} (?:(?:test|spec|check|example|suite|file|assertion)s? )?(?:fail|failed|failing|failures?)(?![\w:=]| (?!in |out of |tests?\b|of )[a-z])`,
    String.raw`(?<!expected )\b(?:fail|failed|failures?|errors)(?: ?[:=] *| +(?=\d+$))[1-9]\d*`,
    String.raw`(?:found |[,=] )${COUNT} errors?\b`,
    String.raw`^(?:--- )?FAIL\b|^\[ +FAILED +\]|\bSome tests failed|^error: could not compile|^npm (?:ERR!|error) (?:Test|Lifecycle script .*) failed`,
  ];
  return new RegExp(forms.map((form) => `(?:${form})`).join('|'), 'im');
});

/** The words in which the output counts failures, such as "3 failed". */
export function failuresIn(output: string): string | undefined {
  const { stripVTControlCharacters } = require('node:util') as typeof Util;
  return FAILURES().exec(stripVTControlCharacters(output))?.[0];
}

/** `*` stands for any text. */
export function matchesToolPattern(patterns: readonly string[], tool: string): boolean {
  return patterns.some((pattern) => new RegExp(`^${pattern.split('*').map(escapeRegex).join('.*')}$`, 's').test(tool));
}

/** `command` is set for a call of a shell. */
export function runsIn(wanted: Wanted, tool: string, command: string | undefined): CommandRun[] {
  if (wanted.command === undefined)
    return matchesToolPattern([wanted.tool ?? ''], tool)
      ? [{ scope: { operands: [], filters: [] }, isMasked: false }]
      : [];
  const match = matcherFor(wanted.command);
  let folder: string | undefined;
  return simpleCommandsOf(command ?? '').flatMap(({ words, isMasked }) => {
    if (words[0] === 'cd') folder = words[1] === '-' ? undefined : words[1];
    const scope = match(words);
    return scope ? { scope: { ...scope, folder }, isMasked } : [];
  });
}
