import { basename } from 'node:path';
import { describeCondition } from '../contract/condition.js';
import type { Block, Contract, Entry, Labels } from '../contract/contract.js';
import { BUDGET_UNITS, NO_LABELS } from '../contract/contract.js';
import { describeScope } from '../contract/glob-list.js';
import { describeBounds } from '../directives/bounds.js';
import { allOf } from '../directives/phrasing.js';
import { toText } from '../model/json.js';
import { code, escapeControls, listed, plural } from '../model/wording.js';

const INTRODUCTION = `Files that match these patterns are checked against a contract. Keep to it when you write them.
Patterns start at the contract's folder. In a field's path, \`[]\` is every element and \`*\` every value.`;

export interface BriefOptions {
  /** Whether to describe an entry; all of them unless given. */
  readonly includes?: (entry: Entry, isFolder: boolean) => boolean;
  /** In bytes. The entries that do not fit are only named. */
  readonly room?: number;
  /** Named in the heading, to tell several contracts apart. */
  readonly folder?: string;
}

/** The contract as instructions in Markdown, so that the prompt and the check have one source. */
export function formatBrief(
  contract: Contract,
  { includes = () => true, room = Number.POSITIVE_INFINITY, folder }: BriefOptions = {},
): string {
  const opening = `## Output contract${folder === undefined ? '' : ` for ${code(folder)}`}\n\n${INTRODUCTION}`;
  const sections = [
    ...limitSections(contract),
    ...contract.files.filter((entry) => includes(entry, false)).map((entry) => sectionOf(entry, '')),
    ...contract.folders.filter((entry) => includes(entry, true)).map((entry) => sectionOf(entry, 'Folder ')),
  ];
  const constants = [...contract.constants].filter(([name]) => sections.some(({ text }) => text.includes(name)));
  const definitions = constants.map(([name, { data }]) => `- ${code(name)} is ${code(toText(data))}.`);
  const parts =
    definitions.length > 0
      ? [...sections, { name: 'the constants', text: ['### Constants\n', ...definitions].join('\n') }]
      : sections;

  const closing = (names: readonly string[]): string =>
    `There are also rules for ${listed(names, 'and', 12)}; read them in ${code(basename(contract.file))}.`;
  const whole = [opening, ...parts.map(({ text }) => text)].join('\n\n');
  if (Buffer.byteLength(whole) < room) return `${whole}\n`;
  const kept = [opening];
  const left: string[] = [];
  let used = Buffer.byteLength(opening) + room / 6;
  for (const { name, text } of parts) {
    const size = Buffer.byteLength(text) + 2;
    if (used + size > room) {
      left.push(name.slice(0, 80));
      continue;
    }
    kept.push(text);
    used += size;
  }
  return `${[...kept, closing(left)].join('\n\n')}\n`;
}

/** The limits on tools, budget and answer. They come first, since an agent that does not know them wastes its calls. */
function limitSections({ tools: { allow, write, rules }, budget, answer }: Contract): { name: string; text: string }[] {
  const most = BUDGET_UNITS.flatMap(([key, unit]) => (budget[key] === undefined ? [] : plural(budget[key], unit)));
  const onTools = [
    ...(allow ? [allow.length > 0 ? `- Use no tools but ${allOf(allow.map(code))}.` : '- Use no tools.'] : []),
    ...(write ? [`- Write files ${write.length > 0 ? 'only ' : ''}${describeScope(write)}.`] : []),
    ...(rules.length > 0
      ? [
          '- The input of each call, where `$tool` is its name, must keep these:',
          ...rules.flatMap((block) => blockLines(block, NO_LABELS).map((line) => `  ${line}`)),
        ]
      : []),
    ...(most.length > 0
      ? [`- For each request you have at most ${listed(most)}. Then you must finish, and say what is left.`]
      : []),
  ];
  return [
    ...(onTools.length > 0 ? [{ name: 'your tools', text: ['### Tools\n', ...onTools].join('\n') }] : []),
    ...(answer
      ? [
          {
            name: 'your final answer',
            text: ['### Your final answer\n', ...blockLines(answer, NO_LABELS)].join('\n'),
          },
        ]
      : []),
  ];
}

function sectionOf({ glob, block, csv }: Entry, prefix: string): { name: string; text: string } {
  const reading = [
    csv?.delimiter && `- The delimiter is ${code(csv.delimiter)}.`,
    csv?.columns && `- There is no header. The columns are ${allOf(csv.columns.map(code))}.`,
    csv?.skip && `- The table starts on line ${csv.skip + 1}.`,
  ];
  const lines = [...reading.filter((line) => typeof line === 'string'), ...blockLines(block, NO_LABELS)];
  return { name: code(glob.text), text: [`### ${prefix}${code(glob.text)}\n`, ...lines].join('\n') };
}

function blockLines(block: Block, outer: Labels): string[] {
  const { count, lets, directives, blocks, hint, format, decimal } = block;
  const own = [
    ...(format ? [`The format is ${format.name}.`] : []),
    ...(decimal === ',' ? ['Write numbers with a decimal comma, as in 1.234,5.'] : []),
    ...(count ? [`There must be ${describeBounds(count)} of ${block.each ? 'them' : 'its rows'}.`] : []),
    ...lets.map(({ name, expression }) => `Let ${code(name)} be ${code(expression?.text ?? '')}.`),
    ...directives.flatMap(({ describe }) => describe()),
    ...(hint !== null && hint !== outer.hint ? [escapeControls(hint)] : []),
  ];
  const lines = [...own.map((line) => `- ${line}`), ...blocks.flatMap((nested) => blockLines(nested, block))];
  const lead = leadOf(block, outer);
  if (lead === '') return lines;
  const [only] = lines;
  if (only !== undefined && lines.length === 1)
    return [`- ${lead}: ${only.slice(2).replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())}`];
  return [`- ${lead}:`, ...lines.map((line) => `  ${line}`)];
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
