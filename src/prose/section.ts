import type { Place } from '../model/place.js';
import { LocatedText, type Value } from '../model/value.js';
import { show } from '../model/wording.js';
import { partitionPoint, type Span, shiftSpan } from '../util/lines.js';
import type { Heading, Part, Prose } from './prose.js';
import { simplifyTitle } from './simplify.js';

/** A heading and its content, or a whole text. The span and the lines cover the content, without the heading. */
export class Section implements Span {
  readonly start: number;
  readonly end: number;
  readonly firstLine: number;
  /** The first line after the section. */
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

  /** The subsections, at any depth. */
  get inner(): readonly Section[] {
    this.knownInner ??= this.whole ? this.within(this.whole.inner) : this.splitAtHeadings();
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

  /** The parts that lie in this section. Pass the heading's line as `firstLine` to include the heading. */
  within<Found extends Part>(parts: readonly Found[], firstLine = this.firstLine): Found[] {
    const from = partitionPoint(parts, ({ line }) => line < firstLine);
    return parts.slice(
      from,
      partitionPoint(parts, ({ line }) => line < this.endLine),
    );
  }

  /** A stretch of the plain text as a value, without the surrounding white space. */
  textOf({ start, end }: Span, place: Place): Value {
    const text = this.prose.text.slice(start, end).trimStart();
    const from = Math.min(end, this.prose.text.length) - text.length;
    return new LocatedText(text.trimEnd(), place, (inner) => this.prose.spanInFile(shiftSpan(inner, from)));
  }

  /** A place for something in the text, with the same id whichever section it is reached from. */
  placeAt(id: string, span: () => Span): Place {
    return (this.whole ?? this).place.at({ id, span });
  }

  private splitAtHeadings(): Section[] {
    const { prose } = this;
    const nextByLevel: (Heading | undefined)[] = Array(7).fill(undefined);
    const sections = prose.headings.toReversed().map((heading) => {
      const next = nextByLevel[heading.level];
      nextByLevel.fill(heading, heading.level);
      const { line, nextLine, title } = heading;
      const span = (): Span => prose.linesInFile(line, nextLine - 1);
      const place = this.place.at({ id: `§${line}`, name: `section ${show(title)}`, title, span });
      return new Section(prose, place, heading, next, this);
    });
    return sections.reverse();
  }
}

export function headingOf({ level, title }: Section): string {
  return `${'#'.repeat(level)} ${title}`;
}
