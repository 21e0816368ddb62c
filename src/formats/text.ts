import { parsePlainText } from '../prose/parse-text.js';
import { conflictError, conflictMarkersIn } from './conflict.js';
import type { Format } from './format.js';
import type { RecordContent } from './reader.js';
import { NO_FIELD } from './reader.js';

export const textFormat: Format = {
  name: 'text',
  extensions: ['txt'],
  sizeLimit: 'text_mb',
  recordName: 'the file',
  rows: 'never',
  read(text, _, path) {
    // Any other file that is read as text may be code or a log, which can quote a conflict.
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
