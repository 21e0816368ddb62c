import type { Document } from '../../documents/document.js';
import { nameOf } from '../../files/paths.js';
import { NO_FIELD } from '../../formats/reader.js';
import { type Data, isObject } from '../../model/data.js';
import { cut, show } from '../../model/wording.js';
import { type Span, trimSpan } from '../../util/lines.js';
import type { MutantResult } from './run.js';

/** A blind mutant as a change to the text of its file. */
interface Diff {
  readonly document: Document | undefined;
  /** The text that the mutant changes. */
  readonly span: Span;
  /** Both are one line, cut to about `width` characters. `after` is undefined for a removal. */
  before(width: number): string;
  after(width: number): string | undefined;
}

export function diffOf({ original, patch, path, before = null }: MutantResult): Diff {
  const document = original.loaded.open(patch.file);
  if (!('keys' in patch)) {
    const text = document?.text ?? '';
    const { start, end } = patch.kind === 'splice' ? patch : { start: 0, end: text.length };
    const span = { start, end: trimSpan(text, { start, end }).end };
    return { document, span, before: (width) => cut(path || nameOf(patch.file), width), after: () => undefined };
  }
  const span = document?.spanOf(patch.keys) ?? NO_FIELD;
  const writtenKey = document?.text.slice(span.start, span.valueStart).split('\n', 1)[0]?.trimEnd();
  const label = writtenKey ? `${cut(writtenKey, 42)} ` : '';
  const after = patch.kind === 'set' ? patch.data : undefined;
  // Long text is nudged at its end, so that is the part to show.
  const showsTail = typeof before === 'string' && typeof after === 'string';
  const write = (data: Data, width: number): string => {
    const rest = Math.max(12, width - label.length - 3);
    const skipped = showsTail ? before.length - rest + 3 : 0;
    return (
      label +
      (skipped > 0
        ? show(
            `…${String(data)
              .slice(skipped)
              .replace(/^[\udc00-\udfff]/, '')}`,
            rest + 20,
          )
        : abbreviate(data, rest))
    );
  };
  return {
    document,
    span,
    before: (width) => write(before, width),
    after: (width) => (after === undefined ? undefined : write(after, width)),
  };
}

function abbreviate(data: Data, width: number): string {
  if (Array.isArray(data) && data.length > 0) return '[…]';
  return isObject(data) && Object.keys(data).length > 0 ? '{…}' : show(data, width);
}
