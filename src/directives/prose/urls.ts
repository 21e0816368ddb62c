import type { Mutant } from '../../model/mutant.js';
import { cut, listed, plural } from '../../model/wording.js';
import type { Section } from '../../prose/section.js';
import { citedUrls } from '../../prose/urls.js';
import { COUNT, object } from '../../settings/declared.js';
import { boundClauses, bounded, boundKeys, brokenBound, describeBounds, describeGap, isWithin } from '../bounds.js';
import type { Clause, RuleContext } from '../context.js';
import { type Directive, defineDirective } from '../directive.js';
import type { Mutators } from '../mutants/index.js';
import { proseOf } from './prose-of.js';

export function urls(): Directive {
  return defineDirective({
    key: 'urls',
    summary: 'Bounds on the number of distinct URLs in the prose.',
    setting: bounded(object({ ...boundKeys(COUNT), hosts: COUNT.key('The least number of distinct hosts.', 0) }), [
      'min',
      'max',
      'hosts',
    ]).map(({ hosts, ...bounds }) => [{ bounds, minHosts: hosts }]),
    check({ bounds, minHosts }, context) {
      const section = proseOf(context.scope);
      const { place } = section;
      const cited = citedUrls(section);
      const hosts = [...new Set(cited.map(({ host }) => cut(host)))];
      const hasEnoughHosts = hosts.length >= minHosts;
      const hostsNow = hosts.length > 0 ? ` (now ${listed(hosts, 'and', 6)})` : '';
      const hostsWanted = `at least ${plural(minHosts, 'different host')}${hostsNow}`;
      // Adding URLs can mend both the count and the hosts, so the two faults share one finding.
      if (!isWithin(cited.length, bounds)) {
        const gap = describeGap(cited.length, bounds) + (hasEnoughHosts ? '' : `, and use ${hostsWanted}`);
        const { parts, target } = brokenBound(cited.length, bounds);
        context.report({
          code: 'urls',
          target,
          count: cited.length,
          parts: [...parts, ...(hasEnoughHosts ? [] : ['hosts'])],
          place,
          message: `${place.name} has ${plural(cited.length, 'distinct URL')}; ${gap}`,
        });
      } else if (!hasEnoughHosts) {
        const message = `the URLs of ${place.name} must be on ${hostsWanted}; cite ${minHosts - hosts.length} more`;
        context.report({ code: 'urls', parts: ['hosts'], target: `hosts ${minHosts}`, place, message });
      }
    },
    clauses: ({ bounds, minHosts }, mutators) => [
      ...boundClauses(bounds, { code: 'urls', target: '', working }, (context: RuleContext, beyond, end) =>
        mutators.onProse((section) =>
          end === 'max' ? extraUrlMutants(section, beyond, mutators) : rewrittenUrlMutants(section, '', mutators),
        )(context),
      ),
      ...(minHosts > 0 ? [hostsClause(minHosts, mutators)] : []),
    ],
    describe: (specs) =>
      specs.map(
        ({ bounds, minHosts }) =>
          `Cite ${(bounds.min ?? bounds.max) === undefined ? '' : `${describeBounds(bounds)} distinct `}URLs${minHosts > 1 ? `, from at least ${minHosts} hosts` : ''}.`,
      ),
  });
}

function working({ scope }: RuleContext): string[] {
  const cited = citedUrls(proseOf(scope));
  return [`${plural(cited.length, 'URL')} on ${plural(new Set(cited.map(({ host }) => host)).size, 'host')}`];
}

function hostsClause(least: number, mutators: Mutators): Clause {
  const mutants = mutators.onProse((section) =>
    rewrittenUrlMutants(section, least > 1 ? 'https://example.com/' : '', mutators),
  );
  return { code: 'urls', target: `hosts ${least}`, part: 'hosts', keys: ['hosts'], working, mutants };
}

function extraUrlMutants(section: Section, count: number, mutators: Mutators): Mutant[] {
  if (count > mutators.MAX_LIST_LENGTH) return [];
  return [
    mutators.insertParagraph(
      section,
      Array.from({ length: count }, (_, index) => `https://example.com/${mutators.JUNK}${index}`).join(' '),
    ),
  ];
}

/** Rewrites the URLs of the whole text, since a link may be defined far from its section. */
function rewrittenUrlMutants(section: Section, scheme: string, mutators: Mutators): Mutant[] {
  const schemes = Array.from(mutators.sourceOf(section).matchAll(/https?:\/\//gi));
  return [
    mutators.rewriteSection(
      section,
      schemes.map(({ 0: found, index }) => ({ start: index, end: index + found.length, text: scheme })),
    ),
    ...mutators.shortenSection(section),
  ];
}
