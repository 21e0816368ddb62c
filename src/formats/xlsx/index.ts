import { extractText } from '../extract/in-thread.js';
import type { Format } from '../format.js';
import { cellAt, readWorkbook, withSheetFirst, writeSheet } from './read.js';

export const xlsxFormat = workbookFormat(undefined);

function workbookFormat(sheet: string | undefined): Format {
  const bySheet = new Map<string, Format>();
  return {
    name: 'xlsx',
    extensions: ['xlsx', 'xlsm'],
    sizeLimit: 'data_mb',
    recordName: 'the sheet',
    rows: 'always',
    isReadOnly: true,
    isBinary: true,
    extract: (bytes, limits) => ({ text: withSheetFirst(extractText('xlsx', bytes, limits), sheet) }),
    read: (text) => readWorkbook(text),
    locator: (text) => cellAt(text),
    withSheet: (name) => bySheet.get(name) ?? (bySheet.set(name, workbookFormat(name)).get(name) as Format),
    fields: { write: (records, _, header = []) => writeSheet(records, header), whereToAdd: () => ' as a column' },
  };
}
