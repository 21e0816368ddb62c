// Globs are matched by the libraries inside fast-glob, with its options, so that they mean the same to both.
import type Braces from 'braces';
import type Picomatch from 'picomatch';

type Test = (path: string) => boolean;

const MAX_BRACE_RANGE = 1_000_000;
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
function withPlainParentheses(glob: string): string {
  return EXTGLOB.test(glob) ? glob : glob.replace(/(?<!\\)[()|]/g, '\\$&');
}

/** The globs that `{a,b}` and `{1..10}` stand for, with plain parentheses escaped. */
export function expandBraces(glob: string): string[] {
  const plain = withPlainParentheses(glob);
  if (!plain.includes('{')) return [plain];
  const options = { expand: true, nodupes: true, keepEscaping: true, rangeLimit: MAX_BRACE_RANGE };
  return (require('braces') as typeof Braces)(plain, options)
    .filter(Boolean)
    .map((each) => each.replace(/\/{2,}/g, '/'));
}

/** The extension at the end of a glob or a path, or a choice of several. */
const EXTENSION = /(?<=[^/])\.(?:[A-Za-z\d]+|[@+]\([A-Za-z\d|]+\))$/;

/** Makes the extension match in any letter case, as it picks the format. */
export function withAnyCaseExtension(glob: string): string {
  return glob.replace(EXTENSION, (extension) =>
    extension.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`),
  );
}

function withLowerCaseExtension(path: string): string {
  return path.replace(EXTENSION, (extension) => extension.toLowerCase());
}

/** What the libraries make of a glob: the paths that it spells out, and the sources of regexes for the rest. */
export type Translation = readonly [literals: readonly string[], regexes: readonly string[]];

/** A hook takes these from the cache, and so need not load the libraries. That saves it 5 ms. */
const translations = new Map<string, Translation>();

export function recallTranslations(known: Iterable<readonly [string, Translation]>): void {
  for (const [key, translation] of known) translations.set(key, translation);
}

function translate(glob: string, dot: boolean): readonly [string, Translation] {
  const key = `${dot} ${glob}`;
  const known = translations.get(key);
  if (known) return [key, known];
  const patterns = expandBraces(glob);
  const options = { dot, posix: true, strictSlashes: false, flags: 's', nonegate: true, windows: false };
  const toRegex = (pattern: string): string =>
    (require('picomatch') as typeof Picomatch).makeRe(pattern, options).source;
  const translation = [
    patterns.filter((each) => !hasWildcards(each)),
    patterns.filter(hasWildcards).map(withAnyCaseExtension).map(toRegex),
  ] as const;
  translations.set(key, translation);
  return [key, translation];
}

function compile(glob: string, dot: boolean): Test {
  const [names, sources] = hasWildcards(glob) ? translate(glob, dot)[1] : [[glob], []];
  const [literals, regexes] = [
    new Set(names.map(withLowerCaseExtension)),
    sources.map((source) => new RegExp(source, 's')),
  ];
  return (path) => regexes.some((regex) => regex.test(path)) || literals.has(withLowerCaseExtension(path));
}

function lazily(glob: string, dot: boolean): Test {
  // Most paths differ from the glob's literal prefix or suffix, and are rejected without loading the library.
  const [, start = '', end = ''] = EXTGLOB.test(glob)
    ? []
    : (/^([\w.-]*(?:\/[\w.-]+)*).*?([\w.-]*)$/s.exec(glob) ?? []);
  const [stem, ending] = [start.replace(/\.[^./]*$/, ''), end.toLowerCase()];
  let test: Test | undefined;
  return (path) => {
    if (!path.startsWith(stem) || (ending !== '' && path.slice(-ending.length).toLowerCase() !== ending)) return false;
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
  private knownSegments: readonly (Test | '**')[] | undefined;

  constructor(
    readonly text: string,
    { anyDepth, dot = false }: GlobOptions,
  ) {
    this.pattern = composed(text).replace(/^(\.?\/)+|^\.$|\/+$/g, '');
    const floats = anyDepth && this.pattern !== '' && !text.includes('/');
    this.test = lazily(this.pattern, dot);
    this.floats = floats;
    this.dot = dot;
  }

  /** Empty if a group has a slash in it. */
  private get segments(): readonly (Test | '**')[] {
    this.knownSegments ??= SLASH_IN_GROUP.test(this.pattern)
      ? []
      : [...(this.floats ? ['**'] : []), ...this.pattern.split('/')].map((segment) =>
          segment === '**' ? segment : lazily(segment, this.dot),
        );
    return this.knownSegments;
  }

  inLowerCase(): Glob {
    return new Glob(this.text.toLowerCase(), { anyDepth: this.floats, dot: this.dot });
  }

  /** Whether it starts at the root, and not at any depth. */
  get isRooted(): boolean {
    return !this.floats && !this.pattern.startsWith('**');
  }

  /** For `recallTranslations`. */
  get translations(): (readonly [string, Translation])[] {
    const segments = this.segments.length > 0 ? this.pattern.split('/') : [];
    return [this.pattern, ...segments].filter(hasWildcards).map((glob) => translate(glob, this.dot));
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

  /** Whether something below the folder could match. May return false positives, never false negatives. */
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
      ((this.dot || !name.startsWith('.')) && this.reaches(names, nameIndex + 1, segmentIndex)) ||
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
