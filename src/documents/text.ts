import type { Format } from './format.js';
import { parsePlainText } from './prose/parse-text.js';
import type { RecordContent } from './reader.js';
import { NO_FIELD } from './reader.js';

export const textFormat: Format = {
  name: 'text',
  extensions: ['txt'],
  sizeLimit: 'text_mb',
  recordName: 'the file',
  rows: 'never',
  read: onlyProse,
  readProse: parsePlainText,
};

/** The content of a file that is all prose. Its record is empty. */
export function onlyProse(): RecordContent {
  return { data: {}, locate: () => NO_FIELD, bodyStart: 0 };
}
