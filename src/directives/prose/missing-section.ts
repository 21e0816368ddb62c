import type { CodeBlock } from '../../prose/prose.js';
import type { Section } from '../../prose/section.js';
import { simplifyTitle } from '../../prose/simplify.js';
import type { Title } from '../../prose/title.js';
import { partitionPoint, type Span } from '../../util/lines.js';
import { nearest } from '../../util/nearest.js';
import type { Violation } from '../context.js';

/** The violation for a missing section, with the likeliest reason. `listed` are the rule's required titles. */
export function missingSection(title: Title, holder: Section, listed: readonly Title[]): Violation {
  const { prose } = holder;
  const fence = holder.within(prose.codeBlocks).find((block) => block.fence && holdsHeading(block.text, title));
  const place = title.missingFrom(holder, fence && ((): Span => prose.linesInFile(fence.line)));
  const within = holder.heading || holder.place.path ? ` from ${holder.place.name}` : '';
  const advice = fence ? fenceAdvice(fence, place.position.line) : headingAdvice(title, holder, listed);
  return { code: 'sections', place, message: `${place.name} is missing${within}${advice}` };
}

function holdsHeading(text: string, title: Title): boolean {
  const headings = text.matchAll(/^ {0,3}(?:#{1,6}[ \t]+(.+)|(.+)\n {0,3}(?:=+|-+)[ \t]*)$/gm);
  return Array.from(headings).some(([, marked, underlined]) => title.restOf(marked ?? underlined ?? '') !== undefined);
}

function fenceAdvice({ fence, lang }: CodeBlock, line: number): string {
  const where = `: its heading is inside the code fence that opens on line ${line}`;
  if (/^(?:markdown|md)$/i.test(lang)) return `${where}; remove that fence, and write the Markdown itself`;
  const fix =
    fence === 'unclosed' ? 'which is never closed; close it' : 'so it is code; close the fence above the heading';
  return `${where}, ${fix}`;
}

function headingAdvice(title: Title, holder: Section, listed: readonly Title[]): string {
  const otherLevel = holder.inner.find((section) => title.restOf(section.title) !== undefined);
  if (otherLevel && (title.level ?? otherLevel.level) === otherLevel.level) return '; add that heading and its content';
  if (otherLevel) {
    return `: the heading on line ${otherLevel.place.position.line} has level ${otherLevel.level}; make it level ${title.level}`;
  }
  const boldLine = boldLineFor(title, holder);
  if (boldLine !== undefined) {
    const marks = '#'.repeat(title.level ?? Math.min(6, Math.max(2, holder.level + 1)));
    return `: line ${boldLine} has it in bold, which is not a heading; start that line with ${marks} instead`;
  }
  const { source, lines } = holder.prose;
  if (holdsHeading(String(source.data).slice(lines.startOf(holder.firstLine), lines.startOf(holder.endLine)), title)) {
    return ': its heading is inside HTML or a comment; close that, and leave a blank line above the heading';
  }
  if (title.regex) return '; add a heading that matches it, and its content';
  const unlisted = holder.inner.filter((section) => listed.every((other) => other.restOf(section.title) === undefined));
  const [wanted, names] = [simplifyTitle(title.text), unlisted.map((section) => simplifyTitle(section.title))];
  const near = unlisted[names.indexOf(nearest(wanted, names) ?? names.find((name) => name.includes(wanted)) ?? '\0')];
  if (!near) return '; add that heading and its content';
  return `; rename ${near.place.name} on line ${near.place.position.line} if that is the one, or else add it`;
}

/** The number of a line that has the title in bold, and nothing else. */
function boldLineFor(title: Title, holder: Section): number | undefined {
  const { prose, place } = holder;
  for (const { bold, lines } of holder.within(prose.paragraphs)) {
    const found = bold.find(({ start, end }) => {
      const line = lines[partitionPoint(lines, (each) => each.start < start)];
      const isAlone = line?.start === start && /^[:：\s]*$/.test(prose.text.slice(end, line.end));
      return isAlone && title.restOf(prose.text.slice(start, end)) !== undefined;
    });
    if (found) return place.origin.positionAt(prose.spanInFile(found).start).line;
  }
  return undefined;
}
