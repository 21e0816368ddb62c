// Digits that state no amount. Doubtful cases belong here, since a false alarm makes an agent rewrite a true sentence.

import { COMMON_CODES, type DecimalMark, digitRunPattern } from '../numbers/grammar.js';
import { type Span, shiftSpan } from '../util/lines.js';
import { allMatches, lazyRegex, precompiled } from '../util/regex.js';
import { datesWithMonthIn, YEAR } from './dates.js';
import { maskSpans } from './searchable.js';

const NUMBERED_NOUN =
  '[Ss]ections?|[Cc]hapters?|[Tt]able|[Ff]igure|[Ff]ig\\.|[Aa]ppendix|[Ss]teps?|Phase|Stage|Part|Item|[Aa]rticle|[Cc]lause|[Pp]ages?|pp?\\.|[Ll]ines?|No\\.|[Vv]ersion|[Ii]ssue|PR|RFC|ISO|HTTP';

const DATES = [
  String.raw`${YEAR}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?`,
  String.raw`${YEAR}[-–/]\d\d(?![\d%])`,
  String.raw`\d\d?/${YEAR}`,
  String.raw`(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? (?:the )?\d\d?[/.]\d\d?(?![\d%./])`,
  `(?:Q[1-4]|H[12]|FY) ?${YEAR}`,
  String.raw`\d{1,4}[年月日]`,
  String.raw`\d{1,3}0'?s\b(?<=\d{4}'?s|(?:the|their|his|her|low|mid|high|upper|early|late)[ -]\d0'?s)`,
];

const TIMES = [
  String.raw`\d\d?(?::\d\d){1,2}(?:\.\d+)?(?!\d)`,
  String.raw`\d\d?(?:\.\d\d)?(?: ?(?:[-–]|to|and) ?\d\d?)? ?(?:[ap]m\b|[AP]M\b|[apAP]\.[mM]\.|o['’]clock|noon\b|Uhr\b)`,
];

const UUID_OR_HASH = String.raw`\b[\da-fA-F]{8}(?:-[\da-fA-F]{4}){3}-[\da-fA-F]{12}\b|\b(?!\d+(?:[eE][+-]?\d+[A-Za-z]{0,2}|[bB])?\b)(?=[a-fA-F]{0,40}\d)(?:0x)?[\da-fA-F]{7,128}\b`;

const IDENTIFIERS = [
  UUID_OR_HASH,
  // A URL, an address or a path.
  String.raw`[\w.+-]{1,64}(?:://|@(?=[A-Za-z]))\S+`,
  String.raw`(?:[\w.-]{1,64}/){0,8}[\w-]{1,64}\.[a-z]{2,5}\b(?:[:/]\S*)?`,
  String.raw`(?!(?:${COMMON_CODES})\d)[A-Za-z_]+[-‐‑]?\d(?:\w|[-.,](?=\d))*`,
  String.raw`${digitRunPattern(true)}(?![eE]-?\d+\b)[A-Za-z_]+\d(?:\w|\.(?=\d))*`,
  // Versions, addresses, telephone numbers, and dates in digits.
  String.raw`(?!\d{1,3}(?:\.\d{3})+(?![\d.]))\d+(?<joint>[-./])\d+(?:\k<joint>\d+)+`,
  String.raw`\d+(?:(?:st|nd|rd|th|er|ème)\b|[ºª])`,
  String.raw`(?:${NUMBERED_NOUN}) \d+(?:\.\d+)*(?:[-–]\d+)?(?![\d%]|,\d)`,
  String.raw`Python [23]\.\d\d?(?![\d%])`,
  '24/7',
];

const RATING_SCALES = [String.raw`(?:out of|per|scale (?:of|from) \d+ ?(?:to|[-–])) ?[\d,.]*\d`];

/** Patterns that need not start at a word boundary. */
const MARKED = [
  String.raw`[#§№]\s?\d[\w.]*`,
  String.raw`\[\^?\d+(?: ?[,;–-] ?\d+)*\]`,
  String.raw`/(?<=\d ?/) ?(?!\d{4}-\d\d-)\d+(?:\.\d+)?`,
  // A list number that Markdown does not parse as one.
  String.raw`(?<=^|[\n\t])[ (]{0,8}\d{1,3}[.)](?= )`,
];

const NON_FIGURE = `\\b(?:${[...DATES, ...TIMES, ...RATING_SCALES, ...IDENTIFIERS].join('|')})|${MARKED.join('|')}`;
let nonFigure: RegExp | undefined;

/** In order, and never overlapping. */
export function nonFiguresIn(text: string, decimal: DecimalMark): Span[] {
  const spans: Span[] = [];
  // The pattern is slow, so it runs only on lines that have a digit.
  for (const { 0: line, index: start } of text.matchAll(/[^\n]+/g)) {
    if (!/\d/.test(line)) continue;
    nonFigure ??= precompiled(new RegExp(NON_FIGURE, 'g'), line);
    const others = allMatches(line, nonFigure).map(({ 0: found, index }) => ({
      start: index,
      end: index + found.length,
    }));
    for (const span of withoutOverlaps([...datesWithMonthIn(line, decimal), ...others]))
      spans.push(shiftSpan(span, start));
  }
  return spans;
}

