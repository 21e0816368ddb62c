import { composeAccents } from '../util/glob.js';
import { withPlainHyphens } from './hyphens.js';

const NUMBERING =
  /^(?:\d+(?:\.\d+)+\.?\s|\d+[.)](?!\d)|\(\d+\)|\d{1,2}(?::| [-–—])\s|(?:[ivx]+|[a-z])[.)]\s|(?:\d+|[一二三四五六七八九十]+)[、．]|[（(](?:\d+|[一二三四五六七八九十]+)[）)])\s*/;

function withoutEmoji(text: string): string {
  return /^[a-z\d]{2}|^\d[.)]/.test(text)
    ? text
    : text.replace(
        /^(?:[\d#*]\ufe0f?\u20e3|[\p{So}\p{Extended_Pictographic}\p{Emoji_Modifier}\s]|\u200d|\ufe0f)+/u,
        '',
      );
}

/** Without case, emphasis, quote style, leading emoji and numbering. */
export function simplifyTitle(title: string): string {
  // A plain ASCII title skips the Unicode classes below, which are slow to compile.
  if (/^[A-Za-z]{2}(?:[A-Za-z\d:,?-]| (?=[A-Za-z\d]))*$/.test(title)) return title.toLowerCase();
  const plain = withPlainHyphens(composeAccents(title))
    .toLowerCase()
    .replace(/[‘’ʼ“”„«»"]/g, "'")
    .replace(/[*`](?!\ufe0f)|\b_+|_+\b/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return withoutEmoji(withoutEmoji(plain).replace(NUMBERING, '')) || plain;
}
