import { citedUrls } from '../../documents/prose/urls.js';
import { cut, listed, plural } from '../../model/wording.js';
import { describeBounds, describeGap, isWithin, readCountBounds } from '../bounds.js';
import { defineDirective } from '../directive.js';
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
        place,
        message: `${place.name} has ${plural(cited.length, 'distinct URL')}; ${gap}`,
      });
    } else if (!hasEnoughHosts) {
      const message = `the URLs of ${place.name} must be on ${hostsWanted}; cite ${leastHosts - hosts.length} more`;
      site.report({ code: 'urls', place, message });
    }
  },
  describe: (specs) =>
    specs.map(
      ({ bounds, leastHosts }) =>
        `Cite ${(bounds.min ?? bounds.max) === undefined ? '' : `${describeBounds(bounds)} distinct `}URLs${leastHosts > 1 ? `, from at least ${leastHosts} hosts` : ''}.`,
    ),
});
