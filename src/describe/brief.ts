import type { Contract, Entry } from '../contract/contract.js';
import { ownCommand } from '../files/own-command.js';
import { toText } from '../model/json.js';
import { code, escapeControls, listed } from '../model/wording.js';
import { SetupError } from '../util/errors.js';
import { partitionPoint } from '../util/lines.js';
import {
  type BriefItem,
  type BriefRule,
  type BriefSection,
  entrySection,
  limitSections,
  PRIORITY,
} from './brief-outline.js';

const INTRODUCTION = `Files that match these patterns are checked against a contract. Keep to it when you write them.
Patterns start at the contract's folder. In a field's path, \`[]\` is every element and \`*\` every value.`;

interface BriefedContract {
  readonly contract: Contract;
  /** Whether to describe an entry. By default, all entries are described. */
  readonly includes?: (entry: Entry, isFolder: boolean) => boolean;
  /** Named in the heading, where the reader is not at the root. */
  readonly folder?: string | undefined;
}

interface Chapter {
  readonly heading: string;
  readonly sections: readonly BriefSection[];
}

/**
 * Contracts as instructions in Markdown, so that the prompt and the check have one source.
 * To fit `room`, in bytes, rules are dropped across all entries: lowest priority first, and then longest first.
 */
export function formatBrief(briefed: readonly BriefedContract[], room = Number.POSITIVE_INFINITY): string {
  const chapters = briefed.map(chapterOf);
  const fits = (text: string): boolean => Buffer.byteLength(text) < room;
  const whole = render(chapters, new Set());
  if (fits(whole)) return whole;
  const rules = chapters
    .flatMap(({ sections }) => sections.flatMap(({ items }) => rulesIn(items)))
    .sort((a, b) => a.priority - b.priority || b.text.length - a.text.length);
  const closing = `\nSome rules are left out here. Before you write a file, read all of its rules with ${code(ownCommand('brief FILE'))}.\n`;
  const without = (count: number): string => render(chapters, new Set(rules.slice(0, count))) + closing;
  const text = without(partitionPoint([...rules.keys()], (count) => !fits(without(count))));
  // With every rule dropped, the names of hundreds of entries can still overflow the room.
  const start = Buffer.from(text).toString('utf8', 0, room - Buffer.byteLength(closing) - 10);
  return fits(text) ? text : `${start.slice(0, start.lastIndexOf('`, ') + 1)} …\n${closing}`;
}

/** The rules of a block, as the brief lists them. */
export function describeItems(items: readonly BriefItem[]): string {
  return linesOf(items, new Set()).join('\n');
}

export type EntryTest = (entry: Entry, isFolder: boolean) => boolean;

/** Tests whether an entry concerns `path`, which is from the root. `kind` is undefined if nothing is there yet. */
export function entryTestFor(path: string, kind: string | undefined): EntryTest {
  const mayBeFolder = kind === 'folder' || (kind === undefined && !/\.\w+$/.test(path));
  return ({ glob }, isFolder) =>
    (mayBeFolder && glob.reachesInto(path)) || (glob.matches(path) && (isFolder ? mayBeFolder : kind !== 'folder'));
}

/** A brief may be for a path that does not exist yet, but some entry must match that path. */
export function assertMatchesEntry({ files, folders }: Contract, test: EntryTest, name: string): void {
  if (!files.some((entry) => test(entry, false)) && !folders.some((entry) => test(entry, true)))
    throw new SetupError(`${escapeControls(name)} does not exist, and no entry would match it`);
}

function chapterOf({ contract, includes = () => true, folder }: BriefedContract): Chapter {
  const sections = [
    ...limitSections(contract),
    ...contract.files.filter((entry) => includes(entry, false)).map((entry) => entrySection(entry, false)),
    ...contract.folders.filter((entry) => includes(entry, true)).map((entry) => entrySection(entry, true)),
  ];
  const text = sections.flatMap(({ items }) => linesOf(items, new Set())).join('\n');
  const constants = [...contract.constants]
    .filter(([name]) => text.includes(name))
    .map(([name, { data }]) => ({ text: `${code(name)} is ${code(toText(data))}.`, priority: PRIORITY.rule }));
  return {
    heading: `## Output contract${folder === undefined ? '' : ` for ${code(folder)}`}`,
    sections: constants.length > 0 ? [...sections, { title: 'Constants', items: constants }] : sections,
  };
}

function rulesIn(items: readonly BriefItem[]): BriefRule[] {
  return items.flatMap((item) => ('items' in item ? rulesIn(item.items) : item));
}

function render(chapters: readonly Chapter[], dropped: ReadonlySet<BriefRule>): string {
  const paragraphs = chapters.flatMap(({ heading, sections }, index) => {
    const written = sections.map(({ title, items }) => ({ title, items, lines: linesOf(items, dropped) }));
    const emptied = written
      .filter(({ items, lines }) => items.length > 0 && lines.length === 0)
      .map(({ title }) => title);
    return [
      heading,
      ...(index === 0 ? [INTRODUCTION] : []),
      ...written
        .filter(({ lines }) => lines.length > 0)
        .map(({ title, lines }) => `### ${title}\n\n${lines.join('\n')}`),
      ...(emptied.length > 0 ? [`There are also rules for ${listed(emptied, 'and', emptied.length)}.`] : []),
    ];
  });
  return `${paragraphs.join('\n\n')}\n`;
}

function linesOf(items: readonly BriefItem[], dropped: ReadonlySet<BriefRule>): string[] {
  return items.flatMap((item) => {
    if (!('items' in item)) return dropped.has(item) ? [] : `- ${item.text}`;
    const lines = linesOf(item.items, dropped);
    if (lines.length > (item.isAlwaysList ? 0 : 1)) return [`- ${item.lead}:`, ...lines.map((line) => `  ${line}`)];
    return lines.map(
      (only) => `- ${item.lead}: ${only.slice(2).replace(/^[A-Z](?=[a-z ])/, (letter) => letter.toLowerCase())}`,
    );
  });
}
