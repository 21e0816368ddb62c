import { compareText } from '../../model/data.js';
import { groupBy } from '../../util/collections.js';
import { MIN_FOR_ENUM } from './evidence.js';
import { commonType, type FieldSamples, recordCount, type Seen, wordsOfKey } from './fields.js';

const MAX_CHOICES = 12;
/** The elements of a few lists say less than as many files do. */
const MIN_IN_LISTS = 12;
/** The share of values that were seen only once estimates the chance that the next is a new one. */
const MAX_CHANCE_OF_NEW = 0.05;
/** Samples that have two of these may well have the third next. */
const LEVELS = ['low', 'medium', 'high'];
const LABEL = /^(?!\d)[^\s,;:"]*(?: [^\s,;:"]+){0,2}$/u;
const NAMES_ONE_THING =
  /(?:^| )(?:id|name|title|slug|key|sku|author|owner|assignee|attendee|participant|member|reviewer|user|company|customer|client|vendor|payee|merchant|product|item|city|country|location|description|subject|summary|note|memo|comment|text|content|tag|topic|activity|choice|option|file|path|url|link)s?$/;

/** A handful of labels that repeat. A single label is more likely chance than an enum. */
export function choicesFor(field: FieldSamples): string[] | undefined {
  const seen = field.seen.filter(({ data }) => data !== null);
  const name = wordsOfKey(field);
  if (commonType(field) !== 'string' || name === '' || NAMES_ONE_THING.test(name)) return undefined;
  const hasRecords = recordCount(seen) >= MIN_FOR_ENUM;
  if (!hasRecords && seen.length < MIN_IN_LISTS) return undefined;
  const countOf = (all: readonly Seen[]): number => (hasRecords ? recordCount(all) : all.length);
  const byText = groupBy(seen, ({ data }) => data as string);
  const seenOnce = [...byText.values()].filter((all) => countOf(all) === 1).length;
  const labels = [...byText.keys()];
  const isChoice =
    labels.filter((text) => /[^\s–—-]/.test(text)).length > 1 &&
    labels.length <= MAX_CHOICES &&
    seenOnce <= countOf(seen) * MAX_CHANCE_OF_NEW &&
    labels.every((text) => text.length <= 30 && LABEL.test(text));
  if (!isChoice) return undefined;
  return labels.every((text) => LEVELS.includes(text)) ? LEVELS : labels.sort(compareText);
}
