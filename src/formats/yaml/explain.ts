import type { YAMLError } from 'yaml';
import { cut } from '../../model/wording.js';
import { trimSpan } from '../../util/lines.js';
import { ParseError } from '../reader.js';

const ADVICE: Readonly<Record<string, string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'text that holds ": " needs quotes, and keys of one map the same indent',
  TAB_AS_INDENT: 'indent with spaces',
  BAD_SCALAR_START: 'put the text in quotes',
  BAD_DQ_ESCAPE: 'write a backslash as \\\\, or use single quotes',
  UNEXPECTED_TOKEN: 'if the value is text, put all of it in quotes',
};

export function explainYamlError(error: YAMLError, text: string): ParseError {
  const [offset] = error.pos;
  const cause = cut(
    error.message.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase()),
    160,
  );
  const noBreakSpace = text.slice(offset, error.pos[1] + 1).search(/:\u00a0/);
  if (noBreakSpace >= 0)
    return new ParseError(
      'a no-break space follows the colon; replace it with a plain one',
      offset + noBreakSpace + 1,
      offset + noBreakSpace + 2,
    );
  const isAtEnd = text.slice(offset).trim() === '';
  if (isAtEnd && /closing|end with/.test(cause)) {
    return new ParseError(
      `the YAML is cut off, or a quote or bracket is not closed: ${cause}`,
      text.trimEnd().length - 1,
      text.trimEnd().length,
    );
  }
  const advice = /^```/m.test(text) ? 'remove the code fence and any text around it' : ADVICE[error.code];
  return new ParseError(
    `not valid YAML: ${cause}${advice ? `; ${advice}` : ''}`,
    offset,
    trimSpan(text, { start: offset, end: error.pos[1] }).end,
  );
}
