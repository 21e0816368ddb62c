import { posix } from 'node:path';
import { nameOf } from '../../files/paths.js';
import { Glob, literalGlob } from '../../util/glob.js';

const MAX_EXCEPTIONS = 6;

/** A glob for paths that share an extension. Avoids matching `others` where possible. */
export function globFor(paths: readonly string[], others: readonly string[]): string {
  const folderLists = paths.map((path) => path.split('/').slice(0, -1));
  const names = [...new Set(paths.map(nameOf))];
  const hasOneDepth = folderLists.every(({ length }) => length === folderLists[0]?.length);
  const columns = (folderLists[0] ?? []).map((_, depth) => [...new Set(folderLists.map((list) => list[depth] ?? ''))]);
  const extension = posix.extname(names[0] ?? '');
  const stems = names.map((name) => name.slice(0, name.length - extension.length));
  const under = (folders: readonly string[], stem: string): string =>
    `${folders.join('/') || '.'}/${stem}${literalGlob(extension)}`;
  const wrongMatches = (glob: string): string[] => {
    const matcher = new Glob(glob, { anyDepth: true });
    return others.filter((path) => matcher.matches(path));
  };
  const folders = foldersFor(columns.map(partFor), hasOneDepth);
  const wide = under(folders, stemFor(stems));
  const exceptions = [...new Set(wrongMatches(wide).map((path) => posix.parse(path).name))];
  const candidates = [
    wide,
    ...(exceptions.length <= MAX_EXCEPTIONS &&
    exceptions.every((name) => /^[\w-]+$/.test(name) && !stems.includes(name))
      ? [under(folders, `!(${exceptions.join('|')})`)]
      : []),
    ...(paths.length <= MAX_EXCEPTIONS && hasOneDepth ? [under(columns.map(braceGlob), braceGlob(stems))] : []),
  ];
  return candidates.find((glob) => wrongMatches(glob).length === 0) ?? wide;
}

/** Uses `**` when the depth varies or is large. */
function foldersFor(parts: readonly string[], hasOneDepth: boolean): string[] {
  const firstStar = parts.indexOf('*');
  if (!hasOneDepth) return [...(firstStar < 0 ? parts : parts.slice(0, firstStar)), '**'];
  return parts
    .join('/')
    .replace(/^\*(?:\/\*)+(?=\/|$)|(?<=\/)\*(?:\/\*){2,}(?=\/|$)/g, '**')
    .split('/');
}

/** Keeps a name that all paths share, unless it has a number or date that the next output will not share. */
function partFor(names: readonly string[]): string {
  const [first = ''] = names;
  if (names.some((name) => name.startsWith('.')) && !names.includes('')) return braceGlob(names);
  return names.length === 1 && !/^\d|\d{3}|[-_]\d+$/.test(first) ? literalGlob(first) : '*';
}

export function braceGlob(names: readonly string[]): string {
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
