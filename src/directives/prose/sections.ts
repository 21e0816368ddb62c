import type { Section } from '../../documents/prose/section.js';
import type { Title, TitleMatch } from '../../documents/prose/title.js';
import { listed } from '../../model/wording.js';
import { defineDirective, type Site } from '../directive.js';
import { readTitles } from '../forms.js';
import { allOf } from '../phrasing.js';
import type { Setting } from '../setting.js';
import { missingSection } from './missing-section.js';
import { outOfOrder } from './order.js';
import { type Outline, outlineClauses } from './outline.js';
import { proseOf } from './subject.js';

interface Found {
  readonly title: Title;
  readonly matches: readonly TitleMatch[];
}

export const sections = defineDirective({
  key: 'sections',
  parse: (setting) => [readOutline(setting)].filter(({ required, optional }) => required.length + optional.length > 0),
  check(outline, site) {
    const holder = proseOf(site.scope);
    const titles = [...outline.required, ...outline.optional];
    // With "Risks" and "Risks (legal)" both listed, the second heading is no repeat of the first.
    const isAnothers = (title: Title, { title: heading }: Section): boolean =>
      !title.regex && !title.isSpeltBy(heading) && titles.some((other) => other.isSpeltBy(heading));
    const find = (title: Title): Found => ({
      title,
      matches: title.find(holder).filter(({ section }) => !isAnothers(title, section)),
    });
    const [required, optional] = [outline.required.map(find), outline.optional.map(find)];
    const all = [...required, ...optional];
    for (const { title, matches } of required)
      if (matches.length === 0) site.report({ ...missingSection(title, holder, outline.required), parts: [title] });
    for (const found of all) checkMatches(site, found);
    if (outline.ordered) for (const list of [required, optional]) checkOrder(site, list);
    if (outline.closed) checkClosed(site, holder, all);
  },
  clauses: outlineClauses,
  describe: (outlines) => outlines.flatMap(describeOutline),
});

function readOutline(setting: Setting): Outline {
  if (Array.isArray(setting.data))
    return { required: readTitles(setting), optional: [], ordered: false, closed: false };
  setting.object(['required', 'optional', 'ordered', 'closed'], 'a list of titles, or an object with "required"');
  const [ordered = false, closed = false] = ['ordered', 'closed'].map((key) =>
    setting.optional(key, (flag) => flag.boolean()),
  );
  const [required = [], optional = []] = ['required', 'optional'].map((key) => setting.optional(key, readTitles));
  if ((ordered || closed) && !setting.get('required') && !setting.get('optional')) {
    setting.note('"sections" needs titles under "required" or "optional"');
  }
  return { required, optional, ordered, closed };
}

function report(site: Site, part: Title | 'ordered' | 'closed', { place }: Section, complaint: string): void {
  site.report({ code: 'sections', parts: [part], place, message: `${place.name} ${complaint}` });
}

function checkMatches(site: Site, { title, matches }: Found): void {
  const [first, ...others] = matches;
  if (first && others.length > 0 && !title.regex) {
    const { line } = first.section.place.position;
    for (const { section } of others)
      report(site, title, section, `repeats ${title}, which is on line ${line}; merge the two`);
    return;
  }
  for (const { section, rest } of matches) {
    if (section.holdsNothing && /^[\s:：()–—-]*$/.test(rest))
      report(site, title, section, 'is empty; write its content');
  }
}

function checkOrder(site: Site, list: readonly Found[]): void {
  const present = list.filter(({ matches }) => matches.length > 0);
  const ranked = present.flatMap(({ title, matches }, rank) =>
    (title.regex ? matches : matches.slice(0, 1)).map(({ section }) => ({ section, rank })),
  );
  const order = present.map(({ title }) => String(title)).join(', ');
  for (const { section } of outOfOrder(ranked.sort((a, b) => a.section.line - b.section.line))) {
    report(site, 'ordered', section, `is out of order; move it so that the order is ${order}`);
  }
}

function checkClosed(site: Site, holder: Section, list: readonly Found[]): void {
  const levels = new Set(list.flatMap(({ matches }) => matches.map(({ section }) => section.level)));
  const titles = listed(
    list.map(({ title }) => String(title)),
    'or',
  );
  for (const section of holder.inner) {
    if (!levels.has(section.level) || list.some(({ title }) => title.restOf(section.title) !== undefined)) continue;
    report(site, 'closed', section, `is not allowed; remove it, or move its content under ${titles}`);
  }
}

function describeOutline({ required, optional, ordered, closed }: Outline): string[] {
  const order = ordered ? ', in this order' : '';
  return [
    ...(required.length > 0 ? [`Write the sections ${allOf(required.map(String))}${order}.`] : []),
    ...(optional.length > 0 ? [`You may add the sections ${allOf(optional.map(String))}${order}.`] : []),
    ...(closed ? ['Add no other section at their level.'] : []),
  ];
}
