import type picomatch from 'picomatch';

type Test = (path: string) => boolean;

const EXTGLOB = /[?*+@!]\(/;
const SLASH_IN_GROUP = /[{(][^})]*\//;

export function hasWildcards(glob: string): boolean {
  return /[*?[{\\]/.test(glob) || EXTGLOB.test(glob);
}

/** macOS stores accents decomposed, and people type them composed. */
export function composed(text: string): string {
  return /[\u0300-\uffff]/.test(text) ? text.normalize('NFC') : text;
}

/** Makes the brackets in `report (final).md` plain characters, which glob libraries would read as a regex group. */
export function withPlainParentheses(glob: string): string {
  return EXTGLOB.test(glob) ? glob : glob.replace(/(?<!\\)[()|]/g, '\\$&');
}

/** For plain names with `*` and `{a,b}`, as most globs are. Loading the library takes longer than checking a file. */
function simpleRegex(glob: string): RegExp | undefined {
  if (!/^(?:[\w./-]|\*(?!\*)|\{[\w-]+(?:,[\w-]+)+\})+$/.test(glob) || /(?:^|\/)\.|\/\/|\.\*|\*.*\*.*\*.*\*/.test(glob))
    return undefined;
  const source = glob
    .replaceAll('.', '\\.')
    .replace(/\{(.*?)\}/g, (_, names: string) => `(?:${names.replaceAll(',', '|')})`);
  return new RegExp(`^${source.replace(/(?<=^|\/)\*/g, '(?=[^./])*').replaceAll('*', '[^/]*')}$`);
}

function compile(glob: string, dot: boolean): Test {
  if (!hasWildcards(glob)) return (path) => path === glob;
  const simple = dot ? undefined : simpleRegex(glob);
  if (simple) return (path) => simple.test(path);
  const { makeRe } = require('picomatch') as typeof picomatch;
  const regex = makeRe(withPlainParentheses(glob), { dot, flags: 's', nonegate: true, windows: false });
  return (path) => regex.test(path);
}

function lazily(glob: string, dot: boolean): Test {
  // Most paths already fail on the plain text at its ends, which spares loading the library.
  const [, start = '', end = ''] = EXTGLOB.test(glob)
    ? []
    : (/^([\w.-]*(?:\/[\w.-]+)*).*?([\w.-]*)$/s.exec(glob) ?? []);
  let test: Test | undefined;
  return (path) => {
    if (!path.startsWith(start) || !path.endsWith(end)) return false;
    test ??= compile(glob, dot);
    return test(path);
  };
}

export interface GlobOptions {
  /** Whether a glob without a slash matches its name at any depth, instead of only at the start. */
  readonly anyDepth: boolean;
  /** Whether wildcards also match names that start with a dot. */
  readonly dot?: boolean;
}

/** Matches paths that have forward slashes and no leading `./`. The glob `.` matches the empty path. */
export class Glob {
  /** Without a leading `./` or `/` and a trailing slash. */
  readonly pattern: string;
  private readonly test: Test;
  private readonly floats: boolean;
  private readonly dot: boolean;
  private readonly segments: readonly (Test | '**')[];

  constructor(
    readonly text: string,
    { anyDepth, dot = false }: GlobOptions,
  ) {
    this.pattern = composed(text).replace(/^(\.?\/)+|^\.$|\/+$/g, '');
    const floats = anyDepth && this.pattern !== '' && !text.includes('/');
    const whole = floats ? `**/${this.pattern}` : this.pattern;
    this.test = lazily(floats ? this.pattern : whole, dot);
    this.floats = floats;
    this.dot = dot;
    this.segments = SLASH_IN_GROUP.test(whole)
      ? []
      : whole.split('/').map((segment) => (segment === '**' ? segment : lazily(segment, dot)));
  }

  matches(path: string): boolean {
    const whole = composed(path);
    return this.matchesComposed(whole, whole.slice(whole.lastIndexOf('/') + 1));
  }

  /** For trying many globs on one path. `name` is its last part. */
  matchesComposed(path: string, name: string): boolean {
    if (path === '') return this.pattern === '';
    return this.floats ? this.test(name) && (this.dot || !inDotFolder(path)) : this.test(path);
  }

  /** Whether something below the folder could match. It may say yes in vain, but never no. */
  reachesInto(folder: string): boolean {
    if (folder === '' || this.segments.length === 0) return true;
    return this.reaches(composed(folder).split('/'), 0, 0);
  }

  private reaches(names: readonly string[], nameIndex: number, segmentIndex: number): boolean {
    const name = names[nameIndex];
    const segment = this.segments[segmentIndex];
    if (segment === undefined || name === undefined) return segment !== undefined;
    if (segment !== '**') return segment(name) && this.reaches(names, nameIndex + 1, segmentIndex + 1);
    return (
      (!name.startsWith('.') && this.reaches(names, nameIndex + 1, segmentIndex)) ||
      this.reaches(names, nameIndex, segmentIndex + 1)
    );
  }
}

function inDotFolder(path: string): boolean {
  return /(?:^|\/)\.[^/]*\//.test(path);
}

/** The glob that matches this name alone. */
export function literalGlob(name: string): string {
  return name.replace(/^!|[*?[\]{}]/g, '\\$&');
}
