// Formats that are only prose, which is extracted from the file.

import { MEGABYTE } from '../model/limits.js';
import { show } from '../model/wording.js';
import { parseMarkdown } from '../prose/markdown/parse.js';
import { parsePlainText } from '../prose/parse-text.js';
import { LimitError } from '../util/errors.js';
import { Lines, partitionPoint } from '../util/lines.js';
import { decode } from './decode.js';
import { extractText, loadReader } from './extract/in-thread.js';
import type { Format } from './format.js';
import type * as HtmlReader from './readers/html.js';
import { onlyProse } from './text.js';

const EXTRACTED = {
  sizeLimit: 'data_mb',
  recordName: 'the file',
  rows: 'never',
  isReadOnly: true,
  read(text, { text_mb }) {
    if (text.length <= text_mb * MEGABYTE) return onlyProse();
    throw new LimitError(`the text of the file is over the limit of ${text_mb} MB; split it, or raise limits.text_mb`);
  },
  readProse: (body, { depth }) => parseMarkdown(body, depth),
} as const satisfies Partial<Format>;

export const htmlFormat: Format = {
  ...EXTRACTED,
  name: 'html',
  extensions: ['html', 'htm'],
  declaration: /<meta [^>]*charset=["']?([\w-]+)/i,
  extract(bytes, _, encoding) {
    const page = decode(bytes, encoding);
    const { text, map } = loadReader('html', () => require('./readers/html.js') as typeof HtmlReader).htmlToMarkdown(
      page,
    );
    const offsetOf = (offset: number): number => {
      const piece = map[partitionPoint(map, ({ start }) => start <= offset) - 1];
      return piece ? Math.min(page.length, piece.at + offset - piece.start) : 0;
    };
    return { text, original: { lines: new Lines(page), offsetOf } };
  },
};

export const docxFormat: Format = {
  ...EXTRACTED,
  name: 'docx',
  extensions: ['docx'],
  isBinary: true,
  extract: (bytes, limits) => ({ text: extractText('docx', bytes, limits) }),
  locator(text) {
    const headings = Array.from(text.matchAll(/^#+ (.*)/gm));
    return ({ start, end }) => {
      const title =
        start === 0 && end > 0 ? undefined : headings[partitionPoint(headings, ({ index }) => index <= start) - 1]?.[1];
      return title && `under ${show(title.replace(/\\(.)|\*\*|<a id.*?<\/a>/g, '$1'))}`;
    };
  },
};

export const pdfFormat: Format = {
  ...EXTRACTED,
  name: 'pdf',
  extensions: ['pdf'],
  isBinary: true,
  extract: (bytes, limits) => ({ text: extractText('pdf', bytes, limits) }),
  readProse: parsePlainText,
  locator(text) {
    const breaks = Array.from(text.matchAll(/\f/g), ({ index }) => index);
    return ({ start }) => (text === '' ? undefined : `page ${partitionPoint(breaks, (index) => index < start) + 1}`);
  },
};
