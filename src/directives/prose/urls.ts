import type { Section } from '../../documents/prose/section.js';
import { citedUrls } from '../../documents/prose/urls.js';
import type { Mutant } from '../../model/mutant.js';
import { cut, listed, plural } from '../../model/wording.js';
import { boundClauses, brokenEnds, describeBounds, describeGap, isWithin, readCountBounds } from '../bounds.js';
import { type Clause, defineDirective, type Site } from '../directive.js';
import { inserting, onProse, rewriting, shortening, sourceOf } from '../mutants/prose.js';
import { JUNK, LONGEST_LIST } from '../mutants/stored.js';
import { proseOf } from './subject.js';

export const urls = defineDirective({
  key: 'urls',
  parse: (setting) => [
    {
      bounds: readCountBounds(setting, ['hosts'], ['min', 'max', 'hosts']),
      leastHosts: setting.optional('hosts', (hosts) => hosts.count()) ?? 0,
    },
  ],
  check({ bounds, leastHosts }, site) {
    const section = proseOf(site.scope);
    const { place } = section;
    const cited = citedUrls(section);
    const hosts = [...new Set(cited.map(({ host }) => cut(host)))];
    const hasEnoughHosts = hosts.length >= leastHosts;
    const hostsNow = hosts.length > 0 ? ` (now ${listed(hosts, 'and', 6)})` : '';
    const hostsWanted = `at least ${plural(leastHosts, 'different host')}${hostsNow}`;
    // Adding URLs can mend both at once, so both are one finding.
    if (!isWithin(cited.length, bounds)) {
      const gap = describeGap(cited.length, bounds) + (hasEnoughHosts ? '' : `, and use ${hostsWanted}`);
      site.report({
        code: 'urls',
        parts: [...brokenEnds(cited.length, bounds), ...(hasEnoughHosts ? [] : ['hosts'])],
        place,
        message: `${place.name} has ${plural(cited.length, 'distinct URL')}; ${gap}`,
      });
    } else if (!hasEnoughHosts) {
      const message = `the URLs of ${place.name} must be on ${hostsWanted}; cite ${leastHosts - hosts.length} more`;
      site.report({ code: 'urls', parts: ['hosts'], place, message });
    }
  },
  clauses: ({ bounds, leastHosts }) => [
    ...boundClauses(bounds, { code: 'urls', target: '', working }, (site: Site, beyond, end) =>
      onProse((section) => (end === 'max' ? citingMore(section, beyond) : rewritingUrls(section, '')))(site),
    ),
    ...(leastHosts > 0 ? [hostsClause(leastHosts)] : []),
  ],
  describe: (specs) =>
    specs.map(
      ({ bounds, leastHosts }) =>
        `Cite ${(bounds.min ?? bounds.max) === undefined ? '' : `${describeBounds(bounds)} distinct `}URLs${leastHosts > 1 ? `, from at least ${leastHosts} hosts` : ''}.`,
    ),
});

function working({ scope }: Site): string[] {
  const cited = citedUrls(proseOf(scope));
  return [`${plural(cited.length, 'URL')} on ${plural(new Set(cited.map(({ host }) => host)).size, 'host')}`];
}

function hostsClause(least: number): Clause {
  const mutants = onProse((section) => rewritingUrls(section, least > 1 ? 'https://example.com/' : ''));
  return { code: 'urls', target: `hosts ${least}`, part: 'hosts', keys: ['hosts'], working, mutants };
}

function citingMore(section: Section, count: number): Mutant[] {
  if (count > LONGEST_LIST) return [];
  return [
    inserting(section, Array.from({ length: count }, (_, index) => `https://example.com/${JUNK}${index}`).join(' ')),
  ];
}

/** Everywhere in the text, since a link may be defined far from its section. */
function rewritingUrls(section: Section, scheme: string): Mutant[] {
  const schemes = Array.from(sourceOf(section).matchAll(/https?:\/\//gi));
  return [
    rewriting(
      section,
      schemes.map(({ 0: found, index }) => ({ start: index, end: index + found.length, text: scheme })),
    ),
    ...shortening(section),
  ];
}
