// The keys at the top of an entry that say how its files are read.

import type { CsvOptions, Format } from '../formats/format.js';
import { FORMAT_NAMES, formatNamed } from '../formats/index.js';
import { show } from '../model/wording.js';
import type { DecimalMark } from '../numbers/grammar.js';
import type { Setting } from '../settings/setting.js';
import { orUndefined } from '../util/errors.js';

export const READING_KEYS = ['format', 'csv', 'encoding', 'decimal'] as const;

/** Gives the name that `TextDecoder` has for it. */
export function readEncoding(setting: Setting): string {
  const label = setting.text('the name of an encoding');
  return (
    orUndefined(() => new TextDecoder(label).encoding) ??
    setting.refuse(`unknown encoding ${show(label)}; give a name such as windows-1252, shift_jis or utf-16le`)
  );
}

export function readFormat(setting: Setting): Format | undefined {
  return formatNamed(setting.choice(FORMAT_NAMES));
}

export function readDecimal(setting: Setting): DecimalMark {
  return setting.data === '.' || setting.data === ',' ? setting.data : setting.refuseKind('"," or "."');
}

export function readCsvOptions(setting: Setting): CsvOptions {
  setting.object(['delimiter', 'columns', 'skip']);
  return {
    delimiter: setting.optional('delimiter', readDelimiter),
    columns: setting.optional('columns', readColumns),
    skip: setting.optional('skip', (count) => count.count()),
  };
}

function readDelimiter(setting: Setting): string {
  const { data } = setting;
  return typeof data === 'string' && /^[^"\r\n]$/.test(data)
    ? data
    : setting.refuseKind('one character, such as ";" or "\\t"');
}

function readColumns(setting: Setting): string[] {
  const names = setting.filledList('names of the columns', (name) => name.text('the name of a column'));
  const repeated = names.find((name, index) => names.indexOf(name) < index);
  return repeated === undefined ? names : setting.refuse(`"columns" repeats ${show(repeated)}`);
}
