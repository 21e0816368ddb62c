// Finds `**Key:** value` and `LABEL: value` in the lines of a paragraph.

import { partitionPoint } from '../util/lines.js';
import { lazyRegex } from '../util/regex.js';
import type { BoldField, Paragraph, Prose, TextLine } from './prose.js';

/** A key, and where its value starts. */
interface KeyMatch {
  readonly key: string;
  /** In the plain text: where the field starts, with the separator before it. */
  readonly from: number;
  readonly valueStart: number;
  /** In the paragraph's content. */
  readonly index: number;
}

type FindKeys = (text: string, line: TextLine, paragraph: Paragraph) => KeyMatch[];

const SEPARATOR = /\s*[|·]\s*$/;
const LABEL = lazyRegex(() => /^[^\p{L}\p{N}"'“([]*(\p{Lu}[\p{Lu}\d '’/&_-]*[\p{Lu}\d])[:：](?:\s+|$)/u);

const boldKeys: FindKeys = (text, line, { bold }) => {
  const keys: KeyMatch[] = [];
  const first = partitionPoint(bold, ({ start }) => start < line.start);
  for (const { start, end, index } of bold.slice(
    first,
    partitionPoint(bold, ({ start }) => start < line.end),
  )) {
    const before = text.slice(keys.at(-1)?.valueStart ?? line.start, start);
    const separator = keys.length > 0 ? SEPARATOR.exec(before)?.[0] : before === '' ? '' : undefined;
    const label = text.slice(start, end).trimEnd();
    const gap = (/[:：]$/.test(label) ? /^\s*/ : /^\s*[:：]\s*/).exec(text.slice(end, line.end))?.[0];
    const key = label.replace(/[:：]$/, '').trim();
    if (separator === undefined || gap === undefined || key === '' || end > line.end) continue;
    keys.push({ key, from: start - separator.length, valueStart: end + gap.length, index });
  }
  return keys;
};

const capitalKeys: FindKeys = (text, { start, end, content }) => {
  const [all, key] = LABEL().exec(text.slice(start, end)) ?? [];
  return all && key ? [{ key, from: start, valueStart: start + all.length, index: content.start }] : [];
};

export function fieldsIn({ text }: Prose, paragraphs: readonly Paragraph[]): BoldField[] {
  return paragraphs.flatMap((paragraph) => (paragraph.bold.length > 0 ? readFields(text, paragraph, boldKeys) : []));
}

export function labelsIn({ text }: Prose, paragraphs: readonly Paragraph[]): BoldField[] {
  return paragraphs.flatMap((paragraph) => readFields(text, paragraph, capitalKeys));
}

function readFields(text: string, paragraph: Paragraph, find: FindKeys): BoldField[] {
  const { block, lines } = paragraph;
  const keys = lines.map((line) => find(text, line, paragraph));
  const continuesBelow = (number: number): boolean => {
    const [line, next] = [lines[number], lines[number + 1]];
    if (!line || !next || keys[number + 1]?.length) return false;
    const [start, isIndented] = [text.charAt(next.start), /[ \t]/.test(block.content.charAt(next.content.start))];
    return isIndented || /[,，、]\s*$/.test(text.slice(line.start, line.end)) || start !== start.toUpperCase();
  };
  return keys.flatMap((onLine, number) =>
    onLine.map(({ key, valueStart, index }, position): BoldField => {
      const next = onLine[position + 1];
      let last = number;
      while (!next && continuesBelow(last)) last++;
      const { end, content } = lines[last] as TextLine;
      const source = (): string =>
        next ? block.content.slice(index, next.index).replace(SEPARATOR, '') : block.content.slice(index, content.end);
      const keyLength = (): number =>
        /^(?:(\*\*|__).*?(?:[:：]\s*\1|\1\s*[:：])|.*?[:：](?:\*\*|__)?)/.exec(source())?.[0].length ?? 0;
      return {
        line: block.line,
        key,
        start: valueStart,
        end: next?.from ?? end,
        locate: () => block.trimmedSpanOf(index, index + source().length),
        locateValue: () => block.trimmedSpanOf(index + keyLength(), index + source().length),
      };
    }),
  );
}
