// The keys at the top of an entry that say how its files are read.

import { FORMAT_NAMES, formatNamed } from '../formats/index.js';
import { show } from '../model/wording.js';
import type { DecimalMark } from '../numbers/grammar.js';
import { COUNT, choice, Declared, object, text } from '../settings/declared.js';
import { orUndefined } from '../util/errors.js';

const DELIMITER = new Declared({ type: 'string', minLength: 1, maxLength: 1 }, (setting) => {
  const { data } = setting;
  return typeof data === 'string' && /^[^"\r\n]$/.test(data)
    ? data
    : setting.refuseType('one character, such as ";" or "\\t"');
});

const COLUMNS = text('the name of a column')
  .filledList('names of the columns')
  .with({ uniqueItems: true })
  .map((names, setting) => {
    const repeated = names.find((name, index) => names.indexOf(name) < index);
    return repeated === undefined ? names : setting.refuse(`"columns" repeats ${show(repeated)}`);
  });

/** Parses to the name that `TextDecoder` has for the encoding. */
const ENCODING = text('the name of an encoding').map(
  (label, setting) =>
    orUndefined(() => new TextDecoder(label).encoding) ??
    setting.refuse(`unknown encoding ${show(label)}; give a name such as windows-1252, shift_jis or utf-16le`),
);

const DECIMAL = new Declared(
  { enum: ['.', ','] },
  (setting): DecimalMark =>
    setting.data === '.' || setting.data === ',' ? setting.data : setting.refuseType('"," or "."'),
);

export const READING = object({
  format: choice(FORMAT_NAMES)
    .map(formatNamed)
    .key('Reads the file as this, whatever its extension. Only at the top of an entry in "files", or of "answer".'),
  csv: object({
    delimiter: DELIMITER.key('The character between cells. Unless set, it is found from the first lines.'),
    columns: COLUMNS.key('The names of the columns, for a file with no header.'),
    skip: COUNT.key('How many lines stand above the header.'),
  }).key('How a CSV or TSV file is laid out. Only at the top of an entry in "files".'),
  sheet: text('the name of a sheet').key('The sheet of a workbook to check. Only at the top of an entry in "files".'),
  encoding: ENCODING.key('The encoding of the files, such as windows-1252. Only at the top of an entry.'),
  decimal: DECIMAL.key('The decimal mark in cells and for number(). Only at the top of an entry.'),
});
