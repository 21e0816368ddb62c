import { messageOf } from './errors.js';

const DELIMITED = /^\/(.+)\/([a-z]*)$/s;

/**
 * Compiles in Unicode mode where the pattern allows it, so that `.` is a whole character and `\-` still works.
 * The result keeps no state between matches. Throws a SyntaxError that says what is wrong.
 */
export function compileRegex(source: string, flags = ''): RegExp {
  if (!/^[gimsuv]*$/.test(flags)) throw new SyntaxError(`"${flags}" holds a flag other than i, m, s, u and v`);
  const stateless = flags.replace('g', '');
  // Outside Unicode mode, a misspelt \p{…} would silently match the letter p.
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

/** Compiles text that is always a regex. Outer slashes are literal, as in `/api/`, unless it has flags or an anchor. */
export function patternRegex(text: string): RegExp {
  return (/^\/\^|\$\/$|\/[gimsu]+$/.test(text) ? delimitedRegex(text) : undefined) ?? compileRegex(text);
}

export function everyMatchOf(regex: RegExp): RegExp {
  return new RegExp(regex.source, `${regex.flags}g`);
}

export function escapeRegex(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The regex as written in a contract, without the flag that `compileRegex` adds. */
export function showRegex(regex: RegExp): string {
  return `/${regex.source}/${regex.flags.replace('u', '')}`;
}

/** V8 compiles a regex straight to machine code if its first subject is this long. */
const LONG_SUBJECT = ':'.repeat(1001);

/**
 * Compiles a large regex straight to machine code, since its bytecode would take milliseconds and be used only once. V8
 * keeps separate code for one-byte and two-byte strings, so the subject includes a sample of `text`.
 */
export function precompiled(regex: RegExp, text: string): RegExp {
  (LONG_SUBJECT + text.slice(0, 16)).search(regex);
  return regex;
}

/** Like `matchAll`, but without copying and recompiling the regex. The regex must never match empty text. */
export function allMatches(text: string, regex: RegExp): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  regex.lastIndex = 0;
  for (let match = regex.exec(text); match; match = regex.exec(text)) matches.push(match);
  return matches;
}

/** For a regex with `\p{…}`, which takes a third of a millisecond to create, even if a hook never uses it. */
export function lazyRegex(create: () => RegExp): () => RegExp {
  let regex: RegExp | undefined;
  return () => {
    regex ??= create();
    return regex;
  };
}
