// Digits that state no amount. Doubtful cases belong here, since a false alarm makes an agent rewrite a true sentence.

import { COMMON_CODES, digitRunPattern } from '../numbers/grammar.js';
import type { Span } from '../util/lines.js';
import { allMatches, precompiled } from '../util/regex.js';

const MONTH = String.raw`(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)(?:r?uary|ch|il|[ey]|ust|ober|ember)?\b\.?`;
const DAY = String.raw`(?:[0-2]?\d|3[01])(?:st|nd|rd|th)?(?![\d%]|[.,]\d(?!\d{3}))`;
const DAYS = `${DAY}(?: ?(?:[-–/]|to|and|through) ?${DAY})?`;
const YEAR = String.raw`(?:1[5-9]|20)\d\d(?!\d)`;
const NUMBERED_NOUN =
  '[Ss]ections?|[Cc]hapters?|[Tt]able|[Ff]igure|[Ff]ig\\.|[Aa]ppendix|[Ss]teps?|Phase|Stage|Part|Item|[Aa]rticle|[Cc]lause|[Pp]ages?|pp?\\.|[Ll]ines?|No\\.|[Vv]ersion|[Ii]ssue|PR|RFC|ISO';

const DATES = [
  String.raw`${YEAR}-\d\d-\d\d(?:T[\d:.]+(?:Z|[+-][\d:]+)?)?`,
  String.raw`${YEAR}[-–/]\d\d(?![\d%])`,
  String.raw`\d\d?/${YEAR}`,
  String.raw`${MONTH} (?:of )?(?:${YEAR}|'\d\d|(?:the )?${DAYS}(?:,? ?${YEAR})?)`,
  String.raw`${DAYS}(?:\.? |-| of )${MONTH}(?:,? ${YEAR}|-\d{2,4})?`,
  String.raw`(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day,? (?:the )?\d\d?[/.]\d\d?(?![\d%./])`,
  `(?:Q[1-4]|H[12]|FY) ?${YEAR}`,
  String.raw`\d{1,4}[年月日]`,
  String.raw`\d{1,3}0'?s\b(?<=\d{4}'?s|(?:the|their|his|her|low|mid|high|upper|early|late)[ -]\d0'?s)`,
];

const TIMES = [
  String.raw`\d\d?(?::\d\d){1,2}(?:\.\d+)?(?!\d)`,
  String.raw`\d\d?(?:\.\d\d)?(?: ?(?:[-–]|to|and) ?\d\d?)? ?(?:[ap]m\b|[AP]M\b|[apAP]\.[mM]\.|o['’]clock|noon\b)`,
];

const IDENTIFIERS = [
  // A URL, an address or a path.
  String.raw`[\w.+-]{1,64}(?:://|@(?=[A-Za-z]))\S+`,
  String.raw`(?:[\w.-]{1,64}/){0,8}[\w-]{1,64}\.[a-z]{2,5}\b(?:[:/]\S*)?`,
  String.raw`(?!(?:${COMMON_CODES})\d)[A-Za-z_]+[-‐‑]?\d(?:\w|[-.,](?=\d))*`,
  String.raw`${digitRunPattern(true)}(?![eE]-?\d+\b)[A-Za-z_]+\d(?:\w|\.(?=\d))*`,
  // Versions, addresses, telephone numbers, and dates in digits.
  String.raw`(?!\d{1,3}(?:\.\d{3})+(?![\d.]))\d+(?<joint>[-./])\d+(?:\k<joint>\d+)+`,
  String.raw`\d+(?:st|nd|rd|th)\b`,
  String.raw`(?:${NUMBERED_NOUN}) \d+(?:\.\d+)*(?:[-–]\d+)?(?![\d%]|,\d)`,
  '24/7',
];

const RATING_SCALES = [String.raw`(?:out of|per|scale (?:of|from) \d+ ?(?:to|[-–])) ?[\d,.]*\d`];

/** Patterns that need not start at a word boundary. */
const MARKED = [
  String.raw`[#§№]\s?\d[\w.]*`,
  String.raw`\[\^?\d+(?: ?[,;–-] ?\d+)*\]`,
  String.raw`/(?<=\d ?/) ?\d+(?:\.\d+)?`,
  // A list number that Markdown does not parse as one.
  String.raw`(?<=^|[\n\t])[ (]{0,8}\d{1,3}[.)](?= )`,
];

const NON_FIGURE = `\\b(?:${[...DATES, ...TIMES, ...RATING_SCALES, ...IDENTIFIERS].join('|')})|${MARKED.join('|')}`;
let nonFigure: RegExp | undefined;

/** In order, and never overlapping. */
export function nonFiguresIn(text: string): Span[] {
  const spans: Span[] = [];
  // The pattern is slow, so it runs only on lines that have a digit.
  for (const { 0: line, index: start } of text.matchAll(/[^\n]+/g)) {
    if (!/\d/.test(line)) continue;
    nonFigure ??= precompiled(new RegExp(NON_FIGURE, 'g'), line);
    for (const { 0: found, index } of allMatches(line, nonFigure))
      spans.push({ start: start + index, end: start + index + found.length });
  }
  return spans;
}
