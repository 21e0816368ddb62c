import { parsePlainText } from '../prose/parse-text.js';
import { conflictError, conflictMarkersIn } from './conflict.js';
import type { Format } from './format.js';
import { NO_FIELD, type RecordContent } from './reader.js';

export const textFormat: Format = {
  name: 'text',
  extensions: ['txt'],
  sizeLimit: 'text_mb',
  recordName: 'the file',
  rows: 'never',
  read(text, _, path) {
    // Only in a .txt file: other text may be code or a log, which can quote a conflict.
    const [marker] = /\.txt$/i.test(path) ? conflictMarkersIn(text) : [];
    if (marker) throw conflictError(marker);
    return onlyProse();
  },
  readProse: parsePlainText,
};

/** The content of a file that is all prose. Its record is empty. */
export function onlyProse(): RecordContent {
  return { data: {}, locate: () => NO_FIELD, bodyStart: 0 };
}
