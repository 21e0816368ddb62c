import type { DataObject } from '../../model/data.js';
import type { Section } from '../../prose/section.js';
import { Title } from '../../prose/title.js';
import { citedUrls } from '../../prose/urls.js';
import { wordsIn } from '../../prose/words.js';
import { groupBy } from '../../util/collections.js';

/** Factors that widen the samples' range, so that ordinary variation passes. */
const [MIN_FACTOR, MAX_FACTOR] = [0.5, 2];
/** Files that differ in length by more than this factor have no usual length. */
const MAX_SPREAD = 4;
const MIN_WORDS = 20;
/** A lone file with more sections is a collection, and its titles are not required. */
const MAX_SECTIONS = 12;
const DATED = /\d{4}-\d\d|\d\d:\d\d/;
/** "Week 3", "ADR-12" or "2026-W10", but not the "3." of a numbered heading. */
const NUMBERED = /^(?:\p{L}+[ -]#?|\d+-W?)\d+/u;
const MIN_ENTRIES = 3;

/** The directives on prose that all the bodies keep. */
export function proseRulesOf(bodies: readonly Section[]): { sections: string[]; words: DataObject; urls: DataObject } {
  const counts = (count: (body: Section) => number): number[] => bodies.map(count).sort((a, b) => a - b);
  const words = counts((body) => wordsIn(body));
  const [fewest = 0, most = 0] = [words[0], words.at(-1)];
  const [fewestUrls = 0] = counts((body) => citedUrls(body).length);
  const hasUsualLength = bodies.length > 1 && fewest >= MIN_WORDS && !bodies.some(isGrowing);
  const [min, max] = [roundFigure(fewest * MIN_FACTOR, Math.floor), roundFigure(most * MAX_FACTOR, Math.ceil)];
  return {
    sections: sharedTitles(bodies),
    words: hasUsualLength ? { min, ...(most <= fewest * MAX_SPREAD && { max }) } : {},
    urls: bodies.length > 1 && fewestUrls > 0 ? { min: Math.ceil(fewestUrls * MIN_FACTOR) } : {},
  };
}

/** Whether the body is a log, list or tracker that the agent keeps adding to. */
export function isGrowing({ prose, inner }: Section): boolean {
  const listed = [...prose.items, ...prose.rows.flatMap(({ cells = [] }) => cells)];
  const length = listed.reduce((sum, { start, end }) => sum + end - start, 0);
  return (
    length > prose.text.length * 0.7 || inner.filter(({ level, title }) => level > 1 && DATED.test(title)).length > 1
  );
}

/** The sections of a lone file whose titles start alike except for a number, and a regex for those titles. */
export function logIn(bodies: readonly Section[]): { entries: readonly Section[]; titles: RegExp } | undefined {
  const sections = bodies.length === 1 ? (bodies[0] as Section).inner : [];
  const startOf = ({ title }: Section): string => NUMBERED.exec(title)?.[0].replace(/\d+/g, String.raw`\d+`) ?? '';
  const [start, entries] =
    [...groupBy(sections, startOf)].find(([key, { length }]) => key && length >= MIN_ENTRIES) ?? [];
  return entries && { entries, titles: new RegExp(`^${start}`) };
}

/** A number that a person would have picked: 35, 250, 1200. */
function roundFigure(value: number, rounding: (value: number) => number): number {
  const unit = value < 10 ? 1 : value < 100 ? 5 : value < 1000 ? 50 : 10 ** (Math.floor(Math.log10(value)) - 1);
  return rounding(value / unit) * unit;
}

/** The sections at the shallowest level, leaving out a single top heading, which is the document's title. */
function sharedTitles(bodies: readonly Section[]): string[] {
  const { inner } = bodies[0] as Section;
  const hasTitle = inner.filter(({ level }) => level === 1).length === 1;
  const isInAll = (text: string): boolean => {
    const title = new Title(text);
    return bodies.every((body) => {
      const [match, repeat] = title.find(body);
      return match !== undefined && !repeat && !match.section.holdsNothing;
    });
  };
  const entries = new Set(logIn(bodies)?.entries);
  const shared = inner
    .filter((section) => !entries.has(section))
    .filter(({ level, title }) => (level > 1 || !hasTitle) && !(bodies.length === 1 && DATED.test(title)))
    .map(({ level, title }) => ({ level, text: title.replace(/^[^\p{L}]*\s/u, '').replace(/ ?[:(].*| [-–—] .*/, '') }))
    .filter(({ text }) => /^[\p{L}\d]/u.test(text) && isInAll(text));
  const top = Math.min(...shared.map(({ level }) => level));
  const titles = [...new Set(shared.filter(({ level }) => level === top).map(({ text }) => text))];
  return bodies.length === 1 && titles.length > MAX_SECTIONS ? [] : titles;
}
