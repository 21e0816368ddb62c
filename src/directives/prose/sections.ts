import { listed } from '../../model/wording.js';
import type { Section } from '../../prose/section.js';
import type { Title, TitleMatch } from '../../prose/title.js';
import { FLAG, object } from '../../settings/declared.js';
import type { RuleContext } from '../context.js';
import { type Directive, defineDirective } from '../directive.js';
import { TITLES } from '../forms.js';
import type { SectionRules } from '../mutants/sections.js';
import { listAll } from '../phrasing.js';
import { missingSection } from './missing-section.js';
import { outOfOrder } from './order.js';
import { proseOf } from './prose-of.js';

interface FoundTitle {
  readonly title: Title;
  readonly matches: readonly TitleMatch[];
}

const SECTION_RULES = object(
  {
    required: TITLES.key('Titles that must be there.', []),
    optional: TITLES.key('Titles that may be there.', []),
    ordered: FLAG.key('Each list must come in its order.', false),
    closed: FLAG.key('No other section may stand at their level.', false),
  },
  { wanted: 'a list of titles, or an object with "required"' },
);

export function sections(): Directive {
  return defineDirective({
    key: 'sections',
    summary: 'Titles of sections that must be there, once, and not empty.',
    findings: { explainsFailures: true },
    setting: SECTION_RULES.map((rules, setting) => {
      if ((rules.ordered || rules.closed) && !setting.get('required') && !setting.get('optional'))
        setting.note('"sections" needs titles under "required" or "optional"');
      return rules;
    })
      .or(TITLES.map((required) => ({ ...SECTION_RULES.defaults, required })))
      .map((rules) => (rules.required.length + rules.optional.length > 0 ? [rules] : [])),
    check(rules, context) {
      const holder = proseOf(context.scope);
      const titles = [...rules.required, ...rules.optional];
      // With "Risks" and "Risks (legal)" both listed, the second heading is no repeat of the first.
      const belongsToOtherTitle = (title: Title, { title: heading }: Section): boolean =>
        !title.regex && !title.isSpeltBy(heading) && titles.some((other) => other.isSpeltBy(heading));
      const find = (title: Title): FoundTitle => ({
        title,
        matches: title.find(holder).filter(({ section }) => !belongsToOtherTitle(title, section)),
      });
      const [required, optional] = [rules.required.map(find), rules.optional.map(find)];
      const all = [...required, ...optional];
      for (const { title, matches } of required)
        if (matches.length === 0) context.report({ ...missingSection(title, holder, rules.required), parts: [title] });
      for (const found of all) checkMatches(context, found);
      if (rules.ordered) for (const list of [required, optional]) checkOrder(context, list);
      if (rules.closed) checkClosed(context, holder, all);
    },
    clauses: (spec, mutators) => mutators.sectionClauses(spec),
    describe: (specs) => specs.flatMap(describeSectionRules),
  });
}

function report(context: RuleContext, part: Title | 'ordered' | 'closed', { place }: Section, complaint: string): void {
  context.report({
    code: 'sections',
    parts: [part],
    target: typeof part === 'string' ? part : '',
    place,
    message: `${place.name} ${complaint}`,
  });
}

function checkMatches(context: RuleContext, { title, matches }: FoundTitle): void {
  const [first, ...others] = matches;
  if (first && others.length > 0 && !title.regex) {
    const { line } = first.section.place.position;
    for (const { section } of others)
      report(context, title, section, `repeats ${title}, which is on line ${line}; merge the two`);
    return;
  }
  for (const { section, rest } of matches) {
    if (section.holdsNothing && /^[\s:：()–—-]*$/.test(rest))
      report(context, title, section, 'is empty; write its content');
  }
}

function checkOrder(context: RuleContext, list: readonly FoundTitle[]): void {
  const present = list.filter(({ matches }) => matches.length > 0);
  const ranked = present.flatMap(({ title, matches }, rank) =>
    (title.regex ? matches : matches.slice(0, 1)).map(({ section }) => ({ section, rank })),
  );
  const order = present.map(({ title }) => String(title)).join(', ');
  for (const { section } of outOfOrder(ranked.sort((a, b) => a.section.line - b.section.line))) {
    report(context, 'ordered', section, `is out of order; move it so that the order is ${order}`);
  }
}

function checkClosed(context: RuleContext, holder: Section, list: readonly FoundTitle[]): void {
  const levels = new Set(list.flatMap(({ matches }) => matches.map(({ section }) => section.level)));
  const titles = listed(
    list.map(({ title }) => String(title)),
    'or',
  );
  for (const section of holder.inner) {
    if (!levels.has(section.level) || list.some(({ title }) => title.restOf(section.title) !== undefined)) continue;
    report(context, 'closed', section, `is not allowed; remove it, or move its content under ${titles}`);
  }
}

function describeSectionRules({ required, optional, ordered, closed }: SectionRules): string[] {
  const order = ordered ? ', in this order' : '';
  return [
    ...(required.length > 0 ? [`Write the sections ${listAll(required.map(String))}${order}.`] : []),
    ...(optional.length > 0 ? [`You may add the sections ${listAll(optional.map(String))}${order}.`] : []),
    ...(closed ? ['Add no other section at their level.'] : []),
  ];
}
