import { messageOf } from './errors.js';

const DELIMITED = /^\/(.+)\/([a-z]*)$/s;

/**
 * Compiles in Unicode mode where the pattern allows it, so that `.` is a whole character and `\-` still works.
 * The result keeps no state between matches. Throws a SyntaxError that says what is wrong.
 */
export function compileRegex(source: string, flags = ''): RegExp {
  if (!/^[gimsuv]*$/.test(flags)) throw new SyntaxError(`"${flags}" holds a flag other than i, m, s, u and v`);
  const stateless = flags.replace('g', '');
  // Outside Unicode mode a misspelt \p{…} would match the letter p, in silence.
  const modes = /[uv]/.test(flags) ? [''] : /\\[pP]\{/.test(source) ? ['u'] : ['u', ''];
  let failure: unknown;
  for (const mode of modes) {
    try {
      return new RegExp(source, stateless + mode);
    } catch (error) {
      failure = error;
    }
  }
  throw new SyntaxError(messageOf(failure).replace(/^.*: /s, '').toLowerCase());
}

/** The regex in a title or phrase written `/…/flags`, or undefined for ordinary text such as `/usr/bin`. */
export function delimitedRegex(text: string): RegExp | undefined {
  const [, source, flags = ''] = DELIMITED.exec(text) ?? [];
  return source === undefined || /[^dgimsuvy]/.test(flags) ? undefined : compileRegex(source, flags);
}

/** Text that is always a regex. Slashes are literal, as in `/api/`, unless flags or an anchor show otherwise. */
export function patternRegex(text: string): RegExp {
  return (/^\/\^|\$\/$|\/[gimsu]+$/.test(text) ? delimitedRegex(text) : undefined) ?? compileRegex(text);
}

export function everyMatchOf(regex: RegExp): RegExp {
  return new RegExp(regex.source, `${regex.flags}g`);
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** As its author would write it, without the flag that `compileRegex` adds. */
export function showRegex(regex: RegExp): string {
  return `/${regex.source}/${regex.flags.replace('u', '')}`;
}

/** V8 compiles a regex straight to machine code if its first subject is this long. */
export const LONG_SUBJECT = ':'.repeat(1001);

/**
 * For a large regex, whose bytecode would take several milliseconds to compile and then be used only once.
 * V8 keeps separate code for texts of one and of two bytes a character, so it gets a bit of the text to come.
 */
export function precompiled(regex: RegExp, text: string): RegExp {
  (LONG_SUBJECT + text.slice(0, 16)).search(regex);
  return regex;
}

/** As `matchAll`, which works on a copy of the regex and so compiles it again. The regex must match no empty text. */
export function allMatches(text: string, regex: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) matches.push(match);
  return matches;
}
