import { partitionPoint } from '../../model/lines.js';
import type { Place } from '../../model/place.js';
import { LocatedText, type Value } from '../../model/value.js';
import { show } from '../../model/wording.js';
import type { Heading, Part, Prose, Span } from './prose.js';
import { simplifyTitle } from './simplify.js';

/** A heading and what is below it, or all of a text. Its span and its lines are those below the heading. */
export class Section implements Span {
  readonly start: number;
  readonly end: number;
  readonly firstLine: number;
  /** The first line that is no longer in it. */
  readonly endLine: number;
  private knownSimplified: string | undefined;
  private knownInner: readonly Section[] | undefined;

  private constructor(
    readonly prose: Prose,
    readonly place: Place,
    readonly heading?: Heading,
    next?: Heading,
    private readonly whole?: Section,
  ) {
    this.start = heading?.end ?? 0;
    this.end = next?.start ?? prose.text.length;
    this.firstLine = heading?.nextLine ?? 1;
    this.endLine = next?.line ?? Number.POSITIVE_INFINITY;
  }

  static whole(prose: Prose, place: Place): Section {
    return new Section(prose, place);
  }

  get line(): number {
    return this.heading?.line ?? 1;
  }

  get level(): number {
    return this.heading?.level ?? 0;
  }

  get title(): string {
    return this.heading?.title ?? '';
  }

  get simplifiedTitle(): string {
    this.knownSimplified ??= simplifyTitle(this.title);
    return this.knownSimplified;
  }

  /** The sections inside it, at any depth. */
  get inner(): readonly Section[] {
    this.knownInner ??= this.whole ? this.within(this.whole.inner) : this.divide();
    return this.knownInner;
  }

  get children(): Section[] {
    const children: Section[] = [];
    for (const section of this.inner) if (section.line >= (children.at(-1)?.endLine ?? 0)) children.push(section);
    return children;
  }

  get holdsNothing(): boolean {
    return this.within(this.prose.blocks).length === 0;
  }

  /** Those of the parts that are in it: below its heading, unless `firstLine` says otherwise. */
  within<Found extends Part>(parts: readonly Found[], firstLine = this.firstLine): Found[] {
    const from = partitionPoint(parts, ({ line }) => line < firstLine);
    return parts.slice(
      from,
      partitionPoint(parts, ({ line }) => line < this.endLine),
    );
  }

  /** A stretch of the plain text as a value, without the white space around it. */
  textOf({ start, end }: Span, place: Place): Value {
    const text = this.prose.text.slice(start, end).trimStart();
    const from = Math.min(end, this.prose.text.length) - text.length;
    return new LocatedText(text.trimEnd(), place, (index) => this.prose.offsetAt(from + index));
  }

  /** A place of its own for something in the text, the same from whichever section it is reached. */
  placeAt(id: string, offset: () => number): Place {
    return (this.whole ?? this).place.at({ id, offset });
  }

  private divide(): Section[] {
    const { prose } = this;
    const nextByLevel: (Heading | undefined)[] = Array(7).fill(undefined);
    const sections = prose.headings.toReversed().map((heading) => {
      const next = nextByLevel[heading.level];
      nextByLevel.fill(heading, heading.level);
      const offset = (): number => prose.offsetOfLine(heading.line);
      const place = this.place.at({ id: `§${heading.line}`, name: `section ${show(heading.title)}`, offset });
      return new Section(prose, place, heading, next, this);
    });
    return sections.reverse();
  }
}

export function headingOf({ level, title }: Section): string {
  return `${'#'.repeat(level)} ${title}`;
}
