// `--fix` changes a stated figure only where no other words could change what the phrase means.

import type { Prose } from '../../prose/prose.js';
import { isInside } from '../../prose/urls.js';
import { partitionPoint, type Span } from '../../util/lines.js';
import { lazyRegex } from '../../util/regex.js';

/** Emoji and ticks, which may stand at either end. */
const ORNAMENTS = lazyRegex(() => /^(?:[\s\p{So}]|\ufe0f|\u200d)*$/u);
const SENTENCE_END = /(?:(?<!\.)[.!?]\s+|[。！？])$/;
/** Between the fields of one line. */
const SEPARATOR = /\s[|·•]\s/;
const ABBREVIATION =
  /(?:^|[\s(.])(?:[a-z]|adj|approx|avg|ca|cf|est|excl|exp|incl|max|min|no|orig|prev|proj|std|tot|vs)\.\s+$/i;
/** The first character of a new sentence or line, as opposed to a continuation. */
const FRESH_START = lazyRegex(() => /^[^\p{Ll}\p{N}\p{Sm}\p{Sc}\p{P}]/u);
/** Markdown takes the second line of a wrapped sum, such as "+ 29", for a list item. */
const WRAPPED_TERM = lazyRegex(() => /^[*_ \t]*\r?\n[ \t]*[-+*][ \t]+[*_(]*\p{Sc}?\d/u);

/** Whether a span of the plain text fills a line, field, cell or sentence, outside a quotation. */
export function standsAlone({ start, end }: Span, prose: Prose): boolean {
  const { text, passages } = prose;
  const passage = passages[partitionPoint(passages, (each) => each.end <= start)];
  if (!passage || isQuoted(start, passage, prose)) return false;
  const before = text.slice(passage.start, start).split(SEPARATOR).at(-1) ?? '';
  const [after = ''] = text.slice(end, passage.end).split(SEPARATOR, 1);
  const followsBreak = /\n\s*$/.test(before) || SENTENCE_END.test(before);
  const startsAlone =
    ORNAMENTS().test(before) ||
    (followsBreak && !ABBREVIATION.test(before) && FRESH_START().test(text.slice(start, start + 2)));
  const [gap = ''] = /^(?:[.!]\s+|[。！]| *\n)/.exec(after) ?? [];
  const endsItself = /[.!。]$/.test(text.slice(start, end));
  const endsAlone =
    ORNAMENTS().test(after.replace(/^[.!。！]/, '')) ||
    ((gap !== '' || endsItself) && FRESH_START().test(after.slice(gap.length).trimStart()));
  return (
    startsAlone && endsAlone && !WRAPPED_TERM().test(prose.lines.text.slice(prose.spanInSource({ start, end }).end))
  );
}

function isQuoted(offset: number, passage: Span, prose: Prose): boolean {
  const { text, lines, codeSpans } = prose;
  const first = prose.spanInSource({ start: passage.start, end: passage.start }).start;
  const lead = lines.text.slice(lines.startOf(lines.positionAt(first).line), first);
  const marks = text.slice(passage.start, offset).match(/["“”„«»]|(?<!\w)['‘‚]|['’](?!\w)/g) ?? [];
  const isInHtml = lines.text.lastIndexOf('<blockquote', first) > lines.text.lastIndexOf('</blockquote', first);
  return isInHtml || /^[\s*+\d.)-]*(?:>|<q>)/.test(lead) || marks.length % 2 === 1 || isInside(codeSpans, offset);
}
