// The keys at the top of an entry that say how its files are read.

import type { CsvOptions, Format } from '../documents/format.js';
import { FORMAT_NAMES, formatNamed } from '../documents/formats.js';
import type { DecimalMark } from '../model/figure.js';
import { show } from '../model/wording.js';
import type { Setting } from '../settings/setting.js';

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
