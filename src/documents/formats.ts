import type { Limits } from '../model/limits.js';
import { readJson } from './json/read.js';
import { readJsonLines } from './jsonl.js';
import { readMarkdown, readText } from './markdown.js';
import type { Reader } from './reader.js';
import { readYaml } from './yaml/read.js';

export const FORMAT_NAMES = ['json', 'jsonl', 'yaml', 'markdown', 'text'] as const;
export type FormatName = (typeof FORMAT_NAMES)[number];

interface Format {
  readonly extensions: readonly string[];
  readonly read: Reader;
  readonly sizeLimit: keyof Limits;
  /** What messages call its record. */
  readonly recordName: string;
}

export const FORMATS: Readonly<Record<FormatName, Format>> = {
  json: { extensions: ['json'], read: readJson, sizeLimit: 'data_mb', recordName: 'the file' },
  jsonl: { extensions: ['jsonl', 'ndjson'], read: readJsonLines, sizeLimit: 'data_mb', recordName: 'the file' },
  yaml: { extensions: ['yaml', 'yml'], read: readYaml, sizeLimit: 'text_mb', recordName: 'the file' },
  markdown: {
    extensions: ['md', 'mdx', 'mdc', 'markdown'],
    read: readMarkdown,
    sizeLimit: 'text_mb',
    recordName: 'the frontmatter',
  },
  text: { extensions: ['txt'], read: readText, sizeLimit: 'text_mb', recordName: 'the file' },
};

const BY_EXTENSION = new Map(
  FORMAT_NAMES.flatMap((name) => FORMATS[name].extensions.map((extension) => [extension, name] as const)),
);

/** Reading these as text today would change their findings on the day that they get readers. */
const RESERVED_EXTENSIONS = ['csv', 'tsv', 'toml', 'xml'];

export function extensionOf(path: string): string {
  return /\.([^./]+)$/.exec(path)?.[1]?.toLowerCase() ?? '';
}

/** The format that the extension stands for, or undefined if it is reserved. */
export function formatOf(path: string): FormatName | undefined {
  const extension = extensionOf(path);
  if (RESERVED_EXTENSIONS.includes(extension)) return undefined;
  return BY_EXTENSION.get(extension) ?? 'text';
}
