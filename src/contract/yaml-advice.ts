export const TAG_MISTAKE = 'YAML reads a leading ! as a tag, and would drop it; quote the text, as in "!has(x)"';
export const QUOTING_ADVICE = 'quote any text that holds !, #, [], * or ": "';

const QUOTED_SCALAR = /(^\s*|[-:,[{]\s*)(?:"(?:[^"\\]|\\.)*"|'[^']*')(?=\s*(?:$|[#:,\]}]))/g;

const TRAPS: readonly (readonly [RegExp, string])[] = [
  [/(?:^|\s)#/, 'YAML reads # as the start of a comment'],
  [/^\s*-\s[^{]*:(?:\s|$)|\[[^{\]]*: /, 'YAML reads ": " as a key and its value'],
  [/[[{].*\([^)]*,/, 'between brackets, YAML ends a value at a comma'],
  [/(?::|^\s*-)\s+[[{]/, 'YAML reads a leading [ or { as a list or map'],
];

/** Advice for a mistake on a line where YAML may have read unquoted text as syntax. */
export function quotingAdviceFor(line: string): string | undefined {
  const unquoted = line.replace(QUOTED_SCALAR, '$1');
  const trap = TRAPS.find(([pattern]) => pattern.test(unquoted));
  return trap && `${trap[1]}; if that is meant as text, quote it`;
}
