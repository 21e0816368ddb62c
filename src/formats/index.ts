import { csvFormat, tsvFormat } from './csv/index.js';
import { docxFormat, htmlFormat, pdfFormat } from './documents.js';
import type { Format, Reading } from './format.js';
import { jsoncFormat, jsonFormat } from './json/index.js';
import { jsonLinesFormat } from './jsonl.js';
import { markdownFormat } from './markdown/index.js';
import { textFormat } from './text.js';
import { tomlFormat } from './toml/index.js';
import { xlsxFormat } from './xlsx/index.js';
import { xmlFormat } from './xml/index.js';
import { yamlFormat } from './yaml/index.js';

export const FORMATS: readonly Format[] = [
  jsonFormat,
  jsoncFormat,
  jsonLinesFormat,
  yamlFormat,
  tomlFormat,
  csvFormat,
  tsvFormat,
  markdownFormat,
  textFormat,
  htmlFormat,
  xmlFormat,
  xlsxFormat,
  docxFormat,
  pdfFormat,
];

export const FORMAT_NAMES = FORMATS.map(({ name }) => name);

const BY_EXTENSION = new Map(FORMATS.flatMap((format) => format.extensions.map((extension) => [extension, format])));

export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') ? path.slice(dot + 1).toLowerCase() : '';
}

export function formatNamed(name: string): Format | undefined {
  return FORMATS.find((format) => format.name === name);
}

export function formatOf(path: string): Format {
  return BY_EXTENSION.get(extensionOf(path)) ?? textFormat;
}

/** For a contract, a schema or a suite: YAML if its name says so, and otherwise JSON. */
export function settingsFormatOf(path: string): Format {
  return formatOf(path) === yamlFormat ? yamlFormat : jsonFormat;
}

const variants = new WeakMap<Format, Map<string, Format>>();

/** The same reading gives the same object, so that formats can be compared. */
export function withReading(plain: Format, { csv, sheet, encoding, decimal }: Reading): Format {
  const format =
    (csv && plain.withOptions?.(csv)) ?? (sheet === undefined ? undefined : plain.withSheet?.(sheet)) ?? plain;
  if (!encoding && !decimal) return format;
  const known = variants.get(format) ?? new Map<string, Format>();
  const variant = known.get(`${encoding} ${decimal}`) ?? { ...format, encoding, decimal };
  variants.set(format, known.set(`${encoding} ${decimal}`, variant));
  return variant;
}
