import type { Section } from '../documents/prose/section.js';
import { Title } from '../documents/prose/title.js';
import { citedUrls } from '../documents/prose/urls.js';
import { wordsIn } from '../documents/prose/words.js';
import type { DataObject } from '../model/data.js';

/** How far beyond the samples a band reaches, so that ordinary variation passes. */
const [BELOW, ABOVE] = [0.5, 1.5];

/** The directives on prose that all the bodies keep. */
export function proseRulesOf(bodies: readonly Section[]): DataObject {
  if (bodies.length === 0) return {};
  const counts = (count: (body: Section) => number): number[] => bodies.map(count).sort((a, b) => a - b);
  const words = counts((body) => wordsIn(body));
  const [least, most] = [
    roundFigure((words[0] as number) * BELOW, Math.floor),
    roundFigure((words.at(-1) as number) * ABOVE, Math.ceil),
  ];
  const fewestUrls = counts((body) => citedUrls(body).length)[0] as number;
  return {
    sections: sharedTitles(bodies),
    words: most === 0 ? {} : { ...(least > 0 ? { min: least } : {}), max: most },
    urls: fewestUrls === 0 ? {} : { min: Math.ceil(fewestUrls * BELOW) },
  };
}

/** A number that a person would have picked: 35, 250, 1200. */
function roundFigure(value: number, rounding: (value: number) => number): number {
  const unit = value < 10 ? 1 : value < 100 ? 5 : value < 1000 ? 50 : 10 ** (Math.floor(Math.log10(value)) - 1);
  return rounding(value / unit) * unit;
}

/** The sections at the shallowest level, leaving out a single top heading, which is the document's title. */
function sharedTitles(bodies: readonly Section[]): string[] {
  const { inner } = bodies[0] as Section;
  const hasName = inner.filter(({ level }) => level === 1).length === 1;
  const isInAll = (text: string): boolean => {
    const title = new Title(text);
    return bodies.every((body) => {
      const [match, repeat] = title.find(body);
      return match !== undefined && !repeat && !match.section.holdsNothing;
    });
  };
  const shared = inner
    .filter(({ level }) => level > 1 || !hasName)
    .map(({ level, title }) => ({ level, text: title.replace(/^[^\p{L}]*\s/u, '').replace(/ ?[:(].*| [-–—] .*/, '') }))
    .filter(({ text }) => /^[\p{L}\d]/u.test(text) && isInAll(text));
  const top = Math.min(...shared.map(({ level }) => level));
  return [...new Set(shared.filter(({ level }) => level === top).map(({ text }) => text))];
}
