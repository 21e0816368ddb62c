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