/** Sorts the spans, and joins those that overlap. */
function withoutOverlaps(spans: Span[]): Span[] {
  const joined: Span[] = [];
  for (const { start, end } of spans.sort((a, b) => a.start - b.start)) {
    const last = joined.at(-1);
    if (last && start < last.end) joined[joined.length - 1] = { start: last.start, end: Math.max(end, last.end) };
    else joined.push({ start, end });
  }
  return joined;
}

const UNQUOTED = String.raw`[^\s"'<>|,;)\]]`;
/** Digits in a source that back no figure. Fewer than in prose, since `d30_retention` backs "30 days". */
const NO_SOURCE = lazyRegex(() => {
  const forms = [
    String.raw`\b[a-z]{2,8}://${UNQUOTED}+|\bwww\.${UNQUOTED}+`,
    String.raw`\b(?<year>${YEAR})(?:-\d\d-\d\d|/\d\d?/\d\d?)(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:?\d\d)?)?(?!\d)`,
    String.raw`\b\d\d?(?<joint>[-/.])\d\d?\k<joint>(?<lastYear>${YEAR})|\b\d\d:\d\d:\d\d(?:\.\d+)?`,
    String.raw`\b(?<season>${YEAR})[-/](?<next>\d\d)(?![\d%]|[.,]\d)`,
    UUID_OR_HASH,
    // A path, or the name of a file.
    String.raw`(?<![^\s"'(=])(?:[.~]{0,2}/|[A-Z]:\\)[\w.-]{1,64}[/\\]${UNQUOTED}*|\b(?=[\w./-]{0,200}[A-Za-z]{2}[\w/-]{0,200}\.[a-z])[\w./-]{1,200}\.(?:pdf|csv|jsonl?|md|txt|xlsx?|docx?|html?|png|jpe?g|svg|ya?ml|xml|log|zip)\b`,
    // An id, such as INV-2041, ord_88213 or one in which letters and digits alternate.
    String.raw`\b(?!(?:${COMMON_CODES})[-_]?\d)(?:[A-Z]{2,10}-(?:${YEAR}-)?|[A-Za-z]{1,10}_|[a-z]{2,4}-(?=\d{4})|[A-Z]{1,3}(?=\d{5}))(?!${YEAR})\d{3,}\b(?![.,]\d|%)`,
    String.raw`\b(?=\w{12})\w{0,20}?(?:\d{1,20}[A-Za-wyz]{1,20}){3}\w*`,
  ];
  return precompiled(new RegExp(forms.join('|'), 'g'), '');
});

const HAS_YEAR = new RegExp(YEAR);

/** A word with digits that is long enough to be a date, an id or a path, and the time that may follow it. */
const MIXED_DIGITS =
  /(?<!\S)(?=\S*\d)(?=\S{5})(?![(~<>$€£+-]*\d[\d,]*(?:\.\d+)?(?:[%kKMB+]|\/[a-z]+)?[.,;:)*]*(?!\S))\S+(?: \d\d:\d\d\S*)?/g;

/** The text without its timestamps, URLs, ids, hashes and paths. A date gives its year, and `2030-31` two. Offsets stay. */
export function withoutNonSources(
  text: string,
  decimal: DecimalMark,
  onYear: (year: number, span: Span) => void,
): string {
  const spans: Span[] = [];
  // The pattern is slow, so it runs only on the words that are more than a number.
  const matches = allMatches(text, MIXED_DIGITS).flatMap(({ 0: word, index }) =>
    allMatches(asOneByte(word), NO_SOURCE()).map((match) => ({
      found: match[0],
      start: index + match.index,
      groups: match.groups ?? {},
    })),
  );
  for (const { found, start, groups } of matches) {
    const span = { start, end: start + found.length };
    const year = Number(groups.year ?? groups.lastYear ?? groups.season);
    const isSeason = (year + 1) % 100 === Number(groups.next);
    if (groups.season && !isSeason && Number(groups.next) > 12) continue;
    for (const each of year ? [year, ...(isSeason ? [year + 1] : [])] : []) onYear(each, span);
    spans.push(span);
  }
  for (const { dates, ...span } of HAS_YEAR.test(text) ? datesWithMonthIn(text, decimal) : []) {
    // In a row of a table, the number after "March" may be its amount.
    if (dates[0]?.year === undefined) continue;
    onYear(dates[0].year, span);
    spans.push(span);
  }
  return spans.length > 0 ? maskSpans(text, withoutOverlaps(spans)) : text;
}

/** V8 would compile the pattern again for a string of two-byte characters. Offsets stay. */
function asOneByte(word: string): string {
  return Buffer.from(word.replaceAll('–', '-').replace(/[^\0-\xff]/g, '\xff'), 'latin1').toString('latin1');
}
