import { distance } from 'fastest-levenshtein';

// These caps keep many findings over many names from taking quadratic time.
const MAX_CANDIDATES = 300;
const MAX_NAME_LENGTH = 100;

function simplify(name: string): string {
  return name
    .normalize('NFC')
    .toLowerCase()
    .replace(/[\s_-]/g, '');
}

function sortedLetters(name: string): string {
  return [...name].sort().join('');
}

/** The edit distance, where two swapped letters count as one typo. */
function typosBetween(a: string, b: string): number {
  const edits = distance(a, b);
  return edits === 2 && sortedLetters(a) === sortedLetters(b) ? 1 : edits;
}

/** The candidate that `name` is most likely a typo for, allowing one typo in every `lettersPerTypo` letters. */
export function nearest(name: string, candidates: readonly string[], lettersPerTypo = 4): string | undefined {
  if (candidates.length > MAX_CANDIDATES || name.length > MAX_NAME_LENGTH) return undefined;
  const wanted = simplify(name);
  let best: string | undefined;
  let fewest = (wanted.length < 3 ? 0 : Math.max(1, Math.floor(wanted.length / lettersPerTypo))) + 1;
  for (const candidate of candidates) {
    const typos = candidate.length > MAX_NAME_LENGTH ? fewest : typosBetween(wanted, simplify(candidate));
    if (typos < fewest) [best, fewest] = [candidate, typos];
  }
  return best;
}

/** Like `nearest`, but looser: a name in a contract is known to be wrong, so a distant guess still helps. */
export function nearestName(name: string, names: readonly string[]): string | undefined {
  const sharesPrefix = (other: string): boolean =>
    Math.min(name.length, other.length) >= 3 && (other.startsWith(name) || name.startsWith(other));
  return nearest(name, names) ?? names.find(sharesPrefix) ?? nearest(name, names, 2.5);
}

/** Ends the message for an unknown name with the nearest valid name, or else a list of all valid names. */
export function suggestName(name: string, names: readonly string[]): string {
  const near = nearestName(name, names);
  if (near !== undefined) return `did you mean "${near}"?`;
  return names.length > 0 ? `the choices are ${names.join(', ')}` : 'none is defined';
}
