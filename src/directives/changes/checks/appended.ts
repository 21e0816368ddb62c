// What `append_only` compares: the elements of a list, or else the content of each record.

import { comparable, proseBodyOf } from '../../../documents/comparable.js';
import { SectionValue } from '../../../documents/section-value.js';
import { identityOf, isObject } from '../../../model/data.js';
import { EARLIER_IN_PART } from '../../../model/skip.js';
import { UnreadableValue, type Value } from '../../../model/value.js';
import { show } from '../../../model/wording.js';
import { blocksIn, type TextBlock } from '../../../prose/blocks.js';
import { parsePlainText } from '../../../prose/parse-text.js';
import { Section } from '../../../prose/section.js';
import { groupBy } from '../../../util/collections.js';
import type { Lineage, RuleContext } from '../../context.js';
import { earlierRecordOf, requireChangesJudged } from '../shared.js';
import { reportGoneRecords } from './losses.js';
import { SequenceTest, type Unit } from './sequence.js';

/** `lines` are set for a block of prose. */
type Block = Unit & Partial<Pick<TextBlock, 'lines' | 'isItem'>>;

/** A longer block is not searched for an earlier block at its start. */
const MAX_LEADING_LINES = 50;

export function checkListAppended(rule: object, lineage: Lineage, context: RuleContext): void {
  if (lineage.isUnchanged) return;
  requireChangesJudged(context.scope);
  if (lineage.isSequence) checkSequence(rule, lineage, context);
  else reportGoneRecords('append_only', lineage, context, (record) => contentOf(record).length > 0);
}

export function checkRecordAppended(context: RuleContext): void {
  const { scope, lineage } = context;
  const was = lineage?.isSequence ? undefined : earlierRecordOf(context);
  if (!was || !lineage) return;
  const before = contentOf(was);
  const countsBefore = groupBy(before, ({ content }) => content);
  const now = contentOf(scope.record).flatMap((block) => withoutAddedLines(block, countsBefore));
  const countsNow = groupBy(now, ({ content }) => content);
  // A log may have no blank lines, so a paragraph that is not there whole is looked for line by line.
  const split = (block: Block): Unit | Unit[] => {
    const { content, lines, placeId, isItem } = block;
    const wanted = countsBefore.get(content)?.length ?? Number.POSITIVE_INFINITY;
    if (!lines || lines.length < 2 || isItem || (countsNow.get(content)?.length ?? 0) >= wanted) return block;
    return lines.map((line) => ({ content: line, placeId, describe: () => show(line) }));
  };
  const test = new SequenceTest(before.flatMap(split));
  for (const { content } of now.flatMap(split)) test.add(content);
  test.report(lineage.idOf(scope), before[0]?.lines ? 'line' : 'value', context);
}

/** A line that is added right below a block becomes a part of that block. This takes the two apart again. */
function withoutAddedLines(block: Block, earlier: ReadonlyMap<string, unknown>): Block[] {
  const { content, lines = [] } = block;
  const part = (some: readonly string[]): Block => ({ ...block, content: some.join(' '), lines: some, isItem: false });
  for (let count = earlier.has(content) ? 0 : Math.min(lines.length - 1, MAX_LEADING_LINES); count > 0; count--)
    if (earlier.has(lines.slice(0, count).join(' '))) return [part(lines.slice(0, count)), part(lines.slice(count))];
  return [block];
}

/** A file that is read in parts comes here once for each part. */
function checkSequence(rule: object, lineage: Lineage, context: RuleContext): void {
  const { test, broken } = context.memory(rule, () => {
    const broken = { count: 0 };
    function* earlierUnits(): Generator<Unit> {
      for (const record of lineage.earlierRecords())
        if (record instanceof UnreadableValue) broken.count--;
        else yield unitOf(record);
    }
    return { test: new SequenceTest(earlierUnits()), broken };
  });
  broken.count += lineage.unreadable;
  if (!test.isSatisfied) for (const { record } of lineage.today) test.add(identityOf(comparable(record)));
  if (!lineage.isComplete) return;
  test.report(lineage.id, 'record', context, broken);
  if (broken.count < 0) context.skip(EARLIER_IN_PART);
}

/** `label` is the path of a field, which is a part of what the value says. */
function unitOf(value: Value, label = ''): Unit {
  const data = comparable(value);
  return { content: label + identityOf(data), placeId: value.place?.id ?? '', describe: () => label + show(data) };
}

/** The blocks of prose; or the values of data, with each list in its order. */
function contentOf(record: Value, label = ''): Block[] {
  const { data, place } = record;
  const isText = typeof data === 'string' && place && label === '';
  const section = isText
    ? Section.whole(parsePlainText(record), place)
    : record instanceof SectionValue
      ? record.section
      : proseBodyOf(record);
  if (section)
    return blocksIn(section).map(({ id, line, lines, isItem }) => ({
      content: id,
      lines,
      isItem,
      placeId: String(line),
      describe: () => show(lines.join(' ')),
    }));
  if (Array.isArray(data)) return record.members().map((member) => unitOf(member, label));
  if (!isObject(data)) return data === null ? [] : [unitOf(record, label)];
  const members = record
    .keys()
    .sort()
    .map((key) => record.member(key) as Value);
  return members.flatMap((member) => contentOf(member, `${member.place?.generalName} `));
}
