import type { Document } from '../documents/document.js';
import { endOfJsonMember } from '../documents/json/locate.js';
import { type Data, isObject } from '../model/data.js';
import { cut, show } from '../model/wording.js';
import { nameOf } from '../sources/paths.js';
import type { MutantResult } from './run.js';

/** A blind mutant as a change to the text of its file. */
export interface Diff {
  readonly document: Document | undefined;
  readonly start: number;
  /** Each on one line, cut to about `room` characters. Nothing comes after a removal. */
  before(room: number): string;
  after(room: number): string | undefined;
}

export function diffOf({ subject, patch, path, before = null }: MutantResult): Diff {
  const document = subject.sample.open(patch.file);
  if (!('keys' in patch)) {
    const start = patch.kind === 'splice' ? patch.start : 0;
    return { document, start, before: (room) => cut(path || nameOf(patch.file), room), after: () => undefined };
  }
  const key = patch.keys.at(-1);
  const isJson = document?.format === 'json' || document?.format === 'jsonl';
  const label = typeof key === 'string' ? `${isJson ? show(key, 40) : cut(key, 40)}: ` : '';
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
    start: document?.offsetOf(patch.keys) ?? 0,
    before: (room) => write(before, room),
    after: (room) => (after === undefined ? undefined : write(after, room)),
  };
}

function brief(data: Data, room: number): string {
  if (Array.isArray(data) && data.length > 0) return '[…]';
  return isObject(data) && Object.keys(data).length > 0 ? '{…}' : show(data, room);
}

/** Where the text that the mutant changes ends. */
export function endOfChange({ patch }: MutantResult, { document, start }: Diff): number {
  const text = document?.text ?? '';
  if (patch.kind === 'splice') return text.slice(0, patch.end).trimEnd().length;
  if (!('keys' in patch)) return text.trimEnd().length;
  const isJson = document?.format === 'json' || document?.format === 'jsonl';
  return isJson ? endOfJsonMember(text, start, typeof patch.keys.at(-1) === 'string') : endOfYamlMember(text, start);
}

/** Its line and those indented below it, or up to the next comma or bracket of a `{…}` or `[…]` around it. */
function endOfYamlMember(text: string, start: number): number {
  const lead = text.slice(text.lastIndexOf('\n', start) + 1, start);
  const member = /[[{,]/.test(lead)
    ? /(?:"(?:[^"\\]|\\.)*"|\[[^\]]*\]|\{[^}]*\}|[^,\]}\n])*/y
    : new RegExp(`.*(?:\\n+ {${lead.length}}[ -].*)*`, 'y');
  member.lastIndex = start;
  return (
    start +
    (member
      .exec(text)?.[0]
      .replace(/\n---.*/s, '')
      .trimEnd().length ?? 0)
  );
}
