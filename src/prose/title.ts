import type { Place } from '../model/place.js';
import { show } from '../model/wording.js';
import { composeAccents } from '../util/glob.js';
import type { Span } from '../util/lines.js';
import { delimitedRegex, showRegex } from '../util/regex.js';
import type { Section } from './section.js';
import { simplifyTitle } from './simplify.js';

const AFTER_TITLE = /^(?:$| ?[:(：（]| (?:--?|[–—])(?: |$))/;

export interface TitleMatch {
  readonly section: Section;
  /** What follows the title in the heading. */
  readonly rest: string;
}

/** Names a section: by its title, with `## ` in front to fix the level, or by a regex. */
export class Title {
  readonly level: number | undefined;
  readonly regex: RegExp | undefined;
  /** Without the level. */
  readonly text: string;
  private readonly simplified: string;

  /** Throws a SyntaxError for a regex that does not parse. */
  constructor(written: string | RegExp) {
    const marks = typeof written === 'string' ? /^(#{1,6})\s+/.exec(written) : null;
    this.level = marks?.[1]?.length;
    this.text = typeof written === 'string' ? written.slice(marks?.[0].length).trim() : showRegex(written);
    this.regex = typeof written === 'string' ? delimitedRegex(this.text) : written;
    this.simplified = this.regex ? this.text : simplifyTitle(this.text);
  }

  /** The title as messages quote it. */
  toString(): string {
    const marks = this.level ? `${'#'.repeat(this.level)} ` : '';
    return this.regex ? marks + this.text : show(marks + this.text);
  }

  /** Whether the heading equals this title, ignoring case. */
  isSpeltBy(heading: string): boolean {
    return heading.toLowerCase() === this.text.toLowerCase();
  }

  /** What follows the title in the heading, or undefined if the heading does not match. The level is not compared. */
  restOf(heading: string, simplified = this.regex ? '' : simplifyTitle(heading)): string | undefined {
    if (this.regex) {
      const text = composeAccents(heading);
      const match = this.regex.exec(text);
      return match ? text.slice(match.index + match[0].length) : undefined;
    }
    // A bare number may be numbering, as in "1 Aim", or a part of the title, as in "5 Whys".
    return this.restOfSimplified(simplified) ?? this.restOfSimplified(simplified.replace(/^\d{1,2} /, ''));
  }

  private restOfSimplified(simplified: string): string | undefined {
    if (!simplified.startsWith(this.simplified)) return undefined;
    const rest = simplified.slice(this.simplified.length);
    const endsThere = AFTER_TITLE.test(rest) || this.simplified.endsWith(':');
    return endsThere ? rest : undefined;
  }

  /** Every matching section inside `holder`, at any depth. */
  findAll(holder: Section): TitleMatch[] {
    const matches: TitleMatch[] = [];
    for (const section of holder.inner) {
      const rest =
        (this.level ?? section.level) === section.level
          ? this.restOf(section.title, section.simplifiedTitle)
          : undefined;
      if (rest !== undefined) matches.push({ section, rest });
    }
    return matches;
  }

  /** The matching sections at the shallowest level that has any. */
  find(holder: Section): TitleMatch[] {
    const matches = this.findAll(holder);
    const shallowest = matches.reduce((level, { section }) => Math.min(level, section.level), 6);
    return matches.filter(({ section }) => section.level === shallowest);
  }

  /** A place for the missing section. Every rule gets the same place, so that their findings merge. */
  missingFrom(holder: Section, span = (): Span => holder.place.span): Place {
    return holder.place.at({ id: `no ${this.simplified}`, name: `section ${this}`, title: this.simplified, span });
  }
}
