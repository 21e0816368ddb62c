import { distinctBy } from '../util/collections.js';
import { partitionPoint, type Span } from '../util/lines.js';
import { allMatches } from '../util/regex.js';
import type { Prose } from './prose.js';
import type { Section } from './section.js';

export interface WebAddress {
  readonly host: string;
  /** Equal for two URLs of the same page. */
  readonly page: string;
}

interface CitedUrl extends WebAddress {
  /** The URL as first written. */
  readonly url: string;
  readonly start: number;
  /** Where the URL is in the file. */
  readonly span: () => Span;
}

// Ends at white space, quotes, an em dash, CJK punctuation, or where a comma leads into the next URL.
const BARE_URL =
  /(?:https?:\/\/|(?<![\w.@/-])www\.(?=[\w-]+\.\w))(?:(?![,;]https?:\/\/)[^\s<>"“”‘’`|—\u3000-\u303f\uff01-\uff0f\uff1a-\uff1f])+/gi;
/** Citation marks, and a possessive. */
const TRAILING_MARKS = /(?:\[\^?\d{1,4}\]){1,20}$|'s$/;
/** Parameters that say where a visitor came from, and not what the page is. */
const TRACKING =
  /^(?:utm_\w+|[gdy]clid|[gw]braid|fbclid|msclkid|twclid|ttclid|igshid|srsltid|mc_[ce]id|_hsenc|_hsmi|mkt_tok|_g[al]|ref_src)(?:=|$)/i;
const OPENERS: Readonly<Record<string, string>> = { ')': '(', ']': '[', '}': '{' };

/** An http or https URL with any host. */
export function parseWebUrl(text: string): URL | undefined {
  if (!/^https?:\/\/[^\s/]\S*$/i.test(text)) return undefined;
  try {
    return new URL(text);
  } catch {
    return undefined;
  }
}

/** Undefined unless the host has a dot: nobody else can follow a link to `localhost`. */
function webAddress(text: string): WebAddress | undefined {
  const url = parseWebUrl(text.replaceAll(' ', '%20').replace(/^www\./i, 'https://www.'));
  if (!url || !/^[^.]+\.[^.]/.test(url.hostname)) return undefined;
  const host = url.hostname.replace(/^www\.(?=.+\.)/, '');
  const search = url.search
    .slice(1)
    .split('&')
    .filter((part) => !TRACKING.test(part))
    .join('&')
    .replace(/^(?=.)/, '?');
  return { host, page: `${host}:${url.port}${url.pathname.replace(/\/$/, '')}${search}` };
}

/** Drops trailing punctuation, and closing brackets that the URL did not open. */
function trimUrl(candidate: string): string {
  const count = (character: string): number => candidate.split(character).length;
  const unopened = new Map<string, number>();
  let end = candidate.length;
  for (; ; end--) {
    const last = candidate.charAt(end - 1);
    const opener = OPENERS[last];
    if (opener === undefined) {
      if (/[.,;:!?'*_~…]/.test(last)) continue;
      break;
    }
    const extra = unopened.get(last) ?? count(last) - count(opener);
    if (extra <= 0) break;
    unopened.set(last, extra - 1);
  }
  return candidate.slice(0, end);
}

const knownBareUrls = new WeakMap<Prose, readonly (Span & WebAddress)[]>();

/** The URLs that are written out in a stretch of the plain text. */
export function bareUrlsIn(prose: Prose, { start, end }: Span): (Span & WebAddress)[] {
  const all = knownBareUrls.get(prose) ?? findBareUrls(prose.text);
  knownBareUrls.set(prose, all);
  return all.slice(
    partitionPoint(all, (url) => url.start < start),
    partitionPoint(all, (url) => url.start < end),
  );
}

export function findBareUrls(text: string): (Span & WebAddress)[] {
  const found: (Span & WebAddress)[] = [];
  for (const { 0: candidate, index } of /:\/\/|www\./i.test(text) ? allMatches(text, BARE_URL) : []) {
    const url = trimUrl(trimUrl(candidate).replace(TRAILING_MARKS, ''));
    const address = webAddress(url);
    if (address) found.push({ host: address.host, page: address.page, start: index, end: index + url.length });
  }
  return found;
}

export function isInside(spans: readonly Span[], index: number): boolean {
  const last = spans[partitionPoint(spans, ({ start }) => start <= index) - 1];
  return last !== undefined && index < last.end;
}

/** The distinct pages that a section links to or names outside code, in order. */
export function citedUrls(section: Section): CitedUrl[] {
  const { prose } = section;
  const links = section.within(prose.links).filter((link) => !link.isImage);
  const cited: CitedUrl[] = [];
  for (const { url, start, locate } of links) {
    const address = webAddress(url);
    if (address)
      cited.push({ host: address.host, page: address.page, url, start, span: () => prose.source.spanInFile(locate()) });
  }
  for (const { host, page, start, end } of bareUrlsIn(prose, section)) {
    if (isInside(prose.codeSpans, start) || isInside(links, start)) continue;
    cited.push({ host, page, url: prose.text.slice(start, end), start, span: () => prose.spanInFile({ start, end }) });
  }
  cited.sort((a, b) => a.start - b.start);
  return distinctBy(cited, ({ page }) => page);
}
