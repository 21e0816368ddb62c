/** The ASCII hyphen, and those that look the same: U+2010, the no-break one, and the small and full-width forms. */
export const HYPHENS = '-\u2010\u2011\ufe63\uff0d';

/** The same length as the text. */
export function withPlainHyphens(text: string): string {
  return text.replace(/[\u2010\u2011\ufe63\uff0d]/g, '-');
}
