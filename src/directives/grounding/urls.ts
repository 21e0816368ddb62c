import { distance } from 'fastest-levenshtein';
import type { Value } from '../../model/value.js';
import { cut } from '../../model/wording.js';
import { citedUrls, findBareUrls, type WebAddress } from '../../prose/urls.js';
import { addTo } from '../../util/collections.js';
import type { Claim, ClaimKind, NearMiss, OccurrenceFilter, SourceIndex } from './claim.js';
import { type Occurrence, searchableText } from './sources.js';

type Citation = Claim & WebAddress;
type SourceUrl = Occurrence & WebAddress & { readonly url: string };

/** Keeps many misses on one host from taking quadratic time. */
const MAX_COMPARED = 300;

export const citedUrlClaims: ClaimKind<Citation> = {
  key: 'urls',
  noun: 'URL',
  nearMissPrefix: 'a near miss is',
  advice: 'cite only pages that are in them: correct the URL, or remove it',
  instruction: (sources) => `Cite only URLs that occur in ${sources}.`,
  inventedClaims: ['See https://zqx.example.com/zqx.'],

  claimsIn: (section) =>
    citedUrls(section).map(({ host, page, url, start, span }) => ({
      host,
      page,
      text: cut(url, 300),
      place: section.placeAt(`url ${start}`, span),
    })),

  index: ({ leaves }) => new UrlIndex(leaves),
};

class UrlIndex implements SourceIndex<Citation> {
  private readonly byPage = new Map<string, SourceUrl[]>();
  private readonly byHost = new Map<string, SourceUrl[]>();

  constructor(leaves: readonly Value[]) {
    for (const source of leaves) {
      const text = searchableText(source);
      // Some characters end a URL in Markdown, CSV and HTML but not in prose, so the text is read both ways.
      const separated = text.replace(/\]\(|[,;'*]|\)(?=\S)/g, (found) => ' '.repeat(found.length));
      const unescaped = text.replace(/\\\/|&amp;/g, (found) => (found === '\\/' ? '/' : '&'));
      for (const reading of new Set([text, separated, unescaped]))
        for (const found of findBareUrls(reading)) {
          const occurrence = { ...found, source, url: reading.slice(found.start, found.end) };
          addTo(this.byPage, found.page, occurrence);
          addTo(this.byHost, found.host, occurrence);
        }
    }
  }

  find({ page }: Citation, isEligible: OccurrenceFilter): Occurrence | undefined {
    return this.byPage.get(page)?.find(isEligible);
  }

  nearest({ host, page }: Citation, isEligible: OccurrenceFilter): NearMiss | undefined {
    const hosts = this.byHost.has(host)
      ? [host]
      : [...this.byHost.keys()].filter((other) => distance(host, other) <= 3);
    const [best] = hosts
      .flatMap((each) => this.byHost.get(each)?.slice(-MAX_COMPARED) ?? [])
      .map((occurrence) => ({ occurrence, edits: distance(page.slice(0, 300), occurrence.page.slice(0, 300)) }))
      .filter(
        ({ occurrence, edits }) => edits * 2 < Math.max(page.length, occurrence.page.length) && isEligible(occurrence),
      )
      .sort((a, b) => a.edits - b.edits);
    return best && { text: cut(best.occurrence.url, 300), occurrence: best.occurrence, distance: best.edits };
  }
}
