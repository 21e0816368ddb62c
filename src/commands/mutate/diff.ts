import type { Document } from '../../documents/document.js';
import { nameOf } from '../../files/paths.js';
import { NO_FIELD } from '../../formats/reader.js';
import { type Data, isObject } from '../../model/data.js';
import { cut, show } from '../../model/wording.js';
import type { Span } from '../../util/lines.js';
import { trimSpan } from '../../util/lines.js';
import type { MutantResult } from './run.js';

/** A blind mutant as a change to the text of its file. */
export interface Diff {
  readonly document: Document | undefined;
  /** The text that the mutant changes. */
  readonly span: Span;
  /** Each on one line, cut to about `room` characters. Nothing comes after a removal. */
  before(room: number): string;
  after(room: number): string | undefined;
}

export function diffOf({ original, patch, path, before = null }: MutantResult): Diff {
  const document = original.loaded.open(patch.file);
  if (!('keys' in patch)) {
    const text = document?.text ?? '';
    const { start, end } = patch.kind === 'splice' ? patch : { start: 0, end: text.length };
    const span = { start, end: trimSpan(text, { start, end }).end };
    return { document, span, before: (room) => cut(path || nameOf(patch.file), room), after: () => undefined };
  }
  const span = document?.spanOf(patch.keys) ?? NO_FIELD;
  const writtenKey = document?.text.slice(span.start, span.valueStart).split('\n', 1)[0]?.trimEnd();
  const label = writtenKey ? `${cut(writtenKey, 42)} ` : '';
  const after = patch.kind === 'set' ? patch.data : undefined;
  // Long text is nudged at its end, so that is the part to show.
  const isTail = typeof before === 'string' && typeof after === 'string';
  const write = (data: Data, room: number): string => {
    const rest = Math.max(12, room - label.length - 3);
    const skipped = isTail ? before.length - rest + 3 : 0;
    return (
      label +
      (skipped > 0
        ? show(
            `…${String(data)
              .slice(skipped)
              .replace(/^[\udc00-\udfff]/, '')}`,
            rest + 20,
          )
        : brief(data, rest))
    );
  };
  return {
    document,
    span,
    before: (room) => write(before, room),
    after: (room) => (after === undefined ? undefined : write(after, room)),
  };
}

function brief(data: Data, room: number): string {
  if (Array.isArray(data) && data.length > 0) return '[…]';
  return isObject(data) && Object.keys(data).length > 0 ? '{…}' : show(data, room);
}
