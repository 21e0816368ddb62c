/** How YAML may have misread text that lacks its quotes. */
export type Misreading = 'cut short' | 'as structure';

export const TRAP_MISTAKES = {
  tag: 'YAML reads a leading ! as a tag, and would drop it; quote the text, as in "!has(x)"',
  comment:
    'YAML reads # as the start of a comment, and would drop the rest; quote the text, or put a space after the #',
};
export const QUOTING_ADVICE = 'quote any text that holds !, #, [], * or ": "';

const QUOTED_SCALAR = /(^\s*|[-:,[{]\s*)(?:"(?:[^"\\]|\\.)*"|'[^']*')(?=\s*(?:$|[#:,\]}]))/g;

const CAUSES: Readonly<Record<Misreading, readonly (readonly [RegExp, string])[]>> = {
  'cut short': [
    [/(?:^|\s)#/, 'YAML reads # as the start of a comment'],
    [/[[{].*\([^)]*,/, 'between brackets, YAML ends a value at a comma'],
  ],
  'as structure': [
    [/^\s*-\s[^{]*:(?:\s|$)|\[[^{\]]*: /, 'YAML reads ": " as a key and its value'],
    [/(?::|^\s*-)\s+[[{]/, 'YAML reads a leading [ or { as a list or map'],
  ],
};

/** Advice for a mistake on a line where YAML may have read unquoted text as syntax. */
export function quotingAdviceFor(line: string, misread: Misreading): string | undefined {
  const unquoted = line.replace(QUOTED_SCALAR, '$1');
  const cause = CAUSES[misread].find(([pattern]) => pattern.test(unquoted));
  return cause && `${cause[1]}; if that is meant as text, quote it`;
}
