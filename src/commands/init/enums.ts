import { compareText, type DataObject } from '../../model/data.js';
import { groupBy } from '../../util/collections.js';
import { MIN_FOR_ENUM } from './evidence.js';
import { commonType, type FieldSamples, type FieldValue, recordCount, wordsOfKey } from './fields.js';

const MAX_CHOICES = 12;
const MAX_NUMBERED = 5;
/** Values from a few lists are weaker evidence than values from as many files, so more are needed. */
const MIN_IN_LISTS = 12;
/** The chance that the next value is new, estimated by the share of values seen only once. */
const MAX_CHANCE_OF_NEW = 0.05;
/** If the samples have two of these levels, the enum gets the third too. */
const LEVELS = ['low', 'medium', 'high'];
const LABEL = /^(?!\d)[^\s,;:"]*(?: [^\s,;:"]+){0,2}$/u;
const OPEN_ENDED_KEY =
  /(?:^| )(?:id|name|title|slug|key|sku|author|owner|assignee|attendee|participant|member|reviewer|user|company|customer|client|vendor|payee|merchant|product|item|city|country|location|description|subject|summary|note|memo|comment|text|content|tag|topic|activity|choice|option|file|path|url|link)s?$/;

/** The values of an enum: a few labels that repeat. A single label is more likely chance. */
export function enumValuesOf(field: FieldSamples): string[] | undefined {
  const seen = field.seen.filter(({ data }) => data !== null);
  const name = wordsOfKey(field);
  if (commonType(field) !== 'string' || name === '' || OPEN_ENDED_KEY.test(name)) return undefined;
  const hasRecords = recordCount(seen) >= MIN_FOR_ENUM;
  if (!hasRecords && seen.length < MIN_IN_LISTS) return undefined;
  const countOf = (all: readonly FieldValue[]): number => (hasRecords ? recordCount(all) : all.length);
  const byText = groupBy(seen, ({ data }) => data as string);
  const seenOnce = [...byText.values()].filter((all) => countOf(all) === 1).length;
  const labels = [...byText.keys()];
  const isChoice =
    labels.filter((text) => /[^\s–—-]/.test(text)).length > 1 &&
    labels.length <= MAX_CHOICES &&
    // M1 to M8 are numbers, and an M9 will come.
    !(labels.length > MAX_NUMBERED && labels.every((text) => /\d$/.test(text))) &&
    seenOnce <= countOf(seen) * MAX_CHANCE_OF_NEW &&
    labels.every((text) => text.length <= 30 && LABEL.test(text));
  if (!isChoice) return undefined;
  return labels.every((text) => LEVELS.includes(text)) ? LEVELS : labels.sort(compareText);
}

const STATE_KEY = /(?:status|state|stage|phase)\W*$/i;
const STATE = /^(?:open|closed|to[ _-]?do|done|in[ _-]?(?:progress|review)|pending|draft|blocked|completed?)$/i;

/** The samples seldom hold every state of a workflow, so another state is only a warning. */
export function withStatesAsWarnings({ enums = {}, rules = [], ...block }: DataObject): DataObject {
  const byKind = groupBy(
    Object.entries(enums as DataObject),
    ([path, values]) => STATE_KEY.test(path) || (values as string[]).some((value) => STATE.test(value)),
  );
  const [states, others] = [byKind.get(true), byKind.get(false)];
  const nested = [
    ...(rules as DataObject[]).map(withStatesAsWarnings),
    ...(states ? [{ severity: 'warning', enums: Object.fromEntries(states) }] : []),
  ];
  return {
    ...block,
    ...(others && { enums: Object.fromEntries(others) }),
    ...(nested.length > 0 && { rules: nested }),
  };
}
