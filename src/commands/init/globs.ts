import { posix } from 'node:path';
import { nameOf } from '../../files/paths.js';
import { Glob, literalGlob } from '../../util/glob.js';

const MAX_EXCEPTIONS = 6;

/** A glob for paths of one extension. It keeps clear of `others` where it can. */
export function globFor(paths: readonly string[], others: readonly string[]): string {
  const ways = paths.map((path) => path.split('/').slice(0, -1));
  const names = [...new Set(paths.map(nameOf))];
  const hasOneDepth = ways.every(({ length }) => length === ways[0]?.length);
  const columns = (ways[0] ?? []).map((_, depth) => [...new Set(ways.map((way) => way[depth] ?? ''))]);
  const extension = posix.extname(names[0] ?? '');
  const stems = names.map((name) => name.slice(0, name.length - extension.length));
  const under = (folders: readonly string[], stem: string): string =>
    `${folders.join('/') || '.'}/${stem}${literalGlob(extension)}`;
  const strays = (glob: string): string[] => {
    const matcher = new Glob(glob, { anyDepth: true });
    return others.filter((path) => matcher.matches(path));
  };
  const folders = foldersFor(columns.map(partFor), hasOneDepth);
  const wide = under(folders, stemFor(stems));
  const exceptions = [...new Set(strays(wide).map((path) => posix.parse(path).name))];
  const candidates = [
    wide,
    ...(exceptions.length <= MAX_EXCEPTIONS &&
    exceptions.every((name) => /^[\w-]+$/.test(name) && !stems.includes(name))
      ? [under(folders, `!(${exceptions.join('|')})`)]
      : []),
    ...(paths.length <= MAX_EXCEPTIONS && hasOneDepth ? [under(columns.map(choiceOf), choiceOf(stems))] : []),
  ];
  return candidates.find((glob) => strays(glob).length === 0) ?? wide;
}

/** Where the depth varies, or nobody could count the stars, `**` stands for them. */
function foldersFor(parts: readonly string[], hasOneDepth: boolean): string[] {
  const varies = parts.indexOf('*');
  if (!hasOneDepth) return [...(varies < 0 ? parts : parts.slice(0, varies)), '**'];
  return parts
    .join('/')
    .replace(/^\*(?:\/\*)+(?=\/|$)|(?<=\/)\*(?:\/\*){2,}(?=\/|$)/g, '**')
    .split('/');
}

/** A part that is the same everywhere stays, unless it is a number or a date that the next output will not share. */
function partFor(names: readonly string[]): string {
  const [first = ''] = names;
  if (names.some((name) => name.startsWith('.')) && !names.includes('')) return choiceOf(names);
  return names.length === 1 && !/^\d|\d{3}|[-_]\d+$/.test(first) ? literalGlob(first) : '*';
}

export function choiceOf(names: readonly string[]): string {
  const literals = names.map((name) => literalGlob(name).replaceAll(',', '\\,'));
  return names.length === 1 ? literalGlob(names[0] ?? '') : `{${literals.join()}}`;
}

/** Keeps a word that starts or ends every name, as in `report-*` and `*.notes`. */
function stemFor(stems: readonly string[]): string {
  const part = partFor(stems);
  if (part !== '*') return part;
  const shared = (pattern: RegExp): string => {
    const [word = '', other] = new Set(stems.map((stem) => pattern.exec(stem)?.[0] ?? ''));
    return other === undefined ? word : '';
  };
  const start = shared(stems.length >= 3 ? /^[a-z]{3,}[-_]/i : /^[a-z]{3,}[-_](?=\d)/i);
  return `${start}*${shared(stems.length >= 3 && start === '' ? /[-_.][a-z]{3,}$/i : /\.[a-z]{3,}$/i)}`;
}
