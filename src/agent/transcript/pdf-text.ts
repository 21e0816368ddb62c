// A client shows the model a PDF without telling the hook its text.

import { resolve } from 'node:path';
import { disk } from '../../files/disk.js';
import { extractText } from '../../formats/extract/in-thread.js';
import { formatOf } from '../../formats/index.js';
import { isObject } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { DEFAULT_LIMITS, MEGABYTE } from '../../model/limits.js';
import { orUndefined } from '../../util/errors.js';
import { MEDIA, type Shown } from '../clients/evidence.js';
import type { CallStep } from './transcript.js';

const MAX_SECONDS = 5;

/** Undefined unless the file is a PDF whose text can be extracted. */
function textOfPdf(file: string): string | undefined {
  return orUndefined(() => {
    const bytes = formatOf(file).name === 'pdf' ? disk.read(file, DEFAULT_LIMITS.data_mb * MEGABYTE) : 0;
    return typeof bytes === 'number'
      ? undefined
      : extractText('pdf', bytes, { ...DEFAULT_LIMITS, seconds: MAX_SECONDS });
  });
}

/** The call, with the text of the PDF that it read for its output. */
export function withPdfText(call: CallStep, cwd: string): CallStep {
  const values = call.hidden === MEDIA && isObject(call.input) ? Object.values(call.input) : [];
  const path = values.map(toText).find((text) => /\.pdf$/i.test(text));
  const text = path === undefined ? undefined : textOfPdf(resolve(cwd, path));
  return text === undefined ? call : { ...call, output: text, hidden: undefined };
}

/** The text of an attached PDF, in place of the note that it is hidden. */
export function withAttachedPdfText(shown: Shown): Shown {
  const text = shown.kind === 'hidden' && shown.file ? textOfPdf(shown.file) : undefined;
  return text === undefined ? shown : { kind: 'shown', text };
}
