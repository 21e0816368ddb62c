import { distance } from 'fastest-levenshtein';
import type { Value } from '../../model/value.js';
import { cut } from '../../model/wording.js';
import { citedUrls, findBareUrls, type WebAddress } from '../../prose/urls.js';
import { addTo } from '../../util/collections.js';
import type { Claim, ClaimKind, Filter, NearMiss, SourceIndex } from './claim.js';
import { type Occurrence, searchableText } from './sources.js';

type Citation = Claim & WebAddress;
type SourceUrl = Occurrence & WebAddress & { readonly url: string };

/** Keeps many misses on one host from taking quadratic time. */
const MAX_COMPARED = 300;

export const citedUrlClaims: ClaimKind<Citation> = {
  key: 'urls',
  noun: 'URL',
  nearestLead: 'a near miss is',
  advice: 'cite only pages that are in them: correct the URL, or remove it',
  instruction: (sources) => `Cite only URLs that occur in ${sources}.`,
  inventions: ['See https://zqx.example.com/zqx.'],

  claimsIn: (section) =>
    citedUrls(section).map(({ host, page, url, start, span }) => ({
      host,
      page,
      text: cut(url, 300),
      place: section.placeAt(`url ${start}`, span),
    })),

  index: (leaves) => new UrlIndex(leaves),
};

class UrlIndex implements SourceIndex<Citation> {
  private readonly byPage = new Map<string, SourceUrl[]>();
  private readonly byHost = new Map<string, SourceUrl[]>();

  constructor(leaves: readonly Value[]) {
    for (const source of leaves) {
      const text = searchableText(source);
      // In Markdown, CSV and HTML a URL may end where it would go on in prose, so it is read both ways.
      const apart = text.replace(/\]\(|[,;'*]|\)(?=\S)/g, (found) => ' '.repeat(found.length));
      for (const reading of new Set([
        text,
        apart,
        text.replace(/\\\/|&amp;/g, (found) => (found === '\\/' ? '/' : '&')),
      ]))
        for (const found of findBareUrls(reading)) {
          const occurrence = { ...found, source, url: reading.slice(found.start, found.end) };
          addTo(this.byPage, found.page, occurrence);
          addTo(this.byHost, found.host, occurrence);
        }
    }
  }

  find({ page }: Citation, counts: Filter): Occurrence | undefined {
    return this.byPage.get(page)?.find(counts);
  }

  nearest({ host, page }: Citation, counts: Filter): NearMiss | undefined {
    const hosts = this.byHost.has(host)
      ? [host]
      : [...this.byHost.keys()].filter((other) => distance(host, other) <= 3);
    const [best] = hosts
      .flatMap((each) => this.byHost.get(each)?.slice(-MAX_COMPARED) ?? [])
      .map((occurrence) => ({ occurrence, edits: distance(page.slice(0, 300), occurrence.page.slice(0, 300)) }))
      .filter(
        ({ occurrence, edits }) => edits * 2 < Math.max(page.length, occurrence.page.length) && counts(occurrence),
      )
      .sort((a, b) => a.edits - b.edits);
    return best && { text: cut(best.occurrence.url, 300), occurrence: best.occurrence, distance: best.edits };
  }
}
