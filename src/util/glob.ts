// Matching uses fast-glob's own libraries and options, so that a glob means the same here as in a search.
import type Braces from 'braces';
import type Picomatch from 'picomatch';

type PathTest = (path: string) => boolean;

const MAX_BRACE_RANGE = 1_000_000;
const EXTGLOB = /[?*+@!]\(/;
const SLASH_IN_GROUP = /[{(][^})]*\//;

export function hasWildcards(glob: string): boolean {
  return /[*?[{\\]/.test(glob) || EXTGLOB.test(glob);
}

/** macOS stores accents decomposed, and people type them composed. */
export function composeAccents(text: string): string {
  return /[\u0300-\uffff]/.test(text) ? text.normalize('NFC') : text;
}

/** Escapes the parentheses in `report (final).md`, which glob libraries would read as a regex group. */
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

/** Makes the extension match in any letter case, as it does when a format is chosen. */
export function withAnyCaseExtension(glob: string): string {
  return glob.replace(EXTENSION, (extension) =>
    extension.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`),
  );
}

function withLowerCaseExtension(path: string): string {
  return path.replace(EXTENSION, (extension) => extension.toLowerCase());
}

/** An expanded glob: its literal paths, and regex sources for its patterns with wildcards. */
type Translation = readonly [literals: readonly string[], regexes: readonly string[]];

/** The hook fills this map from the cache, which saves the 5 ms of loading the glob libraries. */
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

function compile(glob: string, dot: boolean): PathTest {
  const [names, sources] = hasWildcards(glob) ? translate(glob, dot)[1] : [[glob], []];
  const [literals, regexes] = [
    new Set(names.map(withLowerCaseExtension)),
    sources.map((source) => new RegExp(source, 's')),
  ];
  return (path) =>
    regexes.some((regex) => regex.test(path)) || (literals.size > 0 && literals.has(withLowerCaseExtension(path)));
}

function compileLazily(glob: string, dot: boolean): PathTest {
  // Most paths differ from the glob's literal prefix or suffix, and are rejected without loading the library.
  const [, start = '', end = ''] = EXTGLOB.test(glob)
    ? []
    : (/^([\w.-]*(?:\/[\w.-]+)*).*?([\w.-]*)$/s.exec(glob) ?? []);
  const [prefix, suffix] = [start.replace(/\.[^./]*$/, ''), end.toLowerCase()];
  let test: PathTest | undefined;
  return (path) => {
    if (!path.startsWith(prefix) || (suffix !== '' && path.slice(-suffix.length).toLowerCase() !== suffix))
      return false;
    test ??= compile(glob, dot);
    return test(path);
  };
}

export interface GlobOptions {
  /** Whether a glob without a slash matches its name at any depth, instead of only in the root. */
  readonly anyDepth: boolean;
  /** Whether wildcards also match names that start with a dot. */
  readonly dot?: boolean;
}

/** Matches paths that have forward slashes and no leading `./`. The glob `.` matches the empty path. */
export class Glob {
  /** Without a leading `./` or `/` and a trailing slash. */
  readonly pattern: string;
  private readonly test: PathTest;
  private readonly isAnyDepth: boolean;
  private readonly dot: boolean;
  private knownSegments: readonly (PathTest | '**')[] | undefined;

  constructor(
    readonly text: string,
    { anyDepth, dot = false }: GlobOptions,
  ) {
    this.pattern = composeAccents(text).replace(/^(\.?\/)+|^\.$|\/+$/g, '');
    this.test = compileLazily(this.pattern, dot);
    this.isAnyDepth = anyDepth && this.pattern !== '' && !text.includes('/');
    this.dot = dot;
  }

  /** A test for each segment of the pattern. Empty if a `{…}` or `(…)` group holds a slash. */
  private get segments(): readonly (PathTest | '**')[] {
    this.knownSegments ??= SLASH_IN_GROUP.test(this.pattern)
      ? []
      : [...(this.isAnyDepth ? ['**'] : []), ...this.pattern.split('/')].map((segment) =>
          segment === '**' ? segment : compileLazily(segment, this.dot),
        );
    return this.knownSegments;
  }

  inLowerCase(): Glob {
    return new Glob(this.text.toLowerCase(), { anyDepth: this.isAnyDepth, dot: this.dot });
  }

  /** False for a glob that can start at any depth. */
  get isRooted(): boolean {
    return !this.isAnyDepth && !this.pattern.startsWith('**');
  }

  /** For `recallTranslations`. */
  get translations(): (readonly [string, Translation])[] {
    const segments = this.segments.length > 0 ? this.pattern.split('/') : [];
    return [this.pattern, ...segments].filter(hasWildcards).map((glob) => translate(glob, this.dot));
  }

  matches(path: string): boolean {
    const whole = composeAccents(path);
    return this.matchesComposed(whole, whole.slice(whole.lastIndexOf('/') + 1));
  }

  /** For trying many globs on one path, whose accents are already composed. `name` is the path's last segment. */
  matchesComposed(path: string, name: string): boolean {
    if (path === '') return this.pattern === '';
    return this.isAnyDepth ? this.test(name) && (this.dot || !inDotFolder(path)) : this.test(path);
  }

  /** Whether something below the folder could match. May return false positives, never false negatives. */
  reachesInto(folder: string): boolean {
    if (folder === '' || this.segments.length === 0) return true;
    return this.reaches(composeAccents(folder).split('/'), 0, 0);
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
