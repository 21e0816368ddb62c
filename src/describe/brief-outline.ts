// The brief as a tree of lines, from which the least useful can be dropped.
import { describeCondition } from '../contract/condition.js';
import { type Block, BUDGET_UNITS, type Contract, type Entry, type Labels, NO_LABELS } from '../contract/contract.js';
import { describeScope } from '../contract/glob-list.js';
import { describeBounds } from '../directives/bounds.js';
import type { CompiledDirective } from '../directives/directive.js';
import { listAll } from '../directives/phrasing.js';
import { code, escapeControls, listed, plural } from '../model/wording.js';

/** One sentence. Rules of the lowest priority are dropped first. */
export interface BriefRule {
  readonly text: string;
  readonly priority: number;
}

/** Rules that hold under a condition, or for each element of a list. */
interface BriefGroup {
  readonly lead: string;
  /** Unless set, a single rule goes on the same line as the lead. */
  readonly isAlwaysList?: boolean;
  readonly items: readonly BriefItem[];
}

export type BriefItem = BriefRule | BriefGroup;

export interface BriefSection {
  readonly title: string;
  readonly items: readonly BriefItem[];
}

export const PRIORITY = { types: 0, longList: 1, shortList: 2, rule: 3, limit: 4 };
const LONG_LIST = 200;

/** Makes a rule of each string, and skips the other values. */
function rulesOf(lines: readonly unknown[], priority = PRIORITY.rule): BriefRule[] {
  return lines.filter((text) => typeof text === 'string').map((text) => ({ text, priority }));
}

/** The limits on tools, budget and answer. They come first, since an agent that does not know them wastes its calls. */
export function limitSections({ tools: { allow, write, rules }, budget, answer }: Contract): BriefSection[] {
  const most = BUDGET_UNITS.flatMap(([key, unit]) => (budget[key] === undefined ? [] : plural(budget[key], unit)));
  const inputItems = rules.flatMap((block) => itemsOf(block, NO_LABELS));
  const toolItems = [
    ...rulesOf(
      [
        allow && (allow.length > 0 ? `Use no tools but ${listAll(allow.map(code))}.` : 'Use no tools.'),
        write && `Write files ${write.length > 0 ? 'only ' : ''}${describeScope(write)}.`,
      ],
      PRIORITY.limit,
    ),
    ...(inputItems.length > 0
      ? [
          {
            lead: 'The input of each call, where `$tool` is its name, must keep these',
            items: inputItems,
            isAlwaysList: true,
          },
        ]
      : []),
    ...rulesOf(
      [
        most.length > 0 &&
          `For each request you have at most ${listed(most)}. Then you must finish, and say what is left.`,
      ],
      PRIORITY.limit,
    ),
  ];
  return [
    { title: 'Tools', items: toolItems },
    { title: 'Your final answer', items: answer ? itemsOf(answer, NO_LABELS) : [] },
  ].filter(({ items }) => items.length > 0);
}

export function entrySection({ glob, block, csv }: Entry, isFolder: boolean): BriefSection {
  const reading = rulesOf([
    csv?.delimiter && `The delimiter is ${code(csv.delimiter)}.`,
    csv?.columns && `There is no header. The columns are ${listAll(csv.columns.map(code))}.`,
    csv?.skip && `The table starts on line ${csv.skip + 1}.`,
  ]);
  return { title: `${isFolder ? 'Folder ' : ''}${code(glob.text)}`, items: [...reading, ...itemsOf(block, NO_LABELS)] };
}

export function itemsOf(block: Block, outer: Labels): BriefItem[] {
  const { description, count, lets, directives, blocks, hint, format, decimal } = block;
  const items = [
    ...rulesOf([
      description && escapeControls(description),
      format && `The format is ${format.name}.`,
      decimal === ',' && 'Write numbers with a decimal comma, as in 1.234,5.',
      count && `There must be ${describeBounds(count)} of ${block.each ? 'them' : 'its rows'}.`,
      ...lets.map(({ name, expression }) => `Let ${code(name)} be ${code(expression?.text ?? '')}.`),
    ]),
    ...directives.flatMap((directive) =>
      directive.describe().map((text) => ({ text, priority: priorityOf(directive, text) })),
    ),
    ...rulesOf([hint !== null && hint !== outer.hint && escapeControls(hint)]),
    ...blocks.flatMap((nested) => itemsOf(nested, block)),
  ];
  const lead = leadOf(block, outer);
  return lead === '' ? items : [{ lead, items }];
}

function priorityOf({ briefRank }: CompiledDirective, text: string): number {
  if (briefRank === 'fields') return text.length > LONG_LIST ? PRIORITY.longList : PRIORITY.shortList;
  return briefRank === 'types' ? PRIORITY.types : PRIORITY.rule;
}

/** "When status is "sent", for each of `lines[]`". */
function leadOf({ when, each, where, severity, stage }: Block, outer: Labels): string {
  const parts = [
    when && `when ${describeCondition(when)}`,
    each && `for ${/\[\]|\.\*|^(?:sections|files|folders)\(/.test(each.text) ? 'each of ' : ''}${code(each.text)}`,
    where && `where ${code(where.text)}`,
    stage !== outer.stage && (stage === 'finish' ? 'by the time you finish' : 'at every write'),
    severity !== outer.severity && (severity === 'warning' ? 'preferably' : 'without exception'),
  ];
  return parts
    .filter(Boolean)
    .join(', ')
    .replace(/^./, (letter) => letter.toUpperCase());
}
