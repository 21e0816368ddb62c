import type * as Diff from 'diff';

/** Lines that replace those of the base from `start` up to `end`. */
interface Hunk {
  readonly start: number;
  readonly end: number;
  readonly lines: readonly string[];
}

/** Finding more edits than this takes too long. */
const MAX_EDITS = 2000;

/**
 * Both sets of changes to `base`, whatever their indentation. Lines that both sides put in one place take their order
 * from `model`. Undefined if the texts differ too much.
 */
export function mergeLines(base: string, ours: string, theirs: string, model = ''): string | undefined {
  const lines = linesOf(base);
  const [own, others] = [ours, theirs].map((text) => hunksOf(lines, linesOf(text)));
  if (!own || !others) return undefined;
  const isInsertion = ({ start, end }: Hunk): boolean => start === end;
  const isAmong = ({ lines: some }: Hunk, all: ReadonlySet<string>): boolean => some.every((line) => all.has(line));
  // Lines that both sides put in are put in once.
  const added = new Set(others.flatMap((hunk) => hunk.lines));
  const clash = (one: Hunk, other: Hunk): boolean => one.start < other.end && other.start < one.end;
  const isInPlace = ({ start, end, lines: some }: Hunk): boolean => some.length === end - start;
  // In a clash `theirs` wins, unless it only touches up lines that `ours` replaces with many more.
  const yields = (hunk: Hunk, to: Hunk): boolean => isInPlace(hunk) && to.lines.length > to.end - to.start;
  const kept = own.filter(
    (hunk) =>
      !(isInsertion(hunk) && isAmong(hunk, added)) &&
      others.every((other) => !clash(hunk, other) || yields(other, hunk)),
  );
  const isNeedless = (hunk: Hunk): boolean =>
    kept.some(
      (each) =>
        clash(each, hunk) || (isInsertion(hunk) && each.start === hunk.start && isAmong(hunk, new Set(each.lines))),
    );
  const placeOf = (hunk: Hunk): number =>
    model.lastIndexOf(hunk.lines.reduce((a, b) => (b.length > a.length ? b : a), ''));
  const hunks = [...kept, ...others.filter((hunk) => !isNeedless(hunk))].sort(
    (a, b) => a.start - b.start || a.end - b.end || placeOf(a) - placeOf(b),
  );
  const merged = hunks.flatMap((hunk, index) => [lines.slice(hunks[index - 1]?.end ?? 0, hunk.start), hunk.lines]);
  return [...merged, lines.slice(hunks.at(-1)?.end ?? 0)]
    .flat()
    .map((line) => `${line}\n`)
    .join('');
}

function linesOf(text: string): string[] {
  return text === '' ? [] : text.replace(/\r?\n$/, '').split(/\r?\n/);
}

function hunksOf(base: readonly string[], other: readonly string[]): Hunk[] | undefined {
  // A line that only one side has is an edit for certain, so the search for the others leaves it out.
  const sharedWith = (lines: readonly string[], others: readonly string[]): number[] => {
    const known = new Set(others.map((line) => line.trim()));
    return lines.flatMap((line, index) => (known.has(line.trim()) ? index : []));
  };
  const [inBase, inOther] = [sharedWith(base, other), sharedWith(other, base)];
  const parts = (require('diff') as typeof Diff).diffArrays(
    inBase.map((index) => base[index]?.trim()),
    inOther.map((index) => other[index]?.trim()),
    { maxEditLength: MAX_EDITS },
  );
  if (!parts) return undefined;
  const hunks: Hunk[] = [];
  const next = { base: 0, other: 0 };
  const match = (baseIndex: number, otherIndex: number): void => {
    if (baseIndex > next.base || otherIndex > next.other)
      hunks.push({ start: next.base, end: baseIndex, lines: other.slice(next.other, otherIndex) });
    [next.base, next.other] = [baseIndex + 1, otherIndex + 1];
  };
  let [left, right] = [0, 0];
  for (const { added, removed, count } of parts) {
    if (!added && !removed)
      for (let step = 0; step < count; step++) match(inBase[left + step] as number, inOther[right + step] as number);
    if (!added) left += count;
    if (!removed) right += count;
  }
  match(base.length, other.length);
  return hunks;
}
