/** The ASCII hyphen and its look-alikes: U+2010, and the non-breaking, small and full-width forms. */
export const HYPHENS = '-\u2010\u2011\ufe63\uff0d';

/** Keeps the length of the text. */
export function withPlainHyphens(text: string): string {
  return text.replace(/[\u2010\u2011\ufe63\uff0d]/g, '-');
}
