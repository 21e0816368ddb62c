// A client shows the model a PDF without telling the hook its text.

import { resolve } from 'node:path';
import { disk } from '../../files/disk.js';
import { extractText } from '../../formats/extract/in-thread.js';
import { formatOf } from '../../formats/index.js';
import type { Data } from '../../model/data.js';
import { isObject } from '../../model/data.js';
import { toText } from '../../model/json.js';
import { DEFAULT_LIMITS, MEGABYTE } from '../../model/limits.js';
import { orUndefined } from '../../util/errors.js';
import type { Shown, ToolResult } from '../clients/evidence.js';
import { MEDIA } from '../clients/evidence.js';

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

/** The result of a call, with the text of the PDF that the call read. */
export function withPdfText(result: ToolResult, input: Data, cwd: string): ToolResult {
  const path =
    result.hidden === MEDIA && isObject(input)
      ? Object.values(input).find((each) => /\.pdf$/i.test(toText(each)))
      : undefined;
  const text = typeof path === 'string' ? textOfPdf(resolve(cwd, path)) : undefined;
  return text === undefined ? result : { ...result, output: text, hidden: undefined };
}

/** The text of an attached PDF, in place of the note that it is hidden. */
export function withAttachedPdfText(shown: Shown): Shown {
  const text = shown.kind === 'hidden' && shown.file ? textOfPdf(shown.file) : undefined;
  return text === undefined ? shown : { kind: 'shown', text };
}
